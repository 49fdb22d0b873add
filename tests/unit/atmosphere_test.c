/* Compares the atmosphere with measured skies, published curves and analytic results. */
#include "support/image_comparison.h"
#include "support/reference_data.h"
#include "support/sky.h"

static welkin_scene *make_moonless_scene(double sun_elevation_deg) {
    welkin_scene *scene = make_scene(nullptr, "+atmosphere", "+sun", "scene.sun_azimuth=180", nullptr);
    set_number(scene, "scene.sun_elevation", sun_elevation_deg);
    return scene;
}

static void test_sky_matches_ithaca_measurements(void **) {
    enum {
        SUN_ZENITH = 2,
        SUN_AZIMUTH = 4,
        VIEW_ZENITH,
        VIEW_AZIMUTH,
        INVALID_FLAG = 8,
        X,
        Y,
        Z,
        COLUMN_COUNT,
        MAY_ROW_COUNT = 8 * 81
    };
    FILE *file = open_reference_csv("sky_xyz.csv");
    welkin_scene *scene = make_scene(SOURCE_DIR "/tests/scenes/ithaca.ini", nullptr);
    welkin_frame *frame = prepare_query_frame(scene);
    double row[COLUMN_COUNT], squared_error_sum = 0, luminance_sum = 0, color_error = 0;
    int count = 0;
    for (int row_index = 0; read_csv_row(file, row, COLUMN_COUNT); row_index++) {
        if (row_index >= MAY_ROW_COUNT || row[INVALID_FLAG] != 0) continue;
        set_number(scene, "scene.sun_elevation", 90 - row[SUN_ZENITH]);
        set_number(scene, "scene.sun_azimuth", row[SUN_AZIMUTH]);
        assert_int_equal(welkin_prepare(frame, scene, &(welkin_shot){.width = 16, .height = 16, .threads = 1}, nullptr),
                         WELKIN_OK);
        Rgb sky = probe_direction(frame, row[VIEW_AZIMUTH], 90 - row[VIEW_ZENITH]);
        double sum = row[X] + row[Y] + row[Z];
        squared_error_sum += pow(compute_luminance(sky) - row[Y], 2);
        luminance_sum += row[Y];
        color_error += hypot(compute_chromaticity(sky).x - row[X] / sum, compute_chromaticity(sky).y - row[Y] / sum);
        count++;
    }
    double error = sqrt(squared_error_sum / count) / (luminance_sum / count);
    print_message("luminance RMSE %.1f%% of the mean, chromaticity error %.4f\n", 100 * error, color_error / count);
    assert_int_equal(count, 640);
    assert_between(error, 0, 0.15);
    assert_between(color_error / count, 0, 0.015);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_illuminance_follows_published_curve(void **) {
    FILE *file = open_reference_csv("illuminance_vs_sun.csv");
    double row[2];
    int count = 0;
    for (; read_csv_row(file, row, 2); count++) {
        welkin_scene *scene = make_moonless_scene(row[0]);
        double ratio = query_light(scene).horizontal_illuminance_lx / row[1];
        print_message("%g: %.2f%s", row[0], ratio, count % 10 == 9 ? "\n" : ", ");
        if (row[0] >= 10) assert_between(ratio, 0.7, 1.3);
        if (row[0] >= -6) assert_between(ratio, 1 / 2.0, 2);
        assert_between(ratio, 1 / 3.0, 3);
        welkin_scene_destroy(scene);
    }
    assert_int_equal(count, 40);
}

static void test_twilight_zenith_follows_paranal(void **) {
    FILE *file = open_reference_csv("twilight_zenith.csv");
    for (double row[3]; read_csv_row(file, row, 3);) {
        welkin_scene *scene = make_moonless_scene(row[0]);
        double ratio = compute_luminance(probe_scene(scene, 0, 90)) / row[2];
        print_message("%g: %.2f%s", row[0], ratio, row[0] == -15 ? "\n" : ", ");
        assert_between(ratio, 1 / 1.6, 1.6);
        welkin_scene_destroy(scene);
    }
}

/* Single Rayleigh scattering over black ground: optical depth * 3 / (16 pi) * (1 + cos^2) * illuminance. */
static void test_thin_atmosphere_matches_rayleigh_single_scattering(void **) {
    welkin_scene *scene =
        make_scene(nullptr, "+atmosphere", "+sun", "scene.sun_elevation=30", "atmosphere.air=0.01", "atmosphere.haze=0",
                   "atmosphere.high_haze=0", "atmosphere.ozone=0", "atmosphere.ground_albedo=0", nullptr);
    double depth_at_555_nm = 0.01 * 0.0937 * 1.04; /* the photopic mean is 4% higher */
    double expected = depth_at_555_nm * 0.059683 * 1.25 * query_light(scene).sun.illuminance_lx;
    assert_near(compute_luminance(probe_scene(scene, 0, 90)) / expected, 1, 0.04);
    welkin_scene_destroy(scene);
}

static void test_aerosol_extinction_follows_beer_lambert_law(void **) {
    welkin_scene *scene = make_moonless_scene(30);
    set_number(scene, "atmosphere.haze_fineness", 0);
    set_number(scene, "atmosphere.haze", 0);
    double clear_lx = query_light(scene).sun.illuminance_lx;
    set_number(scene, "atmosphere.haze", 0.4);
    assert_near(query_light(scene).sun.illuminance_lx / clear_lx / exp(-0.4 * 2), 1, 0.01);
    welkin_scene_destroy(scene);
}

static void test_ground_reflects_its_albedo(void **) {
    const double elevations_deg[] = {90, 60, 30};
    for (int i = 0; i < 3; i++) {
        welkin_scene *scene = make_moonless_scene(elevations_deg[i]);
        set_number(scene, "atmosphere.ground_albedo", 0.3);
        double expected = 0.3 * query_light(scene).horizontal_illuminance_lx / (180 * RADIANS);
        assert_near(compute_luminance(probe_scene(scene, 0, -90)) / expected, 1, 0.05);
        welkin_scene_destroy(scene);
    }
}

static Image render_small_panorama(double sun_elevation_deg, double height_m) {
    welkin_scene *scene = make_scene("clear-sky", "scene.view=equirect", nullptr);
    set_number(scene, "scene.sun_elevation", sun_elevation_deg);
    set_number(scene, "atmosphere.height", height_m);
    Image linear = render_linear_image(scene, 64, 32), levels = render_levels(scene, 64, 32, 0);
    for (int i = 0; i < 64 * 32 * 4; i++) assert_true(isfinite(linear.rgba[i]));
    free_image(linear);
    welkin_scene_destroy(scene);
    return levels;
}

static void test_extremes_are_finite_and_continuous(void **) {
    const double pairs[][4] = {
        {90, 2, 89.99, 2},  {0, 2, 0.01, 2}, {0, 2, -0.01, 2},     {-90, 2, -89.99, 2},
        {20, -10, 20, 0.2}, {0, 0, 0, 0.2},  {5, 60000, 5, 59900},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        Image a = render_small_panorama(pairs[i][0], pairs[i][1]), b = render_small_panorama(pairs[i][2], pairs[i][3]);
        assert_between(compute_mean(a, 2), 5, 250);
        assert_between(compute_mean_difference(a, b), 0, 0.5);
        free_image(a);
        free_image(b);
    }
}

static void test_sunset_is_red_and_ozone_makes_twilight_blue(void **) {
    welkin_scene *scene = make_moonless_scene(-1);
    Rgb glow = probe_scene(scene, 180, 1.5);
    assert_true(glow.red > 1.5 * glow.green && glow.green > 1.5 * glow.blue);
    set_number(scene, "scene.sun_elevation", -5);
    Rgb zenith = probe_scene(scene, 0, 90);
    assert_between(zenith.blue / zenith.red, 2.2, 6);
    set_number(scene, "atmosphere.ozone", 0);
    zenith = probe_scene(scene, 0, 90);
    assert_between(zenith.blue / zenith.red, 0.5, 1.6);
    welkin_scene_destroy(scene);
}

static void test_belt_of_venus_is_above_earth_shadow(void **) {
    welkin_scene *scene = make_moonless_scene(-2.5);
    Rgb shadow = probe_scene(scene, 0, 1.5), belt = probe_scene(scene, 0, 8), above = probe_scene(scene, 0, 40);
    assert_true(compute_luminance(belt) > 1.3 * compute_luminance(shadow));
    assert_true(belt.red / belt.blue > 1.3 * shadow.red / shadow.blue);
    assert_true(belt.red / belt.blue > 1.3 * above.red / above.blue);
    welkin_scene_destroy(scene);
}

static void test_no_green_band_lies_opposite_low_sun(void **) {
    for (int elevation_deg = 0; elevation_deg <= 10; elevation_deg += 2) {
        welkin_scene *scene = make_moonless_scene(elevation_deg);
        aim_camera(scene, 0, 10, 20);
        Image levels = render_levels(scene, 16, 80, 0);
        for (int y = 0; y < levels.height; y++) {
            Rgb display = get_rgb(levels, 8, y);
            assert_between(display.green - fmax(display.red, display.blue), -255, 4);
        }
        free_image(levels);
        welkin_scene_destroy(scene);
    }
}

static void test_city_glow_peaks_at_horizon(void **) {
    welkin_scene *scene = make_moonless_scene(-40);
    assert_near(compute_luminance(probe_scene(scene, 0, 90)), 2e-4, 0.2e-4);
    set_number(scene, "atmosphere.city_glow", 1);
    assert_near(compute_luminance(probe_scene(scene, 0, 90)), 0.01, 0.002);
    assert_between(compute_luminance(probe_scene(scene, 0, 3)), 0.03, 0.15);
    welkin_scene_destroy(scene);
}

static void test_mars_has_reddish_days_and_blue_sunsets(void **) {
    welkin_scene *scene = make_scene("mars", "scene.sun_azimuth=180", "scene.sun_elevation=50", nullptr);
    Rgb day = probe_scene(scene, 0, 30);
    assert_true(day.red > day.green && day.green > day.blue);
    set_number(scene, "scene.sun_elevation", 3);
    Rgb dusk = probe_scene(scene, 180, 8);
    assert_true(dusk.blue > dusk.red);
    welkin_scene_destroy(scene);
}

/* From noon to midnight the image is neither underexposed nor overexposed, and it changes smoothly. */
static void test_auto_exposure_is_bounded_and_smooth(void **) {
    welkin_scene *scene = make_moonless_scene(0);
    aim_camera(scene, 90, 35, 60);
    double previous_level = 0;
    for (int step = 0; step <= 110; step++) {
        set_number(scene, "scene.sun_elevation", step < 10 ? 80 - 8 * step : 0.25 * (10 - step) + 2);
        Image levels = render_levels(scene, 16, 16, 0);
        double mean_level = compute_mean(levels, 2);
        assert_between(mean_level, 14, 215);
        if (step > 10) assert_between(mean_level - previous_level, -6, 3);
        previous_level = mean_level;
        free_image(levels);
    }
    welkin_scene_destroy(scene);
}

static double compute_hue_deg(Rgb color) {
    return atan2(sqrt(3) * (color.green - color.blue), 2 * color.red - color.green - color.blue) / RADIANS;
}

static double decode_srgb_level(double level) { return pow((level / 255 + 0.055) / 1.055, 2.4); }

static void test_tone_curve_preserves_sunset_hue(void **) {
    welkin_scene *scene = make_moonless_scene(1);
    aim_camera(scene, 185, 2, 1);
    for (int stops = -2; stops <= 1; stops++) {
        set_number(scene, "scene.exposure", stops);
        Image linear = render_linear_image(scene, 16, 16), levels = render_levels(scene, 16, 16, 0);
        Rgb display = get_rgb(levels, 8, 8);
        display =
            (Rgb){decode_srgb_level(display.red), decode_srgb_level(display.green), decode_srgb_level(display.blue)};
        assert_near(compute_hue_deg(display), compute_hue_deg(get_rgb(linear, 8, 8)), 10);
        free_image(linear);
        free_image(levels);
    }
    welkin_scene_destroy(scene);
}

static void test_default_quality_is_within_45_db_of_exact(void **) {
    const double elevations_deg[] = {25, 1, -4, -30};
    for (int i = 0; i < 4; i++) {
        welkin_scene *scene =
            make_scene("clear-sky", "scene.sun_azimuth=180", "moon.elevation=12", "moon.azimuth=170", nullptr);
        set_number(scene, "scene.sun_elevation", elevations_deg[i]);
        aim_camera(scene, 180, 13, 32);
        Image standard = render_levels(scene, 400, 400, 0);
        assert_int_equal(welkin_set_text(scene, "scene.quality", "exact", nullptr), WELKIN_OK);
        Image exact = render_levels(scene, 400, 400, 0);
        assert_between(compute_psnr_db(standard, exact), 45, 200);
        assert_true(compare_images("clear-sky", standard, exact, (ImageError){.mean = 0.25, .p999 = 6, .max = 16}));
        free_image(standard);
        free_image(exact);
        welkin_scene_destroy(scene);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest reference_tests[] = {
        cmocka_unit_test(test_sky_matches_ithaca_measurements),
        cmocka_unit_test(test_illuminance_follows_published_curve),
        cmocka_unit_test(test_twilight_zenith_follows_paranal),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_thin_atmosphere_matches_rayleigh_single_scattering),
        cmocka_unit_test(test_aerosol_extinction_follows_beer_lambert_law),
        cmocka_unit_test(test_ground_reflects_its_albedo),
        cmocka_unit_test(test_extremes_are_finite_and_continuous),
        cmocka_unit_test(test_sunset_is_red_and_ozone_makes_twilight_blue),
        cmocka_unit_test(test_belt_of_venus_is_above_earth_shadow),
        cmocka_unit_test(test_no_green_band_lies_opposite_low_sun),
        cmocka_unit_test(test_city_glow_peaks_at_horizon),
        cmocka_unit_test(test_mars_has_reddish_days_and_blue_sunsets),
        cmocka_unit_test(test_auto_exposure_is_bounded_and_smooth),
        cmocka_unit_test(test_tone_curve_preserves_sunset_hue),
        cmocka_unit_test(test_default_quality_is_within_45_db_of_exact),
    };
    if (has_reference_option(argc, argv))
        return get_exit_status(cmocka_run_group_tests(reference_tests, nullptr, nullptr));
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
