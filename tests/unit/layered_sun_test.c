/* The layered sun's gradient, and the cross-fade between its noise planes. */
#include "support/measure.h"

constexpr double TWO_PI = 6.28318530717959;

static void assert_color(const float *pixel, double red, double green, double blue, double opacity) {
    double expected[4] = {red * opacity, green * opacity, blue * opacity, 255 * opacity};
    for (int c = 0; c < 4; c++) assert_near(pixel[c], expected[c], 2.5);
}

static void test_gradient_is_drawn_twice(void **) {
    welkin_scene *scene = make_scene("layered-sun", "layered_sun.corona_intensity=0", nullptr);
    Image sun = render_levels(scene, 601, 601, 0);
    assert_color(get_polar_pixel(sun, 0.5 * 0.52, 0), 255, 255, 255, 1);
    assert_color(get_polar_pixel(sun, 0.5 * 0.667, 0), 0xfa, 0xeb, 0x61, 0.96);
    assert_color(get_polar_pixel(sun, 0.5 * 0.767, 0), 252.5, 117.5, 48.5, 1 - 0.6 * 0.6);
    assert_color(get_polar_pixel(sun, 0.5 * 0.87, 0), 0, 0, 0, 0);
    free_image(sun);
    welkin_scene_destroy(scene);
}

static void test_stops_may_be_equal_but_not_reversed(void **) {
    welkin_scene *scene =
        make_scene("layered-sun", "layered_sun.corona_intensity=0", "layered_sun.inner_stop=0.6",
                   "layered_sun.middle_stop=0.6", "layered_sun.outer_stop=0.6", "layered_sun.size=0.5", nullptr);
    Image sun = render_levels(scene, 128, 128, 0);
    assert_near(compute_mean(sun, 3), 255 * 0.5 * TWO_PI * 0.15 * 0.15, 0.3);
    free_image(sun);
    set_number(scene, "layered_sun.inner_stop", 0.7);
    assert_render_rejected(scene, "inner_stop is above middle_stop");
    assert_render_rejected(make_scene("layered-sun", "layered_sun.outer_stop=0.6", nullptr),
                           "middle_stop is above outer_stop");
}

/* Returns a scene with only red flames, too faint to clip. */
static welkin_scene *make_flames_scene(void) {
    return make_scene("layered-sun", "layered_sun.inner_opacity=0", "layered_sun.middle_opacity=0",
                      "layered_sun.corona_color=1 0 0", "layered_sun.corona_heat=0", "layered_sun.corona_intensity=0.3",
                      nullptr);
}

static void test_flames_are_additive_inside_circular_mask(void **) {
    welkin_scene *scene = make_flames_scene();
    set_number(scene, "layered_sun.mask_radius", 0.8);
    for (int step = 0; step < 8; step++) {
        Image sun = render_levels(scene, 128, 128, 0.5 * step);
        assert_true(compute_mean(sun, 0) > 3 && compute_mean(sun, 1) == 0 && compute_mean(sun, 3) == 0);
        for (int i = 0; i < 360; i++) {
            assert_true(get_polar_pixel(sun, 0.41, TWO_PI * i / 360)[0] == 0);
            assert_true(get_polar_pixel(sun, 0.34, TWO_PI * i / 360)[0] > 0);
        }
        free_image(sun);
    }
    welkin_scene_destroy(scene);
}

enum { IMAGE_SIZE = 384, RING_SAMPLE_COUNT = 900 };

/* Accumulates a ring of `a` against a ring of `b` that is scaled by `growth` and rotated by `angle_rad`. */
static void accumulate_rings(PairSums *sums, Image a, Image b, double radius, double growth, double angle_rad) {
    for (int i = 0; i < RING_SAMPLE_COUNT; i++)
        add_pair(sums, get_polar_pixel(a, radius, TWO_PI * i / RING_SAMPLE_COUNT)[0],
                 get_polar_pixel(b, radius * growth, TWO_PI * i / RING_SAMPLE_COUNT + angle_rad)[0]);
}

static double compute_ring_correlation(Image a, Image b, double growth, double angle_rad) {
    double sum = 0;
    for (int ring = 0; ring < 5; ring++) {
        PairSums sums = {};
        accumulate_rings(&sums, a, b, 0.33 + 0.02 * ring, growth, angle_rad);
        sum += compute_correlation(sums) / 5;
    }
    return sum;
}

static void test_flame_width_is_one_percent_of_size(void **) {
    welkin_scene *scene = make_flames_scene();
    set_number(scene, "layered_sun.gusts", 0);
    Image sun = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0);
    assert_between(compute_ring_correlation(sun, sun, 1, 0.003 / 0.37), 0.6, 1);
    assert_between(compute_ring_correlation(sun, sun, 1, 0.015 / 0.37), -0.15, 0.15);
    free_image(sun);
    welkin_scene_destroy(scene);
}

static void test_cross_fade_preserves_mean_and_variance(void **) {
    welkin_scene *scene = make_flames_scene();
    double means[4] = {}, deviations[4] = {};
    for (int frame_index = 0; frame_index < 4 * 24; frame_index++) {
        Image sun = render_levels(scene, 256, 256, 0.5 * frame_index);
        for (int ring = 0; ring < 4; ring++) {
            PairSums sums = {};
            accumulate_rings(&sums, sun, sun, 0.32 + 0.03 * ring, 1, 0);
            means[frame_index % 4] += sums.a;
            deviations[frame_index % 4] += compute_deviation(sums);
        }
        free_image(sun);
    }
    for (int phase = 1; phase < 4; phase++) {
        assert_near(means[phase] / means[0], 1, 0.03);
        assert_near(deviations[phase] / deviations[0], 1, 0.03);
    }
    welkin_scene_destroy(scene);
}

static void test_successive_planes_are_uncorrelated(void **) {
    welkin_scene *scene = make_flames_scene();
    double sum = 0;
    for (int plane = 0; plane < 6; plane++) {
        Image a = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 2.0 * plane),
              b = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 2.0 * plane + 2);
        sum += fabs(compute_ring_correlation(a, b, 1, 0)) / 6;
        free_image(a);
        free_image(b);
    }
    assert_between(sum, 0, 0.1);
    welkin_scene_destroy(scene);
}

static void test_outflow_is_steady_in_any_loop(void **) {
    for (int step = 0; step < 8; step++) {
        welkin_scene *scene = make_flames_scene();
        set_number(scene, "scene.loop", step < 4 ? 3600 : 5);
        Image a = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0.7 * step),
              b = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0.7 * step + 0.4);
        /* A plane scales by 1.4 over its lifetime of 4 s. */
        double growth = pow(1.4, 0.4 / 4), matched = compute_ring_correlation(a, b, growth, 0);
        assert_between(matched, 0.75, 1);
        assert_true(matched > compute_ring_correlation(a, b, 1, 0) &&
                    matched > compute_ring_correlation(a, b, growth * growth, 0));
        free_image(a);
        free_image(b);
        welkin_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_gradient_is_drawn_twice),
        cmocka_unit_test(test_stops_may_be_equal_but_not_reversed),
        cmocka_unit_test(test_flames_are_additive_inside_circular_mask),
        cmocka_unit_test(test_flame_width_is_one_percent_of_size),
        cmocka_unit_test(test_cross_fade_preserves_mean_and_variance),
        cmocka_unit_test(test_successive_planes_are_uncorrelated),
        cmocka_unit_test(test_outflow_is_steady_in_any_loop),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
