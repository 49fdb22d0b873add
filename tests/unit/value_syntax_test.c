/* Colours, coordinates and units as users type them, both in a scene file and through welkin_set_text. */

#include "support/scenes.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct NumberCase {
    const char *key, *text;
    double expected;
} NumberCase;

typedef struct RejectionCase {
    const char *key, *text, *expected_message;
} RejectionCase;

/* Returns a scene with the section that `key` names, and with `text` given in its file or by welkin_set_text. */
static welkin_scene *create_scene_with_value(const char *key, const char *text, bool is_in_file) {
    char file[256];
    int section_length = (int)strcspn(key, ".");
    snprintf(file, sizeof file, "[%.*s]\n%s%s = %s ; a comment\n", section_length, key, is_in_file ? "" : "; ",
             key + section_length + 1, text);
    welkin_scene *scene = parse_scene(file);
    welkin_error error;
    if (!is_in_file && welkin_set_text(scene, key, text, &error) != WELKIN_OK) fail_msg("%s", error.message);
    return scene;
}

static void assert_value(const char *key, const char *text, double time_s, const double expected[3], double tolerance) {
    for (int is_in_file = 0; is_in_file < 2; is_in_file++) {
        welkin_scene *scene = create_scene_with_value(key, text, is_in_file);
        double actual[3] = {};
        assert_int_equal(welkin_get(scene, key, time_s, actual, nullptr), WELKIN_OK);
        for (int i = 0; i < 3; i++)
            if (!(fabs(actual[i] - expected[i]) <= tolerance))
                fail_msg("%s = %s gives %.17g; expected %.17g", key, text, actual[i], expected[i]);
        welkin_scene_destroy(scene);
    }
}

static void assert_numbers(const NumberCase *cases, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        assert_value(cases[i].key, cases[i].text, 0, (double[3]){cases[i].expected}, tolerance);
}

static void assert_rejections(const RejectionCase *cases, size_t count) {
    welkin_scene *scene = make_scene("cloudy-sky", nullptr);
    for (size_t i = 0; i < count; i++) {
        welkin_error error;
        welkin_status status = welkin_set_text(scene, cases[i].key, cases[i].text, &error);
        if (status == WELKIN_OK) fail_msg("%s = %s was accepted", cases[i].key, cases[i].text);
        assert_rejected(status, &error, cases[i].expected_message);
    }
    welkin_scene_destroy(scene);
}

static void test_color_notations(void **) {
    static const struct {
        const char *text;
        double expected_levels[3];
    } cases[] = {
        {"255 128 0", {255, 128, 0}},
        {"255, 128, 0", {255, 128, 0}},
        {"(255, 128, 0)", {255, 128, 0}},
        {"[1, 0.2, 0]", {255, 51, 0}},
        {"Color(1, 0.2, 0, 1)", {255, 51, 0}},
        {"1 1 1", {255, 255, 255}},
        {"0 0 1", {0, 0, 255}},
        {"1 1 8", {1, 1, 8}},
        {"100% 20% 0%", {255, 51, 0}},
        {"rgb(255,128,0)", {255, 128, 0}},
        {"RGB (2 3 4)", {2, 3, 4}},
        {"rgb(0, 0, 0)", {0, 0, 0}},
        {"rgba(255, 128, 0, 1)", {255, 128, 0}},
        {"rgb(100% 20% 0% / 100%)", {255, 51, 0}},
        {"hsl(30, 100%, 50%)", {255, 127.5, 0}},
        {"hsl(210deg 50% 40%)", {51, 102, 153}},
        {"hsl(-0.25turn 100 75)", {191.25, 127.5, 255}},
        {"orange", {255, 165, 0}},
        {"Sky Blue", {135, 206, 235}},
        {"0xFF8000", {255, 128, 0}},
        {"#ff8000ff", {255, 128, 0}},
        {"112233", {17, 34, 51}},
        {"“#ff8000”", {255, 128, 0}},
        {"255\u00a0128\u00a00", {255, 128, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double *levels = cases[i].expected_levels;
        double expected[3] = {levels[0] / 255, levels[1] / 255, levels[2] / 255};
        assert_value("scene.background", cases[i].text, 0, expected, 1e-15);
        char keyframes[128];
        snprintf(keyframes, sizeof keyframes, "0s: red smooth, 1s: %s hold,2s: %s", cases[i].text, cases[i].text);
        if (!strstr(cases[i].text, "“")) assert_value("scene.background", keyframes, 1.5, expected, 1e-15);
    }
}

static void test_invalid_colors_name_cause(void **) {
    static const RejectionCase cases[] = {
        {"sun.color", "255 0.5 0", "ambiguous"},
        {"sun.color", "1.5 1 0.5", "ambiguous"},
        {"sun.color", "2 1 1", "ambiguous"},
        {"sun.color", "rgb(1, 0.5, 0)", "ambiguous"},
        {"sun.color", "rgb(1, 1, 1)", "ambiguous"},
        {"sun.color", "hsl(0.1, 1, 0.5)", "ambiguous"},
        {"sun.color", "300 128 0", "outside 0 to 255"},
        {"sun.color", "-0.1 0 0", "outside 0 to 1"},
        {"sun.color", "#ff800080", "no alpha"},
        {"sun.color", "rgba(255, 0, 0, 0.5)", "no alpha"},
        {"sun.color", "0,5,0,1", "decimal points"},
        {"sun.color", "ornage", "did you mean orange?"},
        {"sun.color", "rgb(255, 0, 0", "rgb(255, 136, 0)"},
        {"sun.color", "lab(50 20 20)", "rgb(255, 136, 0)"},
    };
    assert_rejections(cases, COUNT_OF(cases));
}

static void test_coordinate_notations(void **) {
    static const NumberCase cases[] = {
        {"scene.lat", "48°51'N", 48.85},
        {"scene.lat", "48°51'36\"N", 48.86},
        {"scene.lat", "48° 51′ 36″ S", -48.86},
        {"scene.lat", "48º51’36”N", 48.86},
        {"scene.lat", "48°51'36''N", 48.86},
        {"scene.lat", "N 48° 51.6'", 48.86},
        {"scene.lat", "S48.86", -48.86},
        {"scene.lat", "48 51 36 N", 48.86},
        {"scene.lat", "48°51.6N", 48.86},
        {"scene.lat", "48 deg 51' 36.00\" north", 48.86},
        {"scene.lat", "-0°30'", -0.5},
        {"scene.lat", "33.9s", -33.9},
        {"scene.lat", "33.9 degrees", 33.9},
        {"scene.lat", "–33.9", -33.9},
        {"scene.lat", "0s: 10°30'S, 5s: 20N", -10.5},
        {"scene.lon", "W 000°07.5'", -0.125},
        {"scene.lon", "2°21′E", 2.35},
        {"scene.lon", "1e2E", 100},
        {"clouds.wind_from", "NW", 315},
        {"camera.yaw", "south", 180},
        {"camera.yaw", "ESE", 112.5},
    };
    assert_numbers(cases, COUNT_OF(cases), 0);
    static const RejectionCase rejections[] = {
        {"scene.lat", "48°61'N", "less than one of the unit before"},
        {"scene.lat", "48°60'N", "less than one"},
        {"scene.lat", "48.5°30'N", "only the last"},
        {"scene.lat", "48 2", "use a number"},
        {"scene.lat", "48.86/2.35", "use a number"},
        {"scene.lat", "48.86, 2.35", "one number"},
        {"scene.lat", "2°21'E", "N or S"},
        {"scene.lon", "48°51'N", "E or W"},
        {"scene.lat", "S -33", "not both"},
        {"scene.lat", "N 48 S", "scene.lat"},
        {"scene.lat", "48°-30'", "scene.lat"},
        {"scene.lat", "48:51", "a colon marks a keyframe"},
        {"scene.lon", "2:21E", "a colon marks a keyframe"},
        {"scene.lat", "48:51:24N", "a colon marks a keyframe"},
    };
    assert_rejections(rejections, COUNT_OF(rejections));
}

static void test_units_are_converted(void **) {
    static const NumberCase exact_cases[] = {
        {"atmosphere.height", "1.5 km", 1500},
        {"atmosphere.height", "1.1KM", 1100},
        {"atmosphere.height", "35000 ft", 10668},
        {"atmosphere.height", "5 ft 6 in", 1.6764},
        {"atmosphere.height", "1.5\u202fkm", 1500},
        {"atmosphere.haze_height", "1300 m", 1.3},
        {"scene.loop", "2 min", 120},
        {"scene.loop", "1.5h", 5400},
        {"scene.loop", "500ms", 0.5},
        {"scene.loop", "1min30s", 90},
        {"scene.loop", "1001/3000 s", 1001.0 / 3000},
        {"scene.time_lapse", "30 min/s", 1800},
        {"scene.time_lapse", "1 day / min", 1440},
        {"scene.time_lapse", "60x", 60},
        {"scene.exposure", "+1.5 EV", 1.5},
        {"clouds.coverage", "35%", 0.35},
        {"clouds.coverage", "3/8", 0.375},
        {"clouds.wind", "36 km/h", 10},
        {"clouds.wind", "100 mph", 44.704},
        {"clouds.density", "0.04 /m", 40},
        {"camera.yaw", "0.25 turns", 90},
        {"camera.fov", "30 arcmin", 0.5},
        {"plasma_sun.rotation_speed", "6 rpm", 0.1},
        {"plasma_sun.rotation_speed", "36°/s", 0.1},
        {"layered_sun.plane_rate", "2 Hz", 2},
        {"layered_sun.plane_rate", "30/min", 0.5},
        {"aurora.luminance", "5 nits", 5},
        {"aurora.luminance", "20 mcd/m²", 0.02},
    };
    assert_numbers(exact_cases, COUNT_OF(exact_cases), 0);
    static const NumberCase rounded_cases[] = {{"clouds.wind", "10 knots", 5.144444},
                                               {"camera.pitch", "1 rad", 57.295780}};
    assert_numbers(rounded_cases, COUNT_OF(rounded_cases), 1e-6);
    assert_value("atmosphere.height", "500ms: 0 m, 1 min: 1 km smooth, 1h: 2 km", 30.25, (double[3]){500}, 1e-9);
}

static void test_wrong_units_are_named(void **) {
    static const RejectionCase cases[] = {
        {"atmosphere.height", "5 s", "s measures a time, but the value is a length; use m, km"},
        {"clouds.wind", "10 km", "km measures a length, but the value is a speed"},
        {"scene.loop", "5m", "use s, ms, min or h"},
        {"camera.fov", "50mm", "the value is an angle"},
        {"camera.yaw", "50%", "% measures a ratio"},
        {"clouds.coverage", "1 km", "use no unit, or %"},
        {"atmosphere.height", "3 furlongs", "\"furlongs\" is not a known unit"},
        {"atmosphere.height", "100 km", "is 100000; use -500 to 60000 m"},
        {"atmosphere.height", "1,500 m", "no comma"},
        {"atmosphere.height", "1 500 m", "use a number"},
        {"atmosphere.height", "1e308 km", "atmosphere.height"},
        {"clouds.coverage", "0.5 1", "use a number"},
        {"clouds.coverage", "1/0", "use a number"},
    };
    assert_rejections(cases, COUNT_OF(cases));
}

/* Fails if a new parameter has a unit that the unit table lacks. */
static void test_every_parameter_accepts_its_own_unit(void **) {
    const welkin_section_kind *kind;
    for (int kind_index = 0; (kind = welkin_kind_at(kind_index)); kind_index++)
        for (const welkin_parameter *row = kind->parameters; row < kind->parameters + kind->parameter_count; row++) {
            if (row->type != WELKIN_NUMBER && row->type != WELKIN_RATE && row->type != WELKIN_WHOLE) continue;
            char key[128], text[64];
            snprintf(key, sizeof key, "%s.%s", kind->name, row->name);
            double value = nextafter(row->max, row->type == WELKIN_WHOLE ? row->max : 0);
            snprintf(text, sizeof text, "%.17g %s", value, row->unit);
            assert_value(key, text, 0, (double[3]){value}, 0);
        }
}

static void test_full_turn_of_any_periodic_angle_loops(void **) {
    static const char *const keys[] = {"clouds.wind_from", "night_sky.cloud_heading", "night_sky.galaxy_azimuth",
                                       "aurora.azimuth",   "scene.sun_azimuth",       "scene.lon",
                                       "camera.yaw"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        welkin_scene *scene =
            make_scene("cloudy-sky", "+night_sky", "+aurora", "night_sky.galaxy_brightness=1", nullptr);
        welkin_error error;
        assert_int_equal(welkin_set_text(scene, keys[i], "0s: -90, 2s: 90", nullptr), WELKIN_OK);
        assert_rejected(welkin_set_loop(scene, 2, &error), &error, keys[i]);
        assert_int_equal(welkin_set_text(scene, keys[i], "0s: -180, 2s: 180", nullptr), WELKIN_OK);
        assert_int_equal(welkin_set_loop(scene, 2, nullptr), WELKIN_OK);
        welkin_scene_destroy(scene);
    }
    welkin_scene *scene = make_scene("cloudy-sky", "clouds.wind_from=0s:0,2s:360", nullptr);
    assert_int_equal(welkin_set_loop(scene, 2, nullptr), WELKIN_OK);
    assert_between(measure_frame_difference(scene, 32, 16, 0, 2), 0, 0.01);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_color_notations),
        cmocka_unit_test(test_invalid_colors_name_cause),
        cmocka_unit_test(test_coordinate_notations),
        cmocka_unit_test(test_units_are_converted),
        cmocka_unit_test(test_wrong_units_are_named),
        cmocka_unit_test(test_every_parameter_accepts_its_own_unit),
        cmocka_unit_test(test_full_turn_of_any_periodic_angle_loops),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
