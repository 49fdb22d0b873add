/* The night sky's gradient, clouds and Milky Way. */
#include "support/measure.h"

/* Returns a scene of white clouds on black, so that a pixel's level is 255 times their opacity. */
static welkin_scene *make_clouds_scene(void) {
    return make_scene(nullptr, "+night_sky", "night_sky.sky_color_a=0 0 0", "night_sky.sky_color_b=0 0 0",
                      "night_sky.star_density=0", "night_sky.cloud_color=1 1 1", "night_sky.cloud_shading=0",
                      "camera.pitch=90", "camera.fov=100", nullptr);
}

static double find_max_red(Image image) {
    double max_value = 0;
    for (int i = 0; i < image.width * image.height; i++) max_value = fmax(max_value, image.rgba[4 * (size_t)i]);
    return max_value;
}

static void test_gradient_interpolates_between_colors(void **) {
    welkin_scene *scene =
        make_scene(nullptr, "+night_sky", "night_sky.sky_color_a=1 0 0", "night_sky.sky_color_b=0 0 1",
                   "night_sky.star_density=0", "night_sky.cloud_opacity=0", "scene.view=equirect", nullptr);
    Image sky = render_levels(scene, 256, 128, 0);
    assert_near(get_pixel(sky, 9, 0)[2], 255, 1);
    assert_near(get_pixel(sky, 9, 64)[0], 255, 1);
    for (int y = 1; y <= 64; y++) assert_true(get_pixel(sky, 9, y)[0] >= get_pixel(sky, 9, y - 1)[0]);
    free_image(sky);
    welkin_scene_destroy(scene);
}

static void test_sky_is_featureless_below_horizon(void **) {
    welkin_scene *scene = make_scene("milky-way", "night_sky.cloud_min=0", "scene.view=equirect", nullptr);
    Image sky = render_levels(scene, 512, 256, 5);
    for (int y = 128; y < 256; y++)
        for (int x = 0; x < 512; x++) assert_near(get_pixel(sky, x, y)[2], get_pixel(sky, 0, y)[2], 0.01);
    free_image(sky);
    welkin_scene_destroy(scene);
}

static void test_physical_moon_preserves_brightness(void **) {
    welkin_scene *moonless = make_scene("night-sky", nullptr), *moonlit = make_scene("night-sky", "+moon", nullptr);
    Image before = render_levels(moonless, 96, 54, 0), after = render_levels(moonlit, 96, 54, 0);
    assert_near(compute_mean(after, 2) / compute_mean(before, 2), 1, 0.25);
    free_image(before);
    free_image(after);
    welkin_scene_destroy(moonless);
    welkin_scene_destroy(moonlit);
}

static void test_rgba8_output_has_no_banding(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr);
    welkin_shot shot = {.width = 640, .height = 352};
    Image bytes = downsample_image(render_image(scene, shot, WELKIN_RGBA8, WELKIN_STRAIGHT), 16);
    Image exact = downsample_image(render_levels(scene, 640, 352, 0), 16);
    assert_between(compute_max_difference(bytes, exact), 0, 0.25);
    free_image(bytes);
    free_image(exact);
    welkin_scene_destroy(scene);
}

static void test_cloud_opacity_is_at_most_70_percent(void **) {
    welkin_scene *scene =
        make_scene("night-sky", "+layered_sun", "layered_sun.elevation=30", "night_sky.cloud_min=0",
                   "night_sky.cloud_max=0", "night_sky.cloud_color=0 0 0", "night_sky.cloud_shading=0",
                   "night_sky.glow_color=0 0 0", "camera.fov=5", nullptr);
    Image sky = render_levels(scene, 32, 32, 0);
    assert_near(compute_mean(sky, 1), 0.3 * 255, 1);
    free_image(sky);
    welkin_scene_destroy(scene);
}

static void test_equal_thresholds_step_and_reversed_ones_are_rejected(void **) {
    welkin_scene *scene = make_clouds_scene();
    set_number(scene, "night_sky.cloud_min", 0.5);
    set_number(scene, "night_sky.cloud_max", 0.5);
    Image sky = render_levels(scene, 384, 384, 0);
    double clear_count = 0, covered_count = 0, count = 384 * 384;
    for (size_t i = 0; i < (size_t)count; i++) {
        clear_count += sky.rgba[4 * i] == 0;
        covered_count += sky.rgba[4 * i] > 0.7 * 255 - 0.1;
    }
    assert_between(find_max_red(sky), 178, 0.7 * 255 + 0.01);
    assert_near(clear_count / count, 0.5, 0.15);
    assert_between((clear_count + covered_count) / count, 0.95, 0.999);
    free_image(sky);
    set_number(scene, "night_sky.cloud_min", 0.6);
    assert_render_rejected(scene, "cloud_min is above cloud_max");
}

static double compute_shifted_correlation(Image a, Image b, int offset_x, int offset_y) {
    PairSums sums = {};
    for (int y = 0; y + offset_y < a.height; y++)
        for (int x = offset_x < 0 ? -offset_x : 0; x < a.width && x + offset_x < a.width; x++)
            add_pair(&sums, get_pixel(a, x, y)[0], get_pixel(b, x + offset_x, y + offset_y)[0]);
    return compute_correlation(sums);
}

static welkin_scene *make_soft_clouds_scene(void) {
    welkin_scene *scene = make_clouds_scene();
    set_number(scene, "night_sky.cloud_min", 0);
    set_number(scene, "night_sky.cloud_max", 1);
    return scene;
}

static void test_clouds_drift_towards_their_heading_at_their_speed(void **) {
    welkin_scene *scene = make_soft_clouds_scene();
    set_number(scene, "night_sky.cloud_heading", 90);
    set_number(scene, "camera.fov", 30);
    /* 0.01 rad/s for 5 s is 12 of these pixels. */
    Image before = render_levels(scene, 128, 128, 0), after = render_levels(scene, 128, 128, 5);
    int best_offset = -30;
    for (int offset_x = -30; offset_x <= 30; offset_x++)
        if (compute_shifted_correlation(before, after, offset_x, 0) >
            compute_shifted_correlation(before, after, best_offset, 0))
            best_offset = offset_x;
    assert_near(best_offset, 12, 3);
    free_image(before);
    free_image(after);
    welkin_scene_destroy(scene);
}

static void set_noise_texture(welkin_scene *scene, int (*get_level)(int x, int y)) {
    unsigned char gray_texels[60][90];
    for (int y = 0; y < 60; y++)
        for (int x = 0; x < 90; x++) gray_texels[y][x] = (unsigned char)get_level(x, y);
    assert_int_equal(welkin_set_texture(scene, "night_sky.cloud_noise", *gray_texels, 90, 60, nullptr), WELKIN_OK);
}

static int get_constant_level(int, int) { return 153; }
static int get_gradient_level(int x, int y) { return 40 + x + 3 * y / 2; }
static int get_irregular_level(int x, int y) {
    return (int)(128 + 90 * sin(0.19 * x + 2 * sin(0.13 * y)) * sin(0.27 * y + 0.002 * x * x));
}

/* Asserts that the sky is aperiodic in time and space: a repeat would correlate at nearly 1. Destroys `scene`. */
static void assert_aperiodic(welkin_scene *scene) {
    Image first = render_linear_at_time(scene, 32, 32, 0), later = render_linear_at_time(scene, 32, 32, 0);
    welkin_frame *frame = welkin_frame_create();
    welkin_image image = {later.rgba, .width = 32, .height = 32, .format = WELKIN_RGBA_FLOAT};
    for (int time_s = 40; time_s <= 3560; time_s += 4) {
        assert_int_equal(welkin_prepare(frame, scene, &(welkin_shot){32, 32, time_s, .threads = 1}, nullptr),
                         WELKIN_OK);
        assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
        assert_between(compute_shifted_correlation(first, later, 0, 0), -1, 0.9);
    }
    welkin_frame_destroy(frame);
    free_image(later);
    for (int offset_y = 0; offset_y <= 16; offset_y++)
        for (int offset_x = -16; offset_x <= 16; offset_x++)
            if (abs(offset_x) + offset_y > 5)
                assert_between(compute_shifted_correlation(first, first, offset_x, offset_y), -1, 0.9);
    free_image(first);
    welkin_scene_destroy(scene);
}

static void test_clouds_are_aperiodic_in_view_and_over_one_hour(void **) {
    assert_aperiodic(make_soft_clouds_scene());
    welkin_scene *scene = make_soft_clouds_scene();
    set_noise_texture(scene, get_irregular_level);
    assert_aperiodic(scene);
}

static void test_texture_sets_noise_level(void **) {
    welkin_scene *scene = make_soft_clouds_scene();
    set_noise_texture(scene, get_constant_level);
    Image sky = render_levels(scene, 32, 32, 1795); /* in the middle of a cross-fade */
    assert_near(compute_mean(sky, 0), 255 * 0.7 * 0.6 * 0.6 * (3 - 2 * 0.6), 0.5);
    assert_near(find_max_red(sky), compute_mean(sky, 0), 0.5);
    free_image(sky);
    welkin_scene_destroy(scene);
}

static void test_non_tiling_texture_has_no_seam(void **) {
    welkin_scene *scene = make_soft_clouds_scene();
    set_noise_texture(scene, get_gradient_level);
    set_number(scene, "night_sky.cloud_scale", 2);
    Image sky = render_levels(scene, 512, 512, 0);
    double max_gradient = 0;
    for (int y = 1; y < 512; y++)
        for (int x = 1; x < 512; x++) {
            double center = get_pixel(sky, x, y)[0];
            max_gradient =
                fmax(max_gradient, hypot(center - get_pixel(sky, x - 1, y)[0], center - get_pixel(sky, x, y - 1)[0]));
        }
    /* The texture's opposite edges differ by 90 levels, and the view crosses them. */
    assert_between(find_max_red(sky), 140, 179);
    assert_between(max_gradient, 0, 8);
    free_image(sky);
    welkin_scene_destroy(scene);
}

static void test_short_loop_preserves_cloud_contrast(void **) {
    double deviations[2];
    for (int i = 0; i < 2; i++) {
        PairSums sums = {};
        welkin_scene *scene = make_soft_clouds_scene();
        set_number(scene, "scene.loop", 8);
        set_number(scene, "night_sky.cloud_scale", 4);
        for (int seed = 0; seed < 8; seed++) {
            set_number(scene, "scene.seed", seed);
            Image sky = render_levels(scene, 64, 64, 2.0 * i);
            for (size_t index = 0; index < (size_t)64 * 64; index++) add_pair(&sums, sky.rgba[4 * index], 0);
            free_image(sky);
        }
        deviations[i] = compute_deviation(sums);
        welkin_scene_destroy(scene);
    }
    assert_near(deviations[1] / deviations[0], 1, 0.05);
}

static double measure_sky_level(welkin_scene *scene, double yaw_deg) {
    set_number(scene, "camera.yaw", yaw_deg);
    Image sky = render_levels(scene, 48, 48, 0);
    double level = compute_mean(sky, 0);
    free_image(sky);
    return level;
}

static void test_milky_way_rises_at_galaxy_azimuth(void **) {
    welkin_scene *scene = make_scene("milky-way", "night_sky.galaxy_azimuth=70", "night_sky.galaxy_tilt=0",
                                     "night_sky.cloud_opacity=0", "camera.fov=20", nullptr);
    assert_between(measure_sky_level(scene, 70) / measure_sky_level(scene, 160), 3, 100);
    assert_between(measure_sky_level(scene, 70) / measure_sky_level(scene, 250), 1.3, 10);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_gradient_interpolates_between_colors),
        cmocka_unit_test(test_sky_is_featureless_below_horizon),
        cmocka_unit_test(test_physical_moon_preserves_brightness),
        cmocka_unit_test(test_rgba8_output_has_no_banding),
        cmocka_unit_test(test_cloud_opacity_is_at_most_70_percent),
        cmocka_unit_test(test_equal_thresholds_step_and_reversed_ones_are_rejected),
        cmocka_unit_test(test_clouds_drift_towards_their_heading_at_their_speed),
        cmocka_unit_test(test_clouds_are_aperiodic_in_view_and_over_one_hour),
        cmocka_unit_test(test_texture_sets_noise_level),
        cmocka_unit_test(test_non_tiling_texture_has_no_seam),
        cmocka_unit_test(test_short_loop_preserves_cloud_contrast),
        cmocka_unit_test(test_milky_way_rises_at_galaxy_azimuth),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
