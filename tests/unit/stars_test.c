#include "support/image.h"

#include <welkin/almanac.h>
#include <welkin/light.h>

#include "scene/settings.h"

#define RADIANS(degrees) ((degrees) * (3.14159265358979 / 180))
#define DATE "scene.date=2025-01-28T21:00Z"
#define DATE_S 1738098000.0
#define CATALOGUE_ONLY DATE, "+stars", "stars.milky_way=0", "stars.faint_stars=0", "stars.planets=0"

/* J2000, from the Bright Star Catalogue. Sirius includes 25.5 years of proper motion at (-0.553, -1.205) arcsec/year.
 */
typedef struct Star {
    double ra_hours, dec_deg, magnitude;
} Star;
static const Star SIRIUS = {6.75220, -16.7246, -1.46}, VEGA = {18.61564, 38.7836, 0.03};
static const Star BETELGEUSE = {5.91953, 7.4069, 0.5}, RIGEL = {5.24231, -8.2017, 0.12};
static const Star MINTAKA = {5.53344, -0.2992, 2.23}, POLARIS = {2.53019, 89.2642, 2.02};

static double convert_magnitude_to_lux(double magnitude) { return 2.54e-6 * pow(10, -0.4 * magnitude); }

static float3 compute_star_direction(Star star, double unix_s, double lat_deg, double lon_deg) {
    CelestialState celestial;
    wk_compute_celestial_state(unix_s, lat_deg, lon_deg, &celestial);
    double ra_rad = RADIANS(15 * star.ra_hours), dec_rad = RADIANS(star.dec_deg);
    return add3(add3(scale3(celestial.celestial_x, (float)(cos(ra_rad) * cos(dec_rad))),
                     scale3(celestial.celestial_y, (float)(sin(ra_rad) * cos(dec_rad)))),
                scale3(celestial.celestial_z, (float)sin(dec_rad)));
}

static float3 get_direction(Star star) {
    return compute_star_direction(star, DATE_S, DEFAULT_LAT_DEG, DEFAULT_LON_DEG);
}

static welkin_frame *prepare_frame_at(welkin_scene *scene, double time_s) {
    return prepare_test_frame(scene, (welkin_shot){.width = 16, .height = 16, .time_s = time_s});
}

typedef struct StarMeasurement {
    float3 lux;
    double centroid_error_rad;
    int half_peak_count;
} StarMeasurement;

/* Probes a square of pixels that covers a star's halo, and returns its illuminance, centroid error and width. */
static StarMeasurement measure_star(const welkin_frame *frame, float3 center, float pixel_rad) {
    enum { MAX_SAMPLES = 51 * 51 };
    static float3 directions[MAX_SAMPLES], radiance[MAX_SAMPLES];
    int radius_px = (int)(0.007f / pixel_rad) + 3, count = 0;
    float3 right = normalize3(cross3(center, F3(0.1f, 1, 0))), up = cross3(right, center), sum = splat3(0.0f);
    for (int y = -radius_px; y <= radius_px; y++)
        for (int x = -radius_px; x <= radius_px; x++)
            directions[count++] =
                add3(center, scale3(add3(scale3(right, (float)x + 0.3f), scale3(up, (float)y + 0.2f)), pixel_rad));
    assert_int_equal(welkin_probe(frame, &directions->x, count, pixel_rad, &radiance->x, nullptr), WELKIN_OK);
    StarMeasurement measured = {};
    float peak = 0;
    for (int i = 0; i < count; i++) {
        measured.lux = add3(measured.lux, scale3(radiance[i], pixel_rad * pixel_rad));
        sum = add3(sum, scale3(sub3(directions[i], center), radiance[i].y * pixel_rad * pixel_rad));
        peak = fmaxf(peak, radiance[i].y);
    }
    for (int i = 0; i < count; i++) measured.half_peak_count += radiance[i].y > peak / 2;
    measured.centroid_error_rad = length3(sum) / measured.lux.y;
    return measured;
}

static double compute_rgb_luminance(float3 c) { return 0.2126 * c.x + 0.7152 * c.y + 0.0722 * c.z; }

static void test_stars_have_catalogue_positions_and_magnitudes(void **) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, nullptr);
    welkin_frame *frame = prepare_frame_at(scene, 0);
    const Star stars[] = {SIRIUS, VEGA, BETELGEUSE, RIGEL, MINTAKA, POLARIS};
    for (int i = 0; i < 6; i++) {
        StarMeasurement measured = measure_star(frame, get_direction(stars[i]), 5e-4f);
        assert_near(compute_rgb_luminance(measured.lux) / convert_magnitude_to_lux(stars[i].magnitude), 1, 0.05);
        assert_between(measured.centroid_error_rad, 0, RADIANS(20.0 / 3600));
    }
    float3 red = measure_star(frame, get_direction(BETELGEUSE), 1e-3f).lux,
           blue = measure_star(frame, get_direction(RIGEL), 1e-3f).lux;
    assert_true(red.x > 2 * red.z && blue.z > 1.5 * blue.x);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* The elevation of Polaris is the latitude, and Orion is not mirrored: facing south, Betelgeuse is at upper left. */
static void test_sky_orientation_is_not_mirrored(void **) {
    assert_near(asin((double)get_direction(POLARIS).y), RADIANS(DEFAULT_LAT_DEG), RADIANS(0.75));
    assert_true(get_direction(POLARIS).z < 0 && get_direction(RIGEL).z > 0);
    assert_true(get_direction(BETELGEUSE).y > get_direction(RIGEL).y &&
                get_direction(BETELGEUSE).x > get_direction(RIGEL).x);
}

static void test_star_is_two_pixels_wide_in_largest_bakes(void **) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, nullptr);
    welkin_frame *frame = prepare_frame_at(scene, 0);
    assert_between(measure_star(frame, get_direction(SIRIUS), (float)RADIANS(360.0 / 16384)).half_peak_count, 1, 3);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* Sirius, 40 degrees to the right in the northern face of an 8192 cube, is near that face's upper corner. */
static void test_cube_corner_adds_no_blur(void **) {
    enum { FACE_SIZE = 8192, NORTH_FACE = 4, PATCH_SIZE = 16 };
    float3 star = get_direction(SIRIUS);
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, "scene.view=cube", "stars.halo=0", nullptr);
    set_number(scene, "camera.yaw", atan2f(star.x, -star.z) / RADIANS(1) - 40);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 6 * FACE_SIZE, .height = FACE_SIZE});
    double right = tan(RADIANS(40)), up = star.y / hypotf(star.x, star.z) / cos(RADIANS(40)), half = FACE_SIZE / 2.0;
    float rgba[PATCH_SIZE][PATCH_SIZE][4];
    int left = (int)(half * (1 + right)) - PATCH_SIZE / 2, top = (int)(half * (1 - up)) - PATCH_SIZE / 2;
    welkin_image patch = {rgba,       NORTH_FACE * FACE_SIZE + left, top, PATCH_SIZE,
                          PATCH_SIZE, .format = WELKIN_RGBA_FLOAT};
    assert_int_equal(welkin_draw(frame, &patch, nullptr), WELKIN_OK);
    float3 center = normalize3(F3((float)right, (float)up, 1)), tangent = normalize3(cross3(center, F3(1, 1, 0)));
    double sum = 0, tangential = 0, radial = 0;
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++) {
            float3 direction =
                normalize3(F3((float)((left + x + 0.5) / half - 1), (float)(1 - (top + y + 0.5) / half), 1));
            float3 offset_px = scale3(sub3(direction, center), (float)half);
            sum += rgba[y][x][1];
            tangential += rgba[y][x][1] * pow(dot3(offset_px, tangent), 2);
            radial += rgba[y][x][1] * pow(dot3(offset_px, cross3(tangent, center)), 2);
        }
    /* Angular FWHM, in units of the face's central pixel. A Gaussian's FWHM is 2.355 standard deviations. */
    assert_between(2.355 * sqrt(fmax(tangential, radial) / sum), 0.5, 2);
    assert_between(sqrt(radial / tangential), 1 / 1.2, 1.2);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_panning_conserves_star_energy(void **) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, nullptr);
    welkin_frame *frame = prepare_frame_at(scene, 0);
    for (int size = 0; size < 4; size++) {
        float pixel_rad = 5e-4f * powf(2.5f, (float)size);
        double min_value = INFINITY, max_value = 0;
        for (int step = 0; step <= 10; step++) {
            float3 view_direction =
                normalize3(add3(get_direction(SIRIUS), scale3(F3(0.1f, 0.03f, 0), (float)step * pixel_rad)));
            double lux = compute_rgb_luminance(measure_star(frame, view_direction, pixel_rad).lux);
            min_value = fmin(min_value, lux);
            max_value = fmax(max_value, lux);
        }
        assert_between(max_value / min_value, 1, 1.05);
    }
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static double integrate_sky_lux(const welkin_scene *scene, int width) {
    welkin_shot shot = {.width = width, .height = width / 2};
    welkin_frame *frame = prepare_test_frame(scene, shot);
    Image image = render_image(scene, shot, WELKIN_RGBA_FLOAT, WELKIN_STRAIGHT);
    double pixel_rad = RADIANS(360.0 / width), sum = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < width; x++) {
            const float *pixel = get_pixel(image, x, y);
            sum += compute_rgb_luminance(F3(pixel[0], pixel[1], pixel[2])) * sin((y + 0.5) * pixel_rad);
        }
    sum *= pixel_rad * pixel_rad * welkin_white_luminance(frame);
    free_image(image);
    welkin_frame_destroy(frame);
    return sum;
}

/* The catalogue sums to 96 stars of magnitude 0. The widths select each grid, and the mean that replaces them. */
static void test_energy_is_conserved_at_any_size(void **) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, "scene.view=equirect", nullptr);
    const int widths[] = {64, 280, 512, 1760};
    for (int i = 0; i < 4; i++) assert_near(integrate_sky_lux(scene, widths[i]) / convert_magnitude_to_lux(0), 96, 2);
    welkin_scene_destroy(scene);
}

static void test_planets_match_ephemeris(void **) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, "stars.planets=1", "stars.halo=0", nullptr);
    welkin_frame *frame = prepare_frame_at(scene, 0);
    for (welkin_body body = WELKIN_MERCURY; body <= WELKIN_SATURN; body++) {
        welkin_position position;
        assert_int_equal(welkin_find_position(&(welkin_observer){DATE_S, DEFAULT_LAT_DEG, DEFAULT_LON_DEG, 0}, body,
                                              &position, nullptr),
                         WELKIN_OK);
        StarMeasurement measured = measure_star(
            frame, F3((float)position.direction[0], (float)position.direction[1], (float)position.direction[2]), 5e-4f);
        assert_near(compute_rgb_luminance(measured.lux) / convert_magnitude_to_lux(position.magnitude), 1, 0.05);
    }
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static double probe_luminance(const welkin_frame *frame, float3 direction) {
    float3 radiance;
    assert_int_equal(welkin_probe(frame, &direction.x, 1, 5e-4f, &radiance.x, nullptr), WELKIN_OK);
    return compute_rgb_luminance(radiance);
}

static void test_milky_way_has_true_position(void **) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, "stars.milky_way=1", nullptr);
    welkin_frame *frame = prepare_frame_at(scene, 0);
    const Star sagittarius = {18.1, -30, 0}, carina = {10.95, -61.2, 0}, coalsack = {12.8, -63.4, 0};
    const Star large_cloud = {5.39, -69.75, 0}, galactic_pole = {12.857, 27.13, 0};
    assert_between(probe_luminance(frame, get_direction(sagittarius)), 5e-4, 2e-3);
    assert_between(probe_luminance(frame, get_direction(large_cloud)), 2e-4, 2e-3);
    assert_true(probe_luminance(frame, get_direction(coalsack)) < 0.35 * probe_luminance(frame, get_direction(carina)));
    assert_true(probe_luminance(frame, get_direction(galactic_pole)) == 0);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_constellation_lines_are_drawn_only_when_enabled(void **) {
    const Star alnitak = {5.67931, -1.9428, 0};
    float3 on_a_line = normalize3(add3(get_direction(BETELGEUSE), get_direction(alnitak)));
    float3 between_lines = normalize3(add3(scale3(get_direction(BETELGEUSE), 1.7f), get_direction(MINTAKA)));
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, nullptr);
    welkin_frame *without_lines = prepare_frame_at(scene, 0);
    set_number(scene, "stars.constellations", 1);
    welkin_frame *with_lines = prepare_frame_at(scene, 0);
    assert_true(probe_luminance(with_lines, on_a_line) > probe_luminance(without_lines, on_a_line) + 1e-3);
    assert_true(probe_luminance(with_lines, between_lines) == probe_luminance(without_lines, between_lines));
    welkin_frame_destroy(without_lines);
    welkin_frame_destroy(with_lines);
    welkin_scene_destroy(scene);
}

/* Returns the relative mean (x) and peak-to-peak variation (y) of Sirius's illuminance over 1.5 s, at `lat_deg`. */
static float2 measure_sirius(double lat_deg) {
    welkin_scene *scene = make_scene(nullptr, CATALOGUE_ONLY, "+atmosphere", "atmosphere.airglow=0", nullptr);
    set_number(scene, "scene.lat", lat_deg);
    welkin_frame *frame = prepare_frame_at(scene, 0);
    double min_value = INFINITY, max_value = 0, mean = 0;
    for (int step = 0; step < 30; step++) {
        assert_int_equal(
            welkin_prepare(frame, scene, &(welkin_shot){.width = 16, .height = 16, .time_s = step / 20.0}, nullptr),
            WELKIN_OK);
        double lux =
            compute_rgb_luminance(measure_star(frame, compute_star_direction(SIRIUS, DATE_S, lat_deg, 0), 2e-3f).lux);
        min_value = fmin(min_value, lux);
        max_value = fmax(max_value, lux);
        mean += lux / 30;
    }
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
    return F2((float)(mean / convert_magnitude_to_lux(SIRIUS.magnitude)), (float)((max_value - min_value) / mean));
}

static void test_low_stars_are_dimmer_and_twinkle_more(void **) {
    float2 high = measure_sirius(-17), low = measure_sirius(65);
    assert_between(high.x, 0.7, 0.9);
    assert_between(low.x, 0.05, 0.4);
    assert_between(high.y, 0.02, 0.2);
    assert_between(low.y, 0.6, 1.6);
}

/* The moon occulted Aldebaran that evening, as seen from Greenwich. */
static void test_moon_occults_star(void **) {
    const Star aldebaran = {4.59867, 16.5092, 0.85};
    welkin_scene *scene =
        make_scene(nullptr, CATALOGUE_ONLY, "scene.date=2018-02-23T17:10Z", "scene.lat=51.48", "stars.halo=0", nullptr);
    float3 direction = compute_star_direction(aldebaran, 1519405800.0, 51.48, 0);
    welkin_frame *without_moon = prepare_frame_at(scene, 0);
    assert_true(probe_luminance(without_moon, direction) > 0.5);
    assert_int_equal(welkin_add_layer(scene, "moon", nullptr, nullptr), WELKIN_OK);
    welkin_frame *occulted = prepare_frame_at(scene, 0);
    set_number(scene, "stars.brightness", 1000);
    welkin_frame *brighter = prepare_frame_at(scene, 0);
    assert_true(probe_luminance(occulted, direction) == probe_luminance(brighter, direction));
    welkin_frame_destroy(without_moon);
    welkin_frame_destroy(occulted);
    welkin_frame_destroy(brighter);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_stars_have_catalogue_positions_and_magnitudes),
                                       cmocka_unit_test(test_sky_orientation_is_not_mirrored),
                                       cmocka_unit_test(test_star_is_two_pixels_wide_in_largest_bakes),
                                       cmocka_unit_test(test_cube_corner_adds_no_blur),
                                       cmocka_unit_test(test_panning_conserves_star_energy),
                                       cmocka_unit_test(test_energy_is_conserved_at_any_size),
                                       cmocka_unit_test(test_planets_match_ephemeris),
                                       cmocka_unit_test(test_milky_way_has_true_position),
                                       cmocka_unit_test(test_constellation_lines_are_drawn_only_when_enabled),
                                       cmocka_unit_test(test_low_stars_are_dimmer_and_twinkle_more),
                                       cmocka_unit_test(test_moon_occults_star)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
