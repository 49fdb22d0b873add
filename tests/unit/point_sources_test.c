/* Edge cases of stars and planets: occulted, below the horizon, by day, and centuries from now. Positions are from
   Astronomy Engine. */
#include "support/sky.h"

#include "scene/settings.h"

static Rgb probe_pixel(const welkin_scene *scene, double azimuth_deg, double elevation_deg, double pixel_deg) {
    float3 direction = make_direction((float)(azimuth_deg * RADIANS), (float)(elevation_deg * RADIANS)), rgb;
    welkin_frame *frame = prepare_query_frame(scene);
    assert_int_equal(welkin_probe(frame, &direction.x, 1, (float)(pixel_deg * RADIANS), &rgb.x, nullptr), WELKIN_OK);
    welkin_frame_destroy(frame);
    return (Rgb){rgb.x, rgb.y, rgb.z};
}

/* The largest change in a pixel when `key` goes from 1 to 0. */
static double measure_contribution(welkin_scene *scene, const char *key) {
    Image enabled = render_linear_image(scene, 96, 96);
    set_number(scene, key, 0);
    Image disabled = render_linear_image(scene, 96, 96);
    set_number(scene, key, 1);
    double difference = compute_max_difference(enabled, disabled);
    free_image(enabled);
    free_image(disabled);
    return difference;
}

static void test_occulted_planet_leaves_no_glare(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "scene.date=2025-01-14T02:25Z", "scene.lat=40.7", "scene.lon=-74", nullptr);
    aim_camera(scene, 99.7291, 50.6105, 1);
    assert_true(measure_contribution(scene, "stars.planets") == 0);
    assert_int_equal(welkin_set_text(scene, "scene.date", "2025-01-14T02:20Z", nullptr), WELKIN_OK);
    aim_camera(scene, 98.7, 49.7, 1);
    assert_true(measure_contribution(scene, "stars.planets") > 0.1);
    welkin_scene_destroy(scene);
}

/* Returns the unrefracted direction of Sirius from the default location. */
static float3 find_sirius(double unix_s, CelestialState *celestial) {
    const float3 j2000 = {-0.18745f, 0.93922f, -0.28763f};
    wk_compute_celestial_state(unix_s, DEFAULT_LAT_DEG, DEFAULT_LON_DEG, celestial);
    return add3(add3(scale3(celestial->celestial_x, j2000.x), scale3(celestial->celestial_y, j2000.y)),
                scale3(celestial->celestial_z, j2000.z));
}

/* The moon is placed so that Sirius lies just inside its limb, and then just outside. */
static void test_occulted_star_leaves_no_glare(void **) {
    CelestialState celestial;
    float3 sirius = find_sirius(DEFAULT_DATE_S, &celestial);
    double azimuth_deg = get_azimuth(sirius) / RADIANS, elevation_deg = get_elevation(sirius) / RADIANS, glare[2];
    welkin_scene *scene = make_scene(nullptr, "+stars", "+moon", "stars.milky_way=0", "stars.faint_stars=0", nullptr);
    set_number(scene, "moon.azimuth", azimuth_deg);
    for (int is_clear = 0; is_clear < 2; is_clear++) {
        set_number(scene, "moon.elevation",
                   elevation_deg - celestial.moon_radius_rad / RADIANS + (is_clear ? -0.02 : 0.02));
        glare[is_clear] = compute_luminance(probe_pixel(scene, azimuth_deg, elevation_deg + 0.08, 0.005));
    }
    assert_true(glare[0] == 0 && glare[1] > 0.01);
    welkin_scene_destroy(scene);
}

static void test_venus_is_visible_by_day(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "scene.date=2023-07-07T15:00Z", "scene.lat=40", "scene.lon=0", nullptr);
    double venus = compute_luminance(probe_pixel(scene, 187.821, 62.683, 0.005));
    assert_between(venus / compute_luminance(probe_pixel(scene, 190.821, 62.683, 0.005)), 1.7, 3);
    welkin_scene_destroy(scene);
}

static void test_stars_are_visible_by_day_above_atmosphere(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "atmosphere.height=60000", "stars.planets=0", "scene.date=2025-01-28T21:00Z",
                   "scene.sun_elevation=40", "scene.sun_azimuth=0", nullptr);
    CelestialState celestial;
    float3 sirius = find_sirius(1738098000, &celestial);
    aim_camera(scene, get_azimuth(sirius) / RADIANS, get_elevation(sirius) / RADIANS, 1);
    assert_true(measure_contribution(scene, "stars.brightness") > 5e-4);
    welkin_scene_destroy(scene);
}

/* The expected position extrapolates star A alone; the pair's barycentre, which the catalogue follows, is 0.03 degrees
   from it after 500 years. */
static void test_alpha_centauri_follows_its_proper_motion(void **) {
    enum { IMAGE_SIZE = 200 };
    welkin_scene *scene =
        make_scene(nullptr, "+stars", "scene.date=1500-04-01T01:00Z", "scene.lat=-34", "scene.lon=0", nullptr);
    aim_camera(scene, 170.3192, 64.7908, 2);
    Image image = render_linear_image(scene, IMAGE_SIZE, IMAGE_SIZE);
    int peak_index = 0;
    for (int i = 0; i < IMAGE_SIZE * IMAGE_SIZE; i++)
        if (image.rgba[4 * i + 1] > image.rgba[4 * peak_index + 1]) peak_index = i;
    int row = peak_index / IMAGE_SIZE, column = peak_index % IMAGE_SIZE;
    assert_between(hypot(column + 0.5 - IMAGE_SIZE / 2.0, row + 0.5 - IMAGE_SIZE / 2.0) * 2 / IMAGE_SIZE, 0, 0.05);
    free_image(image);
    welkin_scene_destroy(scene);
}

/* One frame is reused, so its star texture must be rebuilt when the year changes. */
static void test_catalogue_conserves_energy_over_all_accepted_dates(void **) {
    welkin_scene *scene = make_scene(nullptr, "+stars", "stars.milky_way=0", "stars.faint_stars=0", "stars.planets=0",
                                     "scene.view=equirect", "scene.date=1000-01-01T00:00Z", nullptr);
    welkin_frame *reused = prepare_query_frame(scene);
    for (int step = 0; step <= 8; step++) {
        set_number(scene, "scene.date", EARLIEST_DATE_S + step * (LATEST_DATE_S - EARLIEST_DATE_S) / 8);
        assert_near(integrate_panorama(scene, 512).total * 0.05 / (720 * RADIANS), 1.94e-5, 0.04e-5);
        static float pixels[256 * 128 * 4];
        welkin_image image = {pixels, .width = 256, .height = 128, .format = WELKIN_RGBA_FLOAT};
        assert_int_equal(welkin_prepare(reused, scene, &(welkin_shot){.width = 256, .height = 128}, nullptr),
                         WELKIN_OK);
        assert_int_equal(welkin_draw(reused, &image, nullptr), WELKIN_OK);
        Image fresh = render_linear_image(scene, 256, 128);
        assert_memory_equal(pixels, fresh.rgba, sizeof pixels);
        free_image(fresh);
    }
    welkin_frame_destroy(reused);
    welkin_scene_destroy(scene);
}

/* Zeta Orionis B, HR 1949, is of class B0. It is too close to its primary to probe. */
static void test_missing_color_index_defaults_from_spectral_class(void **) {
    extern const unsigned char wk_star_catalogue[];
    enum { RECORD_BYTES = 14, COLOR_BYTE = 9 };
    const unsigned char *record = wk_star_catalogue;
    while (record[0] + 256 * record[1] != 1949) record += RECORD_BYTES;
    assert_near(record[COLOR_BYTE] / 100.0 - 0.4, -0.3, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_occulted_planet_leaves_no_glare),
        cmocka_unit_test(test_occulted_star_leaves_no_glare),
        cmocka_unit_test(test_venus_is_visible_by_day),
        cmocka_unit_test(test_stars_are_visible_by_day_above_atmosphere),
        cmocka_unit_test(test_alpha_centauri_follows_its_proper_motion),
        cmocka_unit_test(test_catalogue_conserves_energy_over_all_accepted_dates),
        cmocka_unit_test(test_missing_color_index_defaults_from_spectral_class),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
