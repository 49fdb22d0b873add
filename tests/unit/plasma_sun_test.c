/* The plasma sun: an antialiased limb, a transparent border, level of detail, and continuous motion. */
#include "support/image_comparison.h"

static double compute_radius(Image image, int x, int y) {
    return hypot(x + 0.5 - image.width / 2.0, y + 0.5 - image.height / 2.0) / image.width;
}

typedef struct RingStats {
    double mean, deviation;
} RingStats;

/* Measures the green channel, which never clips, between radii `inner` and `outer`. */
static RingStats measure_ring(Image image, double inner, double outer) {
    double count = 0, sum = 0, square_sum = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            double radius = compute_radius(image, x, y), green = get_pixel(image, x, y)[1];
            if (radius < inner || radius >= outer) continue;
            count++;
            sum += green;
            square_sum += green * green;
        }
    return (RingStats){sum / count, sqrt(fmax(square_sum / count - sum * sum / (count * count), 0))};
}

static RingStats average_ring_over_time(const welkin_scene *scene, int size, double inner, double outer) {
    enum { FRAME_COUNT = 12 };
    RingStats mean = {0, 0};
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        Image image = render_levels(scene, size, size, 13.0 * frame);
        RingStats ring = measure_ring(image, inner, outer);
        mean = (RingStats){mean.mean + ring.mean / FRAME_COUNT, mean.deviation + ring.deviation / FRAME_COUNT};
        free_image(image);
    }
    return mean;
}

static double measure_frame_step(const welkin_scene *scene, int size, int supersampling, double time_s, double step_s) {
    int large = size * supersampling;
    Image before = downsample_image(render_levels(scene, large, large, time_s - step_s / 2), supersampling);
    Image after = downsample_image(render_levels(scene, large, large, time_s + step_s / 2), supersampling);
    double difference = compute_mean_difference(before, after);
    free_image(before);
    free_image(after);
    return difference;
}

static void test_border_is_transparent_at_every_setting(void **) {
    welkin_scene *scene = make_scene("plasma-sun", "plasma_sun.bloom_strength=3", "plasma_sun.bloom_size=0.5",
                                     "plasma_sun.corona_size=0.35", "plasma_sun.flare_intensity=4", nullptr);
    for (int size = 32; size <= 256; size *= 2) {
        set_number(scene, "plasma_sun.sun_radius", size == 64 ? 0.05 : 0.45);
        Image image = render_image(scene, (welkin_shot){.width = size, .height = size}, WELKIN_RGBA8, 0);
        for (int i = 0; i < size; i++)
            assert_true(get_pixel(image, i, 0)[3] + get_pixel(image, i, size - 1)[3] + get_pixel(image, 0, i)[3] +
                            get_pixel(image, size - 1, i)[3] ==
                        0);
        assert_true(get_pixel(image, size / 2, size / 2)[3] == 255);
        free_image(image);
    }
    welkin_scene_destroy(scene);
}

static void test_blended_sprite_matches_render_over_background(void **) {
    const char *const colors[] = {"0 0 0", "1 1 1", "0 0 1"};
    const double levels[][3] = {{0, 0, 0}, {255, 255, 255}, {0, 0, 255}};
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    Image sprite = render_image(scene, (welkin_shot){.width = 96, .height = 96}, WELKIN_RGBA8, WELKIN_STRAIGHT);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(welkin_set_text(scene, "scene.background", colors[i], nullptr), WELKIN_OK);
        Image composited = render_levels(scene, 96, 96, 0);
        for (int index = 0; index < 96 * 96 * 4; index += 4)
            for (int c = 0; c < 3; c++) {
                double alpha = sprite.rgba[index + 3] / 255.0;
                assert_near(sprite.rgba[index + c] * alpha + levels[i][c] * (1 - alpha), composited.rgba[index + c], 2);
            }
        free_image(composited);
    }
    free_image(sprite);
    welkin_scene_destroy(scene);
}

static void test_bloom_remains_without_corona(void **) {
    welkin_scene *scene = make_scene("plasma-sun", "plasma_sun.corona_size=0", "plasma_sun.bloom_strength=3", nullptr);
    assert_between(average_ring_over_time(scene, 64, 0.33, 0.38).mean, 100, 255);
    welkin_scene_destroy(scene);
}

static void test_limb_matches_supersampling_and_has_no_outline(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    Image single_sample = render_levels(scene, 128, 128, 1),
          supersampled = downsample_image(render_levels(scene, 1024, 1024, 1), 8);
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++)
            for (int c = 0; c < 3 && fabs(compute_radius(single_sample, x, y) - 0.3) < 0.5 / 128; c++)
                assert_near(get_pixel(single_sample, x, y)[c], get_pixel(supersampled, x, y)[c], 8);
    Image large = render_levels(scene, 512, 512, 1);
    double inside = measure_ring(large, 0.3 - 4.0 / 512, 0.3 - 2.0 / 512).mean;
    for (int ring = -4; ring < 2; ring++)
        assert_between(measure_ring(large, 0.3 + ring / 1024.0, 0.3 + (ring + 1) / 1024.0).mean, inside - 8, 255);
    free_image(single_sample);
    free_image(supersampled);
    free_image(large);
    welkin_scene_destroy(scene);
}

static void test_small_sprites_neither_shimmer_nor_dim(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    for (int size = 32; size <= 128; size *= 2)
        assert_between(measure_frame_step(scene, size, 1, 2, 1.0 / 60) /
                           measure_frame_step(scene, size, 512 / size, 2, 1.0 / 60),
                       0.3, 1.2);
    set_number(scene, "plasma_sun.bloom_strength", 0);
    assert_near(average_ring_over_time(scene, 48, 0, 0.25).mean / average_ring_over_time(scene, 384, 0, 0.25).mean, 1,
                0.02);
    double corona = average_ring_over_time(scene, 256, 0.32, 0.45).mean;
    set_number(scene, "plasma_sun.flare_detail", 1);
    assert_near(average_ring_over_time(scene, 256, 0.32, 0.45).mean / corona, 1, 0.02);
    welkin_scene_destroy(scene);
}

static void test_features_are_stable_across_resolutions(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    Image small = render_levels(scene, 128, 128, 1), large = downsample_image(render_levels(scene, 1024, 1024, 1), 8);
    assert_between(compute_psnr_db(small, large), 40, 99);
    assert_true(compare_images("plasma-sun", small, large, (ImageError){.mean = 1.25, .p999 = 14, .max = 16}));
    free_image(small);
    free_image(large);
    welkin_scene_destroy(scene);
}

/* Returns the fraction of the disc's centre that spots darken by at least half of their maximum. Destroys `scene`. */
static double measure_spot_fraction(welkin_scene *scene) {
    double spotted_count = 0, count = 0;
    assert_int_equal(welkin_set_text(scene, "plasma_sun.spot_color", "0 0 0", nullptr), WELKIN_OK);
    for (int seed = 0; seed < 16; seed++) {
        set_number(scene, "scene.seed", seed);
        set_number(scene, "plasma_sun.spot_amount", 0);
        Image without_spots = render_levels(scene, 160, 160, 0);
        set_number(scene, "plasma_sun.spot_amount", 1);
        Image with_spots = render_levels(scene, 160, 160, 0);
        for (int y = 0; y < 160; y++)
            for (int x = 0; x < 160; x++) {
                if (compute_radius(without_spots, x, y) > 0.17) continue;
                count++;
                spotted_count += get_pixel(with_spots, x, y)[1] <= 0.55 * get_pixel(without_spots, x, y)[1];
            }
        free_image(without_spots);
        free_image(with_spots);
    }
    welkin_scene_destroy(scene);
    return spotted_count / count;
}

static void test_spot_area_equals_covered_fraction(void **) {
    assert_near(measure_spot_fraction(make_scene("plasma-sun", nullptr)), 0.69, 0.06);
    assert_near(measure_spot_fraction(make_scene("plasma-sun", "plasma_sun.spot_area=0.2", nullptr)), 0.2, 0.06);
    assert_between(measure_spot_fraction(make_scene("yellow-dwarf", nullptr)), 0.002, 0.1);
    assert_between(measure_spot_fraction(make_scene("red-giant", nullptr)), 0.002, 0.1);
    assert_between(measure_spot_fraction(make_scene("blue-star", nullptr)), 0.001, 0.1);
}

static void test_motion_is_uniform_at_any_time(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    double baseline = measure_frame_step(scene, 192, 1, 1, 1.0 / 60);
    const double times_s[] = {0, 1780, 1800, 1810, 3600};
    for (size_t i = 0; i < sizeof times_s / sizeof *times_s; i++)
        assert_between(measure_frame_step(scene, 192, 1, times_s[i], 1.0 / 60) / baseline, 0.5, 1.5);
    assert_near(measure_frame_step(scene, 192, 1, 30 * 86400.0 + 1, 1.0 / 60) / baseline, 1, 0.1);
    assert_int_equal(welkin_set_text(scene, "plasma_sun.rotation_speed", "600s: 0.030, 600.001s: 0.031", nullptr),
                     WELKIN_OK);
    for (int i = 1; i <= 6; i++)
        assert_between(measure_frame_step(scene, 192, 1, 600.0 * i, 1.0 / 60) / baseline, 0.5, 1.5);
    welkin_scene_destroy(scene);
}

static void test_short_loop_is_seamless_and_preserves_contrast(void **) {
    welkin_scene *scene = make_scene("plasma-sun", "scene.loop=4", nullptr);
    double baseline = measure_frame_step(scene, 192, 1, 1, 0.04);
    assert_between(measure_frame_step(scene, 192, 1, 2, 0.04) / baseline, 0.5, 1.5);
    assert_between(measure_frame_step(scene, 192, 1, 4, 0.04) / baseline, 0.5, 1.5);
    double disc[2] = {0, 0}, corona[2] = {0, 0};
    for (int i = 0; i < 96; i++) { /* a single pattern, then an equal cross-fade of two */
        set_number(scene, "scene.seed", i >> 1);
        Image image = render_levels(scene, 192, 192, i % 2);
        disc[i % 2] += measure_ring(image, 0, 0.17).deviation;
        corona[i % 2] += measure_ring(image, 0.32, 0.325).deviation;
        free_image(image);
    }
    assert_near(disc[1] / disc[0], 1, 0.05);
    assert_near(corona[1] / corona[0], 1, 0.05);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_border_is_transparent_at_every_setting),
        cmocka_unit_test(test_blended_sprite_matches_render_over_background),
        cmocka_unit_test(test_bloom_remains_without_corona),
        cmocka_unit_test(test_limb_matches_supersampling_and_has_no_outline),
        cmocka_unit_test(test_small_sprites_neither_shimmer_nor_dim),
        cmocka_unit_test(test_features_are_stable_across_resolutions),
        cmocka_unit_test(test_spot_area_equals_covered_fraction),
        cmocka_unit_test(test_motion_is_uniform_at_any_time),
        cmocka_unit_test(test_short_loop_is_seamless_and_preserves_contrast),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
