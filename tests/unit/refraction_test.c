/* Compares refraction, and the sun's colour and illuminance, with a ray trace from sea level to 60 km. */
#include <welkin/almanac.h>

#include "support/ray_trace.h"
#include "support/sky.h"

#include "shading/intrinsics/cpu.h"
#include "shading/refraction.h"

static const double ALTITUDES_KM[] = {0.002, 0.2, 2, 5, 11, 20, 35, 60};
enum { ALTITUDE_COUNT = sizeof ALTITUDES_KM / sizeof *ALTITUDES_KM };
#define ARCMINUTE (RADIANS / 60)
#define SUN_RADIUS_DEG 0.2690 /* on the default date */

static welkin_scene *make_altitude_scene(double altitude_km, double sun_elevation_deg) {
    welkin_scene *scene = make_scene(nullptr, "+atmosphere", "+sun", "scene.sun_azimuth=0", "atmosphere.high_haze=0",
                                     "atmosphere.haze=0.02", nullptr);
    set_number(scene, "atmosphere.height", 1000 * altitude_km);
    set_number(scene, "scene.sun_elevation", sun_elevation_deg);
    return scene;
}

static void test_refraction_matches_trace_and_inverts(void **) {
    double max_error_rad = 0;
    for (int i = 0; i < ALTITUDE_COUNT; i++) {
        double horizon_rad = compute_horizon_rad(ALTITUDES_KM[i]);
        Refraction refraction = make_refraction(1, 1, (float)TRACE_RADIUS_KM, (float)ALTITUDES_KM[i]);
        assert_near(asinf(refraction.horizon_sine), horizon_rad, 0.3 * ARCMINUTE);
        const double elevations_rad[] = {0.999 * horizon_rad, 0.95 * horizon_rad, 0.7 * horizon_rad, 0, 0.03, 0.2, 1.2};
        for (size_t k = 0; k < sizeof elevations_rad / sizeof *elevations_rad; k++) {
            float3 apparent = make_direction(1, (float)elevations_rad[k]);
            float3 geometric = apply_lift(apparent, -compute_apparent_lift(refraction, apparent.y));
            double error_rad =
                fabs(get_elevation(geometric) - trace_ray(ALTITUDES_KM[i], elevations_rad[k]).geometric_rad);
            assert_between(error_rad / ARCMINUTE, 0, k > 4 ? 0.1 : ALTITUDES_KM[i] < 1 ? 0.3 : 2.4);
            assert_between(length3(sub3(refract_direction(refraction, geometric), apparent)) / ARCMINUTE, 0, 0.05);
            max_error_rad = fmax(max_error_rad, error_rad);
        }
    }
    print_message("largest error in refraction: %.2f arcminutes\n", max_error_rad / ARCMINUTE);
}

/* Saemundsson's formula is for air 2% denser, and fits observed refraction, which is slightly stronger on the horizon.
 */
static void test_sea_level_refraction_matches_saemundsson(void **) {
    const double elevations_deg[] = {-0.5, 0, 0.5, 2, 10, 45, 80};
    for (size_t i = 0; i < sizeof elevations_deg / sizeof *elevations_deg; i++) {
        double geometric = elevations_deg[i],
               refraction_deg = 1.02 / 60 / tan((geometric + 10.3 / (geometric + 5.11)) * RADIANS);
        float3 apparent =
            refract_direction(make_refraction(1, 1, 6371, 0), make_direction(1, (float)(geometric * RADIANS)));
        assert_near(get_elevation(apparent) / RADIANS, geometric + refraction_deg, 0.045 * refraction_deg + 2.0 / 3600);
    }
}

static double get_sun_illuminance(double altitude_km, double sun_elevation_deg) {
    welkin_scene *scene = make_altitude_scene(altitude_km, sun_elevation_deg);
    double illuminance_lx = query_light(scene).sun.illuminance_lx;
    welkin_scene_destroy(scene);
    return illuminance_lx;
}

static void test_sunset_elevation_matches_trace(void **) {
    for (int i = 0; i < ALTITUDE_COUNT; i++) {
        double set_deg =
            trace_ray(ALTITUDES_KM[i], compute_horizon_rad(ALTITUDES_KM[i])).geometric_rad / RADIANS - SUN_RADIUS_DEG;
        if (ALTITUDES_KM[i] == 5) assert_near(set_deg, -3.29, 0.005);
        assert_true(get_sun_illuminance(ALTITUDES_KM[i], set_deg + 0.015) > 0);
        assert_true(get_sun_illuminance(ALTITUDES_KM[i], set_deg - 0.015) == 0);
    }
}

/* The extent of the disc along one line through its centre, in degrees. */
static double measure_chord_deg(const welkin_frame *frame, double elevation_deg, bool is_vertical) {
    const double step_deg = 0.002;
    double chord_deg = 0, sky = compute_luminance(probe_direction(frame, 0.5, elevation_deg));
    for (int i = -200; i <= 200; i++) {
        Rgb color =
            probe_direction(frame, is_vertical ? 0 : i * step_deg, elevation_deg + (is_vertical ? i * step_deg : 0));
        if (compute_luminance(color) > 8 * sky) chord_deg += step_deg;
    }
    return chord_deg;
}

static void test_setting_disc_has_traced_aspect(void **) {
    for (int i = 0; i < ALTITUDE_COUNT; i++) {
        /* The lower limb is just above the horizon. Solve for the upper limb by fixed-point iteration. */
        double low_rad = compute_horizon_rad(ALTITUDES_KM[i]) + 2 * ARCMINUTE, aspect = 0.7;
        double low_geometric_rad = trace_ray(ALTITUDES_KM[i], low_rad).geometric_rad,
               diameter_rad = 2 * SUN_RADIUS_DEG * RADIANS;
        for (int k = 0; k < 4; k++)
            aspect *= diameter_rad /
                      (trace_ray(ALTITUDES_KM[i], low_rad + aspect * diameter_rad).geometric_rad - low_geometric_rad);
        welkin_scene *scene = make_altitude_scene(ALTITUDES_KM[i], low_geometric_rad / RADIANS + SUN_RADIUS_DEG);
        welkin_frame *frame = prepare_query_frame(scene);
        double centre_deg = low_rad / RADIANS + aspect * SUN_RADIUS_DEG;
        double actual = measure_chord_deg(frame, centre_deg, true) / measure_chord_deg(frame, centre_deg, false);
        print_message("%6.3f km: aspect %.3f, traced %.3f\n", ALTITUDES_KM[i], actual, aspect);
        assert_near(actual, aspect, 0.02);
        welkin_frame_destroy(frame);
        welkin_scene_destroy(scene);
    }
}

/* Errors are in optical depth, divided by that depth plus 0.2: the library's Rayleigh density is one exponential,
   and the standard atmosphere's is not. */
static void test_sun_color_matches_trace(void **) {
    double max_error = 0;
    for (int i = 0; i < ALTITUDE_COUNT; i++) {
        double horizon_rad = compute_horizon_rad(ALTITUDES_KM[i]);
        const double elevations_rad[] = {horizon_rad + 0.005, horizon_rad + 0.012, horizon_rad + 0.03, 0.06, 0.15, 0.7};
        for (size_t k = 0; k < sizeof elevations_rad / sizeof *elevations_rad; k++) {
            TracedRay ray = trace_ray(ALTITUDES_KM[i], elevations_rad[k]);
            double flattening = 1e-3 / (trace_ray(ALTITUDES_KM[i], elevations_rad[k] + 5e-4).geometric_rad -
                                        trace_ray(ALTITUDES_KM[i], elevations_rad[k] - 5e-4).geometric_rad);
            double depths[WAVELENGTH_COUNT];
            compute_traced_depths(ray, 0.02, depths);
            float3 expected = convert_spectrum_to_rgb(exp4(F4(-depths[0], -depths[1], -depths[2], -depths[3])));
            welkin_scene *scene = make_altitude_scene(ALTITUDES_KM[i], ray.geometric_rad / RADIANS);
            welkin_light light = query_light(scene);
            const double expected_rgb[3] = {expected.x, expected.y, expected.z},
                         channel_depths[3] = {depths[0], depths[2], depths[3]};
            const double sunlight_lx = 133200 / pow(0.99103, 2); /* on the default date */
            for (int c = 0; c < 3; c++) {
                double actual = light.sun.color[c] * light.sun.energy * light.white_luminance_cd_m2 * 180 * RADIANS;
                if (expected_rgb[c] < 0.03 * expected.x) {
                    assert_between(light.sun.color[c], 0, 0.06); /* near or past the gamut's edge */
                    continue;
                }
                double error =
                    fabs(log(actual / (sunlight_lx * flattening * expected_rgb[c]))) / (channel_depths[c] + 0.2);
                assert_between(error, 0, ALTITUDES_KM[i] < 12 ? 0.15 : 0.25);
                max_error = fmax(max_error, error);
            }
            welkin_scene_destroy(scene);
        }
    }
    print_message("largest error in optical depth: %.1f%%\n", 100 * max_error);
}

static void test_sun_below_horizontal_is_red_from_20_km(void **) {
    welkin_scene *scene = make_scene("clear-sky", "atmosphere.height=20000", "scene.sun_elevation=-4.2", nullptr);
    welkin_beam sun = query_light(scene).sun;
    assert_true(sun.color[0] == 1 && sun.color[1] < 0.7 && sun.color[2] < 0.3);
    welkin_scene_destroy(scene);
}

/* Astronomy Engine gives 05:36:21. It takes the dip from a constant lapse rate, not from a ray trace. */
static void test_sunrise_is_earlier_at_altitude(void **) {
    welkin_observer observer = {.lat_deg = 46.95, .lon_deg = 7.47, .height_m = 4000};
    assert_int_equal(welkin_parse_date("2018-03-12T00:00Z", &observer.unix_s, nullptr), WELKIN_OK);
    welkin_rise_set times;
    assert_int_equal(welkin_find_rise_set(&observer, WELKIN_SUN, &times, nullptr), WELKIN_OK);
    assert_near(times.rise_unix_s - observer.unix_s, 5 * 3600 + 36 * 60 + 21, 15);

    observer.unix_s = times.rise_unix_s + 120;
    welkin_position sun;
    assert_int_equal(welkin_find_position(&observer, WELKIN_SUN, &sun, nullptr), WELKIN_OK);
    assert_near(trace_ray(4, sun.apparent_elevation_deg * RADIANS).geometric_rad / RADIANS, sun.elevation_deg, 0.01);
    observer.height_m = 60001;
    assert_int_equal(welkin_find_position(&observer, WELKIN_SUN, &sun, nullptr), WELKIN_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_refraction_matches_trace_and_inverts),
        cmocka_unit_test(test_sea_level_refraction_matches_saemundsson),
        cmocka_unit_test(test_sunset_elevation_matches_trace),
        cmocka_unit_test(test_setting_disc_has_traced_aspect),
        cmocka_unit_test(test_sun_color_matches_trace),
        cmocka_unit_test(test_sun_below_horizontal_is_red_from_20_km),
        cmocka_unit_test(test_sunrise_is_earlier_at_altitude),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
