/* The moon: phase, surface, illuminance and eclipses. */
#include "support/sky.h"

enum { IMAGE_SIZE = 160 };
#define FOV_DEG 0.64

static void aim_at_moon(welkin_scene *scene) {
    welkin_beam moon = query_light(scene).moon;
    aim_camera(scene, get_azimuth_deg(moon), get_elevation_deg(moon), FOV_DEG);
}

/* Returns the disc's contribution to a close-up: the image with the disc minus the image without it. */
static Image render_moon_disc(welkin_scene *scene) {
    set_number(scene, "moon.disc", 0);
    Image without_source = render_linear_image(scene, IMAGE_SIZE, IMAGE_SIZE);
    set_number(scene, "moon.disc", 1);
    Image with_disc = render_linear_image(scene, IMAGE_SIZE, IMAGE_SIZE);
    for (int i = 0; i < IMAGE_SIZE * IMAGE_SIZE * 4; i++) with_disc.rgba[i] -= without_source.rgba[i];
    free_image(without_source);
    return with_disc;
}

static welkin_scene *make_london_full_moon_scene(void) {
    return make_scene("clear-sky", "scene.date=2025-01-13T23:00Z", "scene.lat=51.5", "scene.lon=-0.13", nullptr);
}

static void test_bright_limb_has_expected_position_angle(void **) {
    welkin_scene *scene =
        make_scene(nullptr, "+moon", "scene.date=2025-01-06T10:00Z", "scene.lat=-33.87", "scene.lon=151.21",
                   "scene.background=0 0 1", "moon.earthshine=0", "moon.color=1 1 1", "moon.brightness=0.01", nullptr);
    aim_camera(scene, 307.44, 35.85, FOV_DEG);
    Image image = render_linear_image(scene, IMAGE_SIZE, IMAGE_SIZE);
    double disc[3] = {}, lit[3] = {};
    for (int y = 0; y < IMAGE_SIZE; y++)
        for (int x = 0; x < IMAGE_SIZE; x++) {
            const double moments[3] = {1, x + 0.5 - IMAGE_SIZE / 2.0, IMAGE_SIZE / 2.0 - y - 0.5};
            Rgb pixel = get_rgb(image, x, y);
            for (int k = 0; k < 3; k++) {
                if (pixel.blue - pixel.red < 0.5) disc[k] += moments[k];
                if (pixel.red > 0.003) lit[k] += moments[k];
            }
        }
    assert_between(hypot(disc[1], disc[2]) / disc[0] * FOV_DEG / IMAGE_SIZE, 0, 0.01);
    assert_near(lit[0] / disc[0], 0.435, 0.015);
    double limb_deg = atan2(lit[1] / lit[0] - disc[1] / disc[0], lit[2] / lit[0] - disc[2] / disc[0]) / RADIANS;
    assert_near(limb_deg + 360, 252, 2);
    free_image(image);
    welkin_scene_destroy(scene);
}

static void test_moon_below_horizon_is_invisible(void **) {
    welkin_scene *scene = make_scene("clear-sky", "scene.date=2024-05-07T18:30Z", "scene.lat=16", "scene.lon=108",
                                     "scene.view=equirect", "moon.size=8", nullptr);
    assert_between(measure_layer_removal(scene, "moon", 256, 128), 0, 0.01);
    welkin_scene_destroy(scene);
}

static void test_unlit_side_occludes_background(void **) {
    welkin_scene *scene =
        make_scene(nullptr, "+moon", "moon.elevation=40", "moon.azimuth=90", "moon.lit_fraction=0.05", nullptr);
    set_number(scene, "scene.exposure", -11); /* white is then 100 cd/m^2 */
    Rgb over_black = probe_scene(scene, 90, 40);
    assert_int_equal(welkin_set_color(scene, "scene.background", 1, 1, 1, nullptr), WELKIN_OK);
    assert_true(compute_luminance(probe_scene(scene, 90, 40)) == compute_luminance(over_black));
    assert_true(compute_luminance(probe_scene(scene, 90, 40.3)) > 50);
    assert_between(compute_luminance(over_black), 0.05, 0.6); /* earthshine */
    welkin_scene_destroy(scene);
}

/* From the north pole, Polaris is within a degree of the zenith. */
static void test_unlit_side_occludes_stars(void **) {
    welkin_scene *scene = make_scene("clear-sky", "scene.date=2025-01-01T00:00Z", "scene.lat=90", "moon.azimuth=0",
                                     "moon.elevation=90", "moon.lit_fraction=0.05", "moon.size=6", nullptr);
    aim_camera(scene, 0, 90, 1.6);
    for (int disc = 0; disc < 2; disc++) {
        set_number(scene, "moon.disc", disc);
        set_number(scene, "stars.brightness", 1);
        Image with_stars = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0);
        set_number(scene, "stars.brightness", 0);
        Image without_source = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0);
        assert_between(compute_max_difference(with_stars, without_source), disc ? 0 : 100, disc ? 0 : 255);
        free_image(with_stars);
        free_image(without_source);
    }
    welkin_scene_destroy(scene);
}

static void test_full_moon_illuminates_night_sky(void **) {
    welkin_scene *scene = make_london_full_moon_scene();
    assert_between(query_light(scene).moon.illuminance_lx, 0.2, 0.35);
    double moonlit = compute_luminance(probe_scene(scene, 0, 45));
    assert_int_equal(welkin_remove_layer(scene, "moon", nullptr), WELKIN_OK);
    assert_between(moonlit / compute_luminance(probe_scene(scene, 0, 45)), 10, 100);
    welkin_scene_destroy(scene);
}

static const char *const PHASE_DATES[] = {"2025-01-03T17:00Z", "2025-01-05T18:00Z", "2025-01-09T20:00Z",
                                          "2025-01-13T16:30Z", "2025-01-13T23:00Z", "2025-01-22T05:00Z"};

static void test_close_up_conserves_energy(void **) {
    welkin_scene *scene = make_london_full_moon_scene();
    for (int i = 0; i < 6; i++) {
        assert_int_equal(welkin_set_text(scene, "scene.date", PHASE_DATES[i], nullptr), WELKIN_OK);
        aim_at_moon(scene);
        Image moon = render_moon_disc(scene);
        welkin_light light = query_light(scene);
        double mean = compute_luminance((Rgb){compute_mean(moon, 0), compute_mean(moon, 1), compute_mean(moon, 2)});
        double lux = mean * pow(FOV_DEG * RADIANS, 2) * light.white_luminance_cd_m2;
        assert_near(lux / light.moon.illuminance_lx, 1, 0.05);
        free_image(moon);
    }
    welkin_scene_destroy(scene);
}

static void test_panorama_conserves_energy(void **) {
    welkin_scene *scene = make_scene(nullptr, "+atmosphere", "+moon", "scene.view=equirect", "scene.lat=51.5",
                                     "scene.lon=-0.13", nullptr);
    for (int i = 0; i < 12; i++) {
        assert_int_equal(welkin_set_text(scene, "scene.date", PHASE_DATES[i / 2], nullptr), WELKIN_OK);
        set_number(scene, "moon.disc", 1);
        double with_disc = integrate_panorama(scene, i % 2 ? 700 : 128).total;
        set_number(scene, "moon.disc", 0);
        double without_source = integrate_panorama(scene, i % 2 ? 700 : 128).total;
        welkin_light light = query_light(scene);
        assert_near((with_disc - without_source) * light.white_luminance_cd_m2 / light.moon.illuminance_lx, 1, 0.02);
    }
    welkin_scene_destroy(scene);
}

/* A high full moon is about 4,000 cd/m^2. */
static void test_probe_returns_physical_luminance(void **) {
    welkin_scene *scene = make_london_full_moon_scene();
    welkin_beam moon = query_light(scene).moon;
    assert_between(compute_luminance(probe_scene(scene, get_azimuth_deg(moon), get_elevation_deg(moon))), 2000, 6000);
    welkin_scene_destroy(scene);
}

static double sample_surface_level(Image levels, double radius_px, double lat_deg, double lon_deg) {
    double x = cos(lat_deg * RADIANS) * sin(lon_deg * RADIANS), y = sin(lat_deg * RADIANS);
    return get_rgb(levels, (int)(IMAGE_SIZE / 2.0 + radius_px * x), (int)(IMAGE_SIZE / 2.0 - radius_px * y)).green;
}

static void test_surface_features_are_visible_by_default(void **) {
    welkin_scene *scene = make_scene("clear-sky", "scene.sun_elevation=-40", "moon.elevation=40", "moon.azimuth=0",
                                     "moon.lit_fraction=1", nullptr);
    aim_at_moon(scene);
    Image levels = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0);
    double radius_px = 0.259 / FOV_DEG * IMAGE_SIZE, highlands = sample_surface_level(levels, radius_px, -20, 12);
    assert_between(highlands, 200, 248);
    assert_between(highlands - sample_surface_level(levels, radius_px, 8, 31), 25, 90);  /* Tranquillitatis */
    assert_between(highlands - sample_surface_level(levels, radius_px, 17, 59), 25, 90); /* Crisium */
    assert_true(sample_surface_level(levels, radius_px, -43.3, -11.2) > highlands);      /* Tycho */
    free_image(levels);
    welkin_scene_destroy(scene);
}

static void test_total_eclipse_reddens_and_dims_disc(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "scene.date=2022-05-16T04:11Z", "scene.lat=-20", "scene.lon=-64", nullptr);
    aim_at_moon(scene);
    Image moon = render_moon_disc(scene), levels = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, 0);
    assert_between(compute_mean(moon, 0) / compute_mean(moon, 1), 2.5, 8);
    assert_between(compute_mean(moon, 1) / compute_mean(moon, 2), 1.5, 6);
    assert_between(get_rgb(levels, IMAGE_SIZE / 2, IMAGE_SIZE / 2).red, 90, 230);
    double eclipsed_lx = query_light(scene).moon.illuminance_lx;
    assert_int_equal(welkin_set_text(scene, "scene.date", "2022-05-16T01:00Z", nullptr), WELKIN_OK);
    assert_between(eclipsed_lx / query_light(scene).moon.illuminance_lx, 1e-5, 1e-3);
    free_image(moon);
    free_image(levels);
    welkin_scene_destroy(scene);
}

/* From the penumbra to totality and out again, in four eclipses whose shadows cross at different bearings. */
static void test_eclipsed_disc_conserves_energy(void **) {
    const char *const eclipses[][2] = {{"scene.date=2022-05-16T04:11Z", "scene.lon=-60"},
                                       {"scene.date=2021-11-19T09:03Z", "scene.lon=-140"},
                                       {"scene.date=2019-07-16T21:31Z", "scene.lon=40"},
                                       {"scene.date=2025-09-07T18:12Z", "scene.lon=90"}};
    for (size_t i = 0; i < sizeof eclipses / sizeof *eclipses; i++) {
        welkin_scene *scene = make_scene(nullptr, "+moon", eclipses[i][0], eclipses[i][1], "scene.lat=0", nullptr);
        double middle_s[3];
        assert_int_equal(welkin_get(scene, "scene.date", 0, middle_s, nullptr), WELKIN_OK);
        for (int minutes = -140; minutes <= 140; minutes += 20) {
            set_number(scene, "scene.date", middle_s[0] + 60 * minutes);
            aim_at_moon(scene);
            Image disc = render_moon_disc(scene);
            welkin_light light = query_light(scene);
            double mean = compute_luminance((Rgb){compute_mean(disc, 0), compute_mean(disc, 1), compute_mean(disc, 2)});
            double ratio = mean * pow(FOV_DEG * RADIANS, 2) * light.white_luminance_cd_m2 / light.moon.illuminance_lx;
            assert_near(ratio, 1, 0.02);
            free_image(disc);
        }
        welkin_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bright_limb_has_expected_position_angle),
        cmocka_unit_test(test_moon_below_horizon_is_invisible),
        cmocka_unit_test(test_unlit_side_occludes_background),
        cmocka_unit_test(test_unlit_side_occludes_stars),
        cmocka_unit_test(test_full_moon_illuminates_night_sky),
        cmocka_unit_test(test_close_up_conserves_energy),
        cmocka_unit_test(test_panorama_conserves_energy),
        cmocka_unit_test(test_probe_returns_physical_luminance),
        cmocka_unit_test(test_eclipsed_disc_conserves_energy),
        cmocka_unit_test(test_surface_features_are_visible_by_default),
        cmocka_unit_test(test_total_eclipse_reddens_and_dims_disc),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
