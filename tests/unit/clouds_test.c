/* The clouds: Beer-Lambert transmittance, coverage, quality levels, lighting and motion. */

#include "support/image_comparison.h"
#include "support/sky.h"

static welkin_scene *make_noon_scene(const char *first_setting, const char *second_setting) {
    return make_scene(nullptr, "+atmosphere", "+sun", "+clouds", "scene.sun_elevation=60", "scene.sun_azimuth=180",
                      "camera.yaw=100", "camera.pitch=24", first_setting, second_setting, nullptr);
}

static double probe_sun_disc_cd_m2(const welkin_scene *scene) {
    welkin_light light = query_light(scene);
    welkin_frame *frame = prepare_query_frame(scene);
    float rgb[3];
    assert_int_equal(welkin_probe(frame, light.sun.direction, 1, 1e-5f, rgb, nullptr), WELKIN_OK);
    welkin_frame_destroy(frame);
    return rgb[1];
}

static void test_uniform_slab_follows_beer_lambert_law(void **) {
    welkin_scene *scene = make_noon_scene("clouds.billow=0", "clouds.cirrus=0");
    set_number(scene, "clouds.thickness", 800);
    for (int trial = 0; trial < 10; trial++) {
        double elevation_deg = trial % 2 ? 30 : 75, extinction_per_km = 0.15 * (1 + trial);
        set_number(scene, "scene.sun_elevation", elevation_deg);
        set_number(scene, "scene.quality", trial % 5);
        set_number(scene, "clouds.kind", trial % 4);
        set_number(scene, "clouds.density", extinction_per_km);
        set_number(scene, "clouds.coverage", 0);
        double clear = probe_sun_disc_cd_m2(scene);
        set_number(scene, "clouds.coverage", 1);
        double expected = exp(-extinction_per_km * 0.8 / sin(elevation_deg * RADIANS));
        assert_near(probe_sun_disc_cd_m2(scene) / clear, expected, 0.005 + 0.01 * expected);
    }
    welkin_scene_destroy(scene);
}

/* Returns the fraction of the upper hemisphere in which cloud transmittance to a bright background is below 0.5. */
static double measure_covered_fraction(const welkin_scene *scene, double time_s) {
    enum { RAY_COUNT = 1024 };
    static float directions[RAY_COUNT][3], rgb[RAY_COUNT][3];
    for (int i = 0; i < RAY_COUNT; i++) {
        double sin_elevation = (i + 0.5) / RAY_COUNT, cos_elevation = sqrt(1 - sin_elevation * sin_elevation),
               azimuth_rad = 2.39996323 * i;
        directions[i][0] = (float)(cos_elevation * cos(azimuth_rad));
        directions[i][1] = (float)sin_elevation;
        directions[i][2] = (float)(cos_elevation * sin(azimuth_rad));
    }
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 64, .height = 32, .time_s = time_s});
    assert_int_equal(welkin_probe(frame, directions[0], RAY_COUNT, 0.001f, rgb[0], nullptr), WELKIN_OK);
    welkin_frame_destroy(frame);
    int occluded_count = 0;
    for (int i = 0; i < RAY_COUNT; i++) occluded_count += rgb[i][1] < 0.5e4;
    return (double)occluded_count / RAY_COUNT;
}

static void test_coverage_equals_occluded_sky_fraction(void **) {
    enum { SEED_COUNT = 4 };
    const double thicknesses_m[] = {500, 900, 1600, 5000}, coverages[] = {0, 0.15, 0.45, 0.8, 1};
    welkin_scene *scene =
        make_scene(nullptr, "+atmosphere", "+clouds", "scene.sun_elevation=-60", "clouds.cirrus=0", "atmosphere.air=0",
                   "atmosphere.haze=0", "atmosphere.high_haze=0", "atmosphere.ozone=0",
                   "atmosphere.white_luminance=10000", "clouds.wind=0", "scene.background=#ffffff", nullptr);
    for (int kind = 0; kind < 4; kind++)
        for (int i = 0; i < 5; i++) {
            set_number(scene, "clouds.kind", kind);
            set_number(scene, "clouds.thickness", thicknesses_m[kind]);
            set_number(scene, "clouds.coverage", coverages[i]);
            bool is_extreme = i == 0 || i == 4;
            int seed_count = is_extreme ? 2 : SEED_COUNT;
            double mean = 0;
            for (int seed = 0; seed < seed_count; seed++) {
                set_number(scene, "clouds.seed", seed);
                mean += measure_covered_fraction(scene, 0) / seed_count;
            }
            assert_near(mean, coverages[i], is_extreme ? 0.002 : 0.06);
        }
    welkin_scene_destroy(scene);
}

/* Renders strips of a 1280x720 image, so that pixels have a typical footprint. */
static Image render_strips(welkin_scene *scene, const char *quality, welkin_format format) {
    enum { STRIP_COUNT = 12, STRIP_HEIGHT = 2, WIDTH = 1280, HEIGHT = 720 };
    static float pixels[STRIP_COUNT * STRIP_HEIGHT * WIDTH * 4];
    assert_int_equal(welkin_set_text(scene, "scene.quality", quality, nullptr), WELKIN_OK);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = WIDTH, .height = HEIGHT});
    welkin_image image = {.width = WIDTH, .height = STRIP_HEIGHT, .format = format};
    for (int strip = 0; strip < STRIP_COUNT; strip++) {
        image.y = (2 * strip + 1) * HEIGHT / (2 * STRIP_COUNT);
        image.pixels = (char *)pixels + (size_t)strip * STRIP_HEIGHT * WIDTH * welkin_pixel_bytes(format);
        assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
    }
    welkin_frame_destroy(frame);
    return convert_to_image(
        &(welkin_image){pixels, .width = WIDTH, .height = STRIP_COUNT * STRIP_HEIGHT, .format = format});
}

/* The sun's elevation is -6.9 degrees at about 18:25, with a gibbous moon well above the horizon. */
static void test_sun_to_moon_transition_is_continuous(void **) {
    welkin_scene *scene =
        make_scene("cloudy-sky", "scene.view=equirect", "scene.date=2025-10-01T18:20Z", "scene.lat=48", "scene.lon=0",
                   "scene.time_lapse=20", "clouds.wind=0", "clouds.evolution=0", nullptr);
    Image previous = render_levels(scene, 32, 16, 0);
    for (int step = 1; step <= 30; step++) {
        Image current = render_levels(scene, 32, 16, step);
        assert_between(compute_mean_difference(previous, current), 0, 0.6);
        free_image(previous);
        previous = current;
    }
    free_image(previous);
    welkin_scene_destroy(scene);
}

static void test_quality_levels_agree(void **) {
    const char *const presets[] = {"cloudy-sky", "fair-weather", "overcast", "storm-front", "burning-sunset"};
    const char *const qualities[] = {"mobile", "game", "standard", "final"};
    for (int i = 0; i < 5; i++) {
        welkin_scene *scene = make_scene(presets[i], "-sun", nullptr); /* its disc would dominate the mean */
        Image exact = render_strips(scene, "exact", WELKIN_RGBA_FLOAT);
        for (int q = 0; q < 4; q++) {
            Image approximate = render_strips(scene, qualities[q], WELKIN_RGBA_FLOAT);
            assert_near(compute_mean(approximate, 1) / compute_mean(exact, 1), 1, 0.03);
            free_image(approximate);
        }
        Image exact_display = render_strips(scene, "exact", WELKIN_RGBA16),
              standard_display = render_strips(scene, "standard", WELKIN_RGBA16);
        assert_between(compute_psnr_db(exact_display, standard_display), 38, 200);
        assert_true(compare_images(presets[i], standard_display, exact_display,
                                   (ImageError){.mean = 1.5, .p999 = 36, .max = 48}));
        free_image(exact);
        free_image(exact_display);
        free_image(standard_display);
        welkin_scene_destroy(scene);
    }
}

static void test_overcast_dims_and_desaturates_light(void **) {
    welkin_scene *scene = make_scene("overcast", "scene.sun_elevation=60", nullptr);
    welkin_light overcast = query_light(scene);
    assert_between(overcast.horizontal_illuminance_lx, 5000, 30000);
    assert_between(overcast.sun.illuminance_lx, 0, 1);
    assert_between(probe_sun_disc_cd_m2(scene), 1000, 20000);
    assert_near(overcast.ambient_color[2] / overcast.ambient_color[0], 1, 0.2);
    assert_near(overcast.fog_color[2] / overcast.fog_color[0], 1, 0.2);
    assert_int_equal(welkin_remove_layer(scene, "clouds", nullptr), WELKIN_OK);
    welkin_light clear = query_light(scene);
    assert_between(clear.ambient_color[2] / clear.ambient_color[0], 1.4, 4);
    assert_between(clear.horizontal_illuminance_lx / overcast.horizontal_illuminance_lx, 3, 20);
    welkin_scene_destroy(scene);
}

static void test_overcast_occludes_night_sky(void **) {
    welkin_scene *scene = make_scene("overcast", "scene.date=2025-01-13T23:00Z", "scene.lat=51.5", "camera.yaw=160",
                                     "camera.pitch=45", nullptr);
    Image with_stars = render_levels(scene, 96, 54, 0);
    assert_int_equal(welkin_remove_layer(scene, "stars", nullptr), WELKIN_OK);
    assert_int_equal(welkin_add_layer(scene, "aurora", nullptr, nullptr), WELKIN_OK);
    Image with_aurora = render_levels(scene, 96, 54, 0);
    assert_between(compute_max_difference(with_stars, with_aurora), 0, 0.01);
    assert_between(compute_mean(with_stars, 1), 10, 200);
    assert_between(query_light(scene).moon.illuminance_lx, 0, 1e-6);
    free_image(with_stars);
    free_image(with_aurora);
    welkin_scene_destroy(scene);
}

static void test_high_cloud_stays_lit_after_sunset(void **) {
    welkin_scene *scene = make_noon_scene("scene.sun_elevation=-2.2", "clouds.coverage=0");
    set_number(scene, "clouds.cirrus", 1);
    Image cirrus = render_levels(scene, 96, 54, 0);
    set_number(scene, "clouds.cirrus", 0);
    Image clear = render_levels(scene, 96, 54, 0);
    assert_between(compute_mean(cirrus, 0) / compute_mean(cirrus, 1), 1.1, 3);
    assert_between(compute_mean(clear, 0) / compute_mean(clear, 1), 0.3, 1);
    free_image(cirrus);
    free_image(clear);
    welkin_scene_destroy(scene);
}

static double measure_frame_step(const welkin_scene *scene, double time_s) {
    return measure_frame_difference(scene, 128, 72, time_s - 0.02, time_s + 0.02);
}

static void test_motion_is_continuous(void **) {
    welkin_scene *scene = make_noon_scene("clouds.wind=60", "clouds.evolution=6");
    const double loops_s[] = {3600, 8};
    for (int i = 0; i < 2; i++) {
        set_number(scene, "scene.loop", loops_s[i]);
        for (int half = 1; half <= 2; half++) {
            double time_s = half * loops_s[i] / 2;
            assert_between(measure_frame_step(scene, time_s) / measure_frame_step(scene, time_s + 0.1), 0.5, 1.5);
        }
        assert_near(measure_frame_step(scene, 30 * 86400.0 + 1) / measure_frame_step(scene, 1), 1, 0.1);
    }
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_uniform_slab_follows_beer_lambert_law),
        cmocka_unit_test(test_coverage_equals_occluded_sky_fraction),
        cmocka_unit_test(test_sun_to_moon_transition_is_continuous),
        cmocka_unit_test(test_quality_levels_agree),
        cmocka_unit_test(test_overcast_dims_and_desaturates_light),
        cmocka_unit_test(test_overcast_occludes_night_sky),
        cmocka_unit_test(test_high_cloud_stays_lit_after_sunset),
        cmocka_unit_test(test_motion_is_continuous),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
