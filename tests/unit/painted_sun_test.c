/* The painted sun's colours, rings, heat bars, sky and light. */
#include <welkin/light.h>

#include "support/measure.h"

constexpr double TWO_PI = 6.28318530717959;

/* Returns a sprite that is red at an elevation of 0 degrees, green at 10 and blue at 30, with no core and no bars. */
static welkin_scene *make_plain_sun_scene(void) {
    return make_scene(nullptr, "+painted_sun", "painted_sun.horizon_color=1 0 0", "painted_sun.middle_color=0 1 0",
                      "painted_sun.peak_color=0 0 1", "painted_sun.horizon_high=10", "painted_sun.peak_height=30",
                      "painted_sun.intensity=0", "painted_sun.distortion_strength=0", nullptr);
}

static Image render_at_elevation(welkin_scene *scene, double elevation_deg, int size) {
    set_number(scene, "painted_sun.elevation", elevation_deg);
    return render_levels(scene, size, size, 0);
}

static void assert_center_color(welkin_scene *scene, double elevation_deg, double red, double green, double blue) {
    Image sun = render_at_elevation(scene, elevation_deg, 33);
    for (int c = 0; c < 3; c++) assert_near(get_pixel(sun, 16, 16)[c], 255 * ((double[]){red, green, blue})[c], 0.5);
    free_image(sun);
}

static void test_colors_interpolate_by_elevation_and_clamp(void **) {
    welkin_scene *scene = make_plain_sun_scene();
    assert_center_color(scene, -5, 1, 0, 0);
    assert_center_color(scene, 2.5, 0.75, 0.25, 0);
    assert_center_color(scene, 10, 0, 1, 0);
    assert_center_color(scene, 25, 0, 0.25, 0.75);
    assert_center_color(scene, 90, 0, 0, 1);
    set_number(scene, "painted_sun.horizon_low", 10);
    assert_center_color(scene, 9.99, 1, 0, 0);
    assert_center_color(scene, 10.01, 0, 1, 0);
    welkin_scene_destroy(scene);
}

static void test_misordered_heights_are_rejected(void **) {
    assert_render_rejected(make_scene("painted-sun", "painted_sun.horizon_cutoff=1", nullptr),
                           "horizon_cutoff is above horizon_low");
    assert_render_rejected(make_scene("painted-sun", "painted_sun.horizon_low=12", nullptr),
                           "horizon_low is above horizon_high");
    assert_render_rejected(make_scene("painted-sun", "painted_sun.peak_height=5", nullptr),
                           "horizon_high is above peak_height");
    assert_render_rejected(make_scene("painted-sun", "painted_sun.distortion_low=40", nullptr),
                           "distortion_low is above");
}

static void test_core_whitens_with_elevation_inside_orange_edge(void **) {
    welkin_scene *scene = make_scene(nullptr, "+painted_sun", "painted_sun.distortion_strength=0", nullptr);
    double blue = 0;
    for (int elevation = 0; elevation <= 24; elevation += 6) {
        Image sun = render_at_elevation(scene, elevation, 64);
        assert_true(get_polar_pixel(sun, 0.15, 0)[2] > blue);
        blue = get_polar_pixel(sun, 0.15, 0)[2];
        const float *edge = get_polar_pixel(sun, 0.33, 0);
        assert_true(edge[0] > edge[1] && edge[1] > edge[2]);
        free_image(sun);
    }
    assert_between(blue, 240, 255);
    welkin_scene_destroy(scene);
}

static welkin_beam query_sun_beam(welkin_scene *scene, double elevation_deg) {
    set_number(scene, "painted_sun.elevation", elevation_deg);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 8, .height = 8});
    welkin_light light;
    assert_int_equal(welkin_frame_light(frame, &light, nullptr), WELKIN_OK);
    welkin_frame_destroy(frame);
    return light.sun;
}

static void test_beam_has_sun_color(void **) {
    welkin_scene *scene = make_plain_sun_scene();
    set_number(scene, "scene.view", WELKIN_VIEW_PERSPECTIVE);
    for (int c = 0; c < 3; c++) {
        double elevation_deg = ((double[]){0, 10, 30})[c];
        welkin_beam beam = query_sun_beam(scene, elevation_deg);
        for (int k = 0; k < 3; k++) assert_near(beam.color[k], k == c, 1e-4);
        assert_near(beam.direction[1], sin(elevation_deg * TWO_PI / 360), 1e-5);
    }
    welkin_scene_destroy(scene);
}

static void test_sun_and_beam_fade_continuously(void **) {
    welkin_scene *scene = make_plain_sun_scene();
    double opacity = 0, energy = 0;
    for (int step = 0; step <= 28; step++) {
        Image sun = render_at_elevation(scene, -14.25 + 0.25 * step, 17);
        double next_opacity = get_pixel(sun, 8, 8)[3] / 255,
               next_energy = query_sun_beam(scene, -14.25 + 0.25 * step).energy;
        assert_between(next_opacity - opacity, 0, step < 2 ? 0 : 0.07);
        assert_between(next_energy - energy, 0, step < 2 ? 0 : 0.07);
        opacity = next_opacity;
        energy = next_energy;
        free_image(sun);
    }
    assert_near(opacity, 1, 1e-3);
    assert_near(energy, 1, 1e-3);
    welkin_scene_destroy(scene);
}

static void test_corona_has_six_rings(void **) {
    welkin_scene *scene = make_scene("cartoon-sun", "painted_sun.corona_waviness=0", nullptr);
    Image sun = render_levels(scene, 401, 401, 0);
    int edge_count = 0;
    for (int x = 200 + 111; x < 399; x++)
        edge_count += get_pixel(sun, x, 200)[3] == get_pixel(sun, x - 1, 200)[3] &&
                      get_pixel(sun, x + 1, 200)[3] < get_pixel(sun, x, 200)[3];
    assert_int_equal(edge_count, 6);
    free_image(sun);
    welkin_scene_destroy(scene);
}

static void test_rings_are_seamless_at_any_ripple_count(void **) {
    welkin_scene *scene = make_scene("cartoon-sun", "painted_sun.corona_softness=0.6", nullptr);
    for (int count = 2; count < 12; count++) {
        set_number(scene, "painted_sun.ripple_count", count);
        Image sun = render_levels(scene, 256, 256, 1);
        /* The polar angle wraps around on the left. */
        for (int x = 0; x < 56; x++) {
            double above = get_pixel(sun, x, 127)[3], below = get_pixel(sun, x, 128)[3];
            double neighbor_difference =
                fmax(fabs(above - get_pixel(sun, x, 126)[3]), fabs(below - get_pixel(sun, x, 129)[3]));
            assert_near(above, below, 1.5 * neighbor_difference + 0.5);
        }
        free_image(sun);
    }
    assert_int_not_equal(welkin_set(scene, "painted_sun.ripple_count", 7.5, nullptr), WELKIN_OK);
    welkin_scene_destroy(scene);
}

static void test_rings_animate_without_rotating(void **) {
    welkin_scene *scene = make_scene("cartoon-sun", nullptr);
    Image before = render_levels(scene, 384, 384, 0), after = render_levels(scene, 384, 384, 0.3);
    double flows[2] = {};
    for (int ring = 0; ring < 40; ring++) {
        double flow = 0, radius = 0.275 + 0.005 * ring;
        for (int i = 0; i < 720; i++) {
            double angle = TWO_PI * i / 720, opacity = get_polar_pixel(before, radius, angle)[3];
            flow += fabs(get_polar_pixel(after, radius, angle - 0.03)[3] - opacity) -
                    fabs(get_polar_pixel(after, radius, angle + 0.03)[3] - opacity);
        }
        flows[flow > 0] += fabs(flow);
    }
    assert_between(flows[0] / flows[1], 0.4, 2.5);
    free_image(before);
    free_image(after);
    welkin_scene_destroy(scene);
}

/* The fractions of the disc that the bars mask and that they mask partially, and the masked area at its centre. */
typedef struct BarCoverage {
    double fraction, partial, center;
} BarCoverage;

static BarCoverage measure_bar_coverage(const welkin_scene *scene, double time_s) {
    Image sun = render_levels(scene, 160, 160, time_s);
    BarCoverage coverage = {};
    double count = 0;
    for (int y = 0; y < 160; y++)
        for (int x = 0; x < 160; x++) {
            double radius = hypot(x - 79.5, y - 79.5) / (0.32 * 160), transparency = 1 - get_pixel(sun, x, y)[3] / 255;
            if (radius > 0.9) continue;
            count++;
            coverage.fraction += transparency;
            coverage.partial += transparency > 0.1 && transparency < 0.9;
            if (radius < 0.1) coverage.center += transparency;
        }
    free_image(sun);
    return (BarCoverage){coverage.fraction / count, coverage.partial / count, coverage.center};
}

static void test_bar_coverage_is_linear_in_strength_with_smooth_edges(void **) {
    welkin_scene *scene = make_plain_sun_scene();
    assert_near(measure_bar_coverage(scene, 0).fraction, 0, 1e-6);
    set_number(scene, "painted_sun.distortion_strength", 1);
    BarCoverage full_strength = measure_bar_coverage(scene, 0);
    assert_between(full_strength.fraction, 0.1, 0.4);
    assert_between(full_strength.partial, 0.02, 0.3);
    for (const double *strength = (const double[]){0.02, 0.1, 0.25, 0.5, 0}; *strength > 0; strength++) {
        set_number(scene, "painted_sun.distortion_strength", *strength);
        assert_near(measure_bar_coverage(scene, 0).fraction / full_strength.fraction, *strength, 0.3 * *strength);
    }
    welkin_scene_destroy(scene);
}

static void test_bars_are_limited_to_elevation_range(void **) {
    welkin_scene *scene =
        make_scene(nullptr, "+painted_sun", "painted_sun.distortion_low=0", "painted_sun.distortion_high=20", nullptr);
    double fractions[5];
    for (int i = 0; i < 5; i++) {
        set_number(scene, "painted_sun.elevation", ((double[]){0, 3, 10, 17, 20})[i]);
        fractions[i] = measure_bar_coverage(scene, 0).fraction;
    }
    assert_near(fractions[0] + fractions[4], 0, 1e-6);
    assert_near(fractions[1] / fractions[2], 0.5, 0.15);
    assert_near(fractions[3] / fractions[2], 0.5, 0.15);
    welkin_scene_destroy(scene);
}

/* Returns the masked opacity along the diameter at `angle_rad`, summed over 12 seeds. */
static double sum_mask_along_diameter(welkin_scene *scene, double time_s, double angle_rad) {
    double sum = 0;
    for (int seed = 0; seed < 12; seed++) {
        set_number(scene, "scene.seed", seed);
        Image sun = render_levels(scene, 96, 96, time_s);
        for (int i = -50; i <= 50; i++) sum += 255 - get_polar_pixel(sun, 0.0035 * i, angle_rad)[3];
        free_image(sun);
    }
    return sum;
}

static void test_rotating_band_excludes_center(void **) {
    welkin_scene *scene = make_plain_sun_scene();
    set_number(scene, "painted_sun.distortion_strength", 1);
    set_number(scene, "painted_sun.band_width", 0.3);
    for (int time_s = 0; time_s < 25; time_s++) assert_near(measure_bar_coverage(scene, time_s).center, 0, 0.01);
    /* At 0.02 turns per second the band is vertical at 23.5 s, and horizontal a quarter turn earlier. */
    assert_true(sum_mask_along_diameter(scene, 23.5, 0) > 3 * sum_mask_along_diameter(scene, 23.5, TWO_PI / 4));
    assert_true(sum_mask_along_diameter(scene, 11, TWO_PI / 4) > 3 * sum_mask_along_diameter(scene, 11, 0));
    welkin_scene_destroy(scene);
}

static void test_bars_are_horizontal(void **) {
    welkin_scene *scene = make_scene(nullptr, "+painted_sun", nullptr);
    Image sun = render_levels(scene, 256, 256, 3);
    double gradient_x = 0, gradient_y = 0;
    for (int y = 75; y < 181; y++)
        for (int x = 75; x < 181; x++) {
            gradient_x += fabsf(get_pixel(sun, x + 1, y)[3] - get_pixel(sun, x, y)[3]);
            gradient_y += fabsf(get_pixel(sun, x, y + 1)[3] - get_pixel(sun, x, y)[3]);
        }
    assert_between(gradient_y / gradient_x, 8, 1000);
    free_image(sun);
    welkin_scene_destroy(scene);
}

static void test_preset_rises_from_red_dawn_to_blue_day(void **) {
    welkin_scene *scene = make_scene("painted-sun", nullptr);
    double elevation_deg[3];
    assert_int_equal(welkin_get(scene, "painted_sun.elevation", 0, elevation_deg, nullptr), WELKIN_OK);
    assert_true(*elevation_deg < 0);
    Image dawn = render_levels(scene, 96, 54, 0), day = render_levels(scene, 96, 54, 20);
    assert_true(get_pixel(dawn, 2, 2)[0] > 3 * get_pixel(dawn, 2, 2)[2]);
    assert_true(get_pixel(day, 2, 2)[2] > 2 * get_pixel(day, 2, 2)[0]);
    /* The ground occludes the half of the sun that is below the horizon. */
    assert_between(get_pixel(dawn, 48, 44)[0], 254, 255);
    assert_between(get_pixel(dawn, 48, 50)[0], 0, 70);
    assert_between(get_pixel(day, 48, 21)[2], 254, 255);
    free_image(dawn);
    free_image(day);
    welkin_scene_destroy(scene);
}

static void test_painted_sky_is_transparent_at_night(void **) {
    welkin_scene *night = make_scene("night-sky", nullptr);
    welkin_scene *both = make_scene("night-sky", "+painted_sun", "painted_sun.elevation=-25", nullptr);
    Image night_only = render_levels(night, 64, 64, 0), combined = render_levels(both, 64, 64, 0);
    assert_near(compute_max_difference(night_only, combined), 0, 0.01);
    free_image(night_only);
    free_image(combined);
    welkin_scene_destroy(night);
    welkin_scene_destroy(both);
}

static void test_atmosphere_replaces_painted_sky(void **) {
    welkin_scene *scene = make_scene("clear-sky", "+painted_sun", "painted_sun.azimuth=0", "camera.yaw=180", nullptr);
    assert_between(measure_layer_removal(scene, "painted_sun", 64, 36), 0, 0.01);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_atmosphere_replaces_painted_sky),
        cmocka_unit_test(test_colors_interpolate_by_elevation_and_clamp),
        cmocka_unit_test(test_misordered_heights_are_rejected),
        cmocka_unit_test(test_core_whitens_with_elevation_inside_orange_edge),
        cmocka_unit_test(test_beam_has_sun_color),
        cmocka_unit_test(test_sun_and_beam_fade_continuously),
        cmocka_unit_test(test_corona_has_six_rings),
        cmocka_unit_test(test_rings_are_seamless_at_any_ripple_count),
        cmocka_unit_test(test_rings_animate_without_rotating),
        cmocka_unit_test(test_bar_coverage_is_linear_in_strength_with_smooth_edges),
        cmocka_unit_test(test_bars_are_limited_to_elevation_range),
        cmocka_unit_test(test_rotating_band_excludes_center),
        cmocka_unit_test(test_bars_are_horizontal),
        cmocka_unit_test(test_preset_rises_from_red_dawn_to_blue_day),
        cmocka_unit_test(test_painted_sky_is_transparent_at_night),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
