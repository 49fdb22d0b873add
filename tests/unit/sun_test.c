/* The sun's disc: energy, position, shape and eclipses. */
#include "support/sky.h"

static void test_half_floats_conserve_energy_at_any_size_and_position(void **) {
    const int widths[] = {64, 150, 256, 1024};
    const double positions_deg[][2] = {{90, 0},   {88.3, 31}, {61.7, 180}, {33.33, 77.7},
                                       {15, 200}, {3, 77.7},  {-0.3, 9}};
    welkin_scene *scene = make_scene(nullptr, "+atmosphere", "+sun", "scene.view=equirect", nullptr);
    for (int i = 0; i < 4 * 7; i++) {
        set_number(scene, "scene.sun_elevation", positions_deg[i % 7][0]);
        set_number(scene, "scene.sun_azimuth", positions_deg[i % 7][1]);
        set_number(scene, "sun.disc", 1);
        IlluminanceSums with_disc = integrate_panorama(scene, widths[i / 7]);
        set_number(scene, "sun.disc", 0);
        IlluminanceSums without_disc = integrate_panorama(scene, widths[i / 7]);
        welkin_light light = query_light(scene);
        double beam = light.sun.illuminance_lx / light.white_luminance_cd_m2;
        assert_near((with_disc.total - without_disc.total) / beam, 1, 0.02);
        /* The directional light replaces the disc, so the sun is not counted twice. */
        if (positions_deg[i % 7][0] > 10)
            assert_near((without_disc.horizontal + beam * light.sun.direction[1]) / with_disc.horizontal, 1, 0.02);
    }
    welkin_scene_destroy(scene);
}

/* Integrates a half-float panorama's luminance within 2 degrees plus 16 pixels of due north at `elevation_deg`. */
static double integrate_north_region(welkin_frame *frame, const welkin_scene *scene, int width, double elevation_deg) {
    double pixel_rad = 360 * RADIANS / width;
    int radius_px = width / 180 + 16, top = (int)fmax((90 - elevation_deg) * width / 360 - radius_px, 0);
    welkin_image region = {.x = width / 2 - radius_px, .y = top, .width = 2 * radius_px, .height = 2 * radius_px};
    if (top == 0) region = (welkin_image){.width = width, .height = radius_px};
    region.format = WELKIN_RGBA_HALF;
    region.pixels = calloc((size_t)region.width * (size_t)region.height, welkin_pixel_bytes(region.format));
    welkin_shot shot = {.width = width, .height = width / 2, .threads = 1};
    assert_int_equal(welkin_prepare(frame, scene, &shot, nullptr), WELKIN_OK);
    assert_int_equal(welkin_draw(frame, &region, nullptr), WELKIN_OK);
    Image image = convert_to_image(&region);
    double sum = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            sum += compute_luminance(get_rgb(image, x, y)) * sin((top + y + 0.5) * pixel_rad);
    free_image(image);
    free(region.pixels);
    return sum * pixel_rad * pixel_rad;
}

static void test_large_panoramas_conserve_energy_until_sunset(void **) {
    const int widths[] = {2048, 3000, 3500, 4096, 8192, 16384};
    const double elevations_deg[] = {90, 30, 1, 0, -0.3, -0.45, -0.6, -0.75, -0.85};
    const char *settings[] = {"sun.size=1", "sun.size=3", "atmosphere.haze=0.01"};
    welkin_frame *frame = welkin_frame_create(); /* reused, so that the atmosphere's LUTs stay cached */
    for (int i = 0; i < 3 * 9; i++) {
        welkin_scene *scene = make_scene(nullptr, "+atmosphere", "+sun", "scene.view=equirect",
                                         "scene.sun_azimuth=0.03", settings[i / 9], nullptr);
        set_number(scene, "scene.sun_elevation", elevations_deg[i % 9]);
        welkin_light light = query_light(scene);
        for (int w = 0; w < 6; w++) {
            set_number(scene, "sun.disc", 1);
            double with_disc = integrate_north_region(frame, scene, widths[w], elevations_deg[i % 9]);
            set_number(scene, "sun.disc", 0);
            double disc = with_disc - integrate_north_region(frame, scene, widths[w], elevations_deg[i % 9]);
            assert_near(disc * light.white_luminance_cd_m2 / light.sun.illuminance_lx, 1, 0.02);
        }
        welkin_scene_destroy(scene);
    }
    welkin_frame_destroy(frame);
}

/* At high altitude, optical depth varies within a pixel, and refraction flattens the disc to a third of its height. */
static void test_setting_disc_conserves_energy_at_any_altitude(void **) {
    const int widths[] = {512, 2048, 3000, 4096, 6000, 8192, 16384};
    const double sunsets[][2] = {{2000, -2.388}, {11000, -4.465}, {30000, -6.75}, {60000, -9.08}}; /* m, degrees */
    const double margins_deg[] = {0.15, 0.3, 0.5, 0.7, 1, 1.6};
    welkin_frame *frame = welkin_frame_create();
    for (int i = 0; i < 4 * 6; i++) {
        welkin_scene *scene =
            make_scene(nullptr, "+atmosphere", "+sun", "scene.view=equirect", "scene.sun_azimuth=0.03", nullptr);
        double elevation_deg = sunsets[i / 6][1] + margins_deg[i % 6];
        set_number(scene, "atmosphere.height", sunsets[i / 6][0]);
        set_number(scene, "scene.sun_elevation", elevation_deg);
        welkin_light light = query_light(scene);
        for (size_t w = 0; w < sizeof widths / sizeof *widths; w++) {
            set_number(scene, "sun.disc", 1);
            double with_disc = integrate_north_region(frame, scene, widths[w], elevation_deg);
            set_number(scene, "sun.disc", 0);
            double disc = with_disc - integrate_north_region(frame, scene, widths[w], elevation_deg);
            assert_near(disc * light.white_luminance_cd_m2 / light.sun.illuminance_lx, 1, 0.02);
        }
        welkin_scene_destroy(scene);
    }
    welkin_frame_destroy(frame);
}

/* A disc measured in a close-up. Sizes, and offsets from the image's centre, are in degrees. */
typedef struct DiscMeasurement {
    double lux, offset_x, offset_y, width, height;
} DiscMeasurement;

static DiscMeasurement measure_disc(welkin_scene *scene, double fov_deg, welkin_format format) {
    enum { IMAGE_SIZE = 200 };
    welkin_shot shot = {.width = IMAGE_SIZE, .height = IMAGE_SIZE, .threads = 1};
    set_number(scene, "sun.disc", 0);
    Image without_disc = render_linear_image(scene, IMAGE_SIZE, IMAGE_SIZE);
    set_number(scene, "sun.disc", 1);
    Image with_disc = render_image(scene, shot, format, WELKIN_STRAIGHT);
    double pixel_deg = fov_deg / IMAGE_SIZE, peak = with_disc.rgba[4 * (IMAGE_SIZE * IMAGE_SIZE / 2 + IMAGE_SIZE / 2)],
           sum = 0;
    DiscMeasurement disc = {};
    for (int y = 0; y < IMAGE_SIZE; y++)
        for (int x = 0; x < IMAGE_SIZE; x++) {
            double light = compute_luminance(get_rgb(with_disc, x, y)) - compute_luminance(get_rgb(without_disc, x, y));
            sum += light;
            disc.offset_x += light * (x + 0.5 - IMAGE_SIZE / 2.0) * pixel_deg;
            disc.offset_y += light * (IMAGE_SIZE / 2.0 - y - 0.5) * pixel_deg;
            if (get_rgb(with_disc, x, y).red - get_rgb(without_disc, x, y).red < 0.1 * peak) continue;
            if (y == IMAGE_SIZE / 2) disc.width += pixel_deg;
            if (x == IMAGE_SIZE / 2) disc.height += pixel_deg;
        }
    disc.offset_x /= sum;
    disc.offset_y /= sum;
    disc.lux = sum * pow(pixel_deg * RADIANS, 2) * query_light(scene).white_luminance_cd_m2;
    free_image(without_disc);
    free_image(with_disc);
    return disc;
}

static void test_disc_position_and_size_match_ephemeris(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "scene.date=2025-06-21T02:00Z", "scene.lat=-33.87", "scene.lon=151.21", nullptr);
    aim_camera(scene, 359.162, 32.685, 1);
    DiscMeasurement disc = measure_disc(scene, 1, WELKIN_RGBA_HALF);
    assert_near(disc.offset_x, 0, 0.003);
    assert_near(disc.offset_y, 0.026, 0.003); /* refraction */
    assert_near(disc.width, 0.525, 0.015);
    assert_near(disc.lux / query_light(scene).sun.illuminance_lx, 1, 0.02);
    welkin_frame *frame = prepare_query_frame(scene);
    Rgb center = probe_direction(frame, 359.162, 32.711), limb = probe_direction(frame, 359.162, 32.711 + 0.25);
    assert_between(compute_luminance(limb) / compute_luminance(center), 0.45, 0.65);
    assert_true(limb.blue / limb.red < center.blue / center.red);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_raised_exposure_widens_disc_and_conserves_energy(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "scene.sun_elevation=60", "scene.sun_azimuth=0", "scene.exposure=3", nullptr);
    aim_camera(scene, 0, 60, 3);
    assert_near(measure_disc(scene, 3, WELKIN_RGBA_HALF).lux / query_light(scene).sun.illuminance_lx, 1, 0.02);
    welkin_scene_destroy(scene);
}

static void test_setting_sun_is_red_and_flattened(void **) {
    welkin_scene *scene = make_scene("clear-sky", "scene.sun_elevation=-0.1", "scene.sun_azimuth=270",
                                     "atmosphere.haze=0.01", "atmosphere.height=2", nullptr);
    aim_camera(scene, 270, 0.4, 1);
    DiscMeasurement disc = measure_disc(scene, 1, WELKIN_RGBA_HALF);
    assert_between(disc.height / disc.width, 0.8, 0.89);
    welkin_light light = query_light(scene);
    assert_true(light.sun.color[0] == 1 && light.sun.color[1] < 0.35 && light.sun.color[2] < 0.05);
    set_number(scene, "scene.sun_elevation", -0.7);
    assert_true(query_light(scene).sun.illuminance_lx > 0);
    set_number(scene, "scene.sun_elevation", -1.1);
    assert_true(query_light(scene).sun.illuminance_lx == 0);
    welkin_scene_destroy(scene);
}

/* Almanacs define sunset at -0.833 degrees, and the horizon dip at a height of 2 m adds 0.045. */
static void test_illuminance_reaches_zero_at_sunset(void **) {
    welkin_scene *scene = make_scene(nullptr, "+atmosphere", "+sun", "scene.sun_elevation=-0.83", nullptr);
    assert_true(query_light(scene).sun.illuminance_lx > 0);
    assert_between(get_elevation_deg(query_light(scene).sun), -0.045, 0.01);
    set_number(scene, "scene.sun_elevation", -0.93);
    assert_true(query_light(scene).sun.illuminance_lx == 0);
    welkin_scene_destroy(scene);
}

/* Dallas on 8 April 2024: totality lasted from 18:40:43 to 18:44:34 UT, at elevation 64.6 and azimuth 188 degrees. */
static welkin_scene *make_dallas_scene(const char *date) {
    return make_scene("clear-sky", date, "scene.lat=32.78", "scene.lon=-96.80", nullptr);
}

static void test_total_eclipse_darkens_day_and_shows_corona(void **) {
    welkin_scene *scene = make_dallas_scene("scene.date=2024-04-08T18:42:40Z");
    welkin_light total = query_light(scene);
    double azimuth = get_azimuth_deg(total.sun);
    double elevation = get_elevation_deg(total.sun);
    welkin_frame *frame = prepare_query_frame(scene);
    double sky = compute_luminance(probe_direction(frame, azimuth, elevation + 8));
    assert_between(compute_luminance(probe_direction(frame, azimuth, elevation)) / sky, 0.8, 1.3);
    assert_between(compute_luminance(probe_direction(frame, azimuth, elevation + 0.33)) / sky, 8, 1e4);
    Rgb horizon = probe_direction(frame, 0, 2);
    assert_true(compute_luminance(horizon) > 3 * sky && horizon.red > horizon.blue);
    assert_int_equal(welkin_remove_layer(scene, "moon", nullptr), WELKIN_OK);
    double fraction = total.horizontal_illuminance_lx / query_light(scene).horizontal_illuminance_lx;
    print_message("illuminance at totality is %.1e of daylight\n", fraction);
    assert_between(fraction, 1e-5, 1e-3);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_partial_eclipse_dims_disc_and_beam_equally(void **) {
    welkin_scene *scene = make_dallas_scene("scene.date=2024-04-08T18:10Z");
    welkin_light light = query_light(scene);
    aim_camera(scene, get_azimuth_deg(light.sun), get_elevation_deg(light.sun), 1);
    assert_near(measure_disc(scene, 1, WELKIN_RGBA_FLOAT).lux / light.sun.illuminance_lx, 1, 0.02);
    assert_int_equal(welkin_remove_layer(scene, "moon", nullptr), WELKIN_OK);
    assert_between(light.sun.illuminance_lx / query_light(scene).sun.illuminance_lx, 0.4, 0.6);
    welkin_scene_destroy(scene);
}

/* Albuquerque at mid-annularity. A uniform disc would leave 10.3%. */
static void test_annular_eclipse_leaves_only_dark_limb(void **) {
    welkin_scene *scene =
        make_scene("clear-sky", "scene.date=2023-10-14T16:36:52Z", "scene.lat=35.0844", "scene.lon=-106.6504", nullptr);
    welkin_light eclipsed = query_light(scene);
    for (int doubling = 0; doubling < 5; doubling++) { /* down to a ring a fifth of a pixel wide */
        double fov_deg = 0.75 * (1 << doubling);
        aim_camera(scene, get_azimuth_deg(eclipsed.sun), get_elevation_deg(eclipsed.sun), fov_deg);
        assert_near(measure_disc(scene, fov_deg, WELKIN_RGBA_FLOAT).lux / eclipsed.sun.illuminance_lx, 1, 0.035);
    }
    double eclipsed_sky = compute_luminance(probe_scene(scene, 0, 80));
    assert_int_equal(welkin_remove_layer(scene, "moon", nullptr), WELKIN_OK);
    welkin_light clear = query_light(scene);
    assert_near(eclipsed.sun.illuminance_lx / clear.sun.illuminance_lx, 0.068, 0.002);
    assert_near(eclipsed_sky / compute_luminance(probe_scene(scene, 0, 80)), 0.068, 0.003);
    assert_true(eclipsed.sun.color[2] < 0.9 * clear.sun.color[2]); /* the limb is redder */
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_half_floats_conserve_energy_at_any_size_and_position),
        cmocka_unit_test(test_large_panoramas_conserve_energy_until_sunset),
        cmocka_unit_test(test_setting_disc_conserves_energy_at_any_altitude),
        cmocka_unit_test(test_annular_eclipse_leaves_only_dark_limb),
        cmocka_unit_test(test_disc_position_and_size_match_ephemeris),
        cmocka_unit_test(test_raised_exposure_widens_disc_and_conserves_energy),
        cmocka_unit_test(test_setting_sun_is_red_and_flattened),
        cmocka_unit_test(test_illuminance_reaches_zero_at_sunset),
        cmocka_unit_test(test_total_eclipse_darkens_day_and_shows_corona),
        cmocka_unit_test(test_partial_eclipse_dims_disc_and_beam_equally),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
