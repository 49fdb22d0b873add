/* Parsing of scene files as users save and type them. */
#include <locale.h>
#include <math.h>

#include "support/scenes.h"

#ifdef _WIN32
#define COMMA_LOCALE "German"
#else
#define COMMA_LOCALE "de_DE.UTF-8" /* CTest generates it */
#endif

static double parse_scene_value(const char *text, const char *key) {
    welkin_scene *scene = parse_scene(text);
    double number = get_value(scene, key, 0);
    welkin_scene_destroy(scene);
    return number;
}

static void assert_same_scene(const char *text, const char *canonical) {
    welkin_scene *scenes[] = {parse_scene(text), parse_scene(canonical)};
    char *formatted[] = {format_scene(scenes[0]), format_scene(scenes[1])};
    assert_string_equal(formatted[0], formatted[1]);
    for (int i = 0; i < 2; i++) {
        free(formatted[i]);
        welkin_scene_destroy(scenes[i]);
    }
}

static void assert_bytes_rejected(const char *text, size_t length, const char *expected_fragment) {
    welkin_scene *scene = nullptr;
    welkin_error error;
    assert_rejected(welkin_scene_parse(text, length, "a.ini", &scene, &error), &error, expected_fragment);
    assert_null(scene);
}

static void assert_text_rejected(const char *text, const char *expected_fragment) {
    assert_bytes_rejected(text, strlen(text), expected_fragment);
}

static void test_whitespace_and_case_are_ignored(void **) {
    static const char *const notations[] = {
        "\xef\xbb\xbf[camera]\nyaw = 12.5\npitch = 7\n[plasma_sun]\n",
        "[camera]\r\nyaw = 12.5\r\npitch = 7\r\n\r\n[plasma_sun]\r\n",
        "[camera]\ryaw = 12.5\rpitch = 7\r[plasma_sun]",
        "[CAMERA]\nYaw=12.5\nPITCH=7\n[Plasma-Sun]",
        "\n\n  [ camera ]\n\tyaw\t=\t12.5\t\n\tpitch = 7\n  [plasma_sun]",
        "[camera]\nyaw = \"12.5\"\npitch = '7' ; up\n[plasma_sun]",
        "# a\n[camera] ; b\nyaw = 12.5 # c: d\n; pitch = 9\npitch = 7 ; e = f\n[plasma_sun] # g",
        "[camera]\nyaw = +1.25e1 deg\n[plasma_sun]\n[camera]\npitch = 7.\xc2\xb0",
        "[camera]\nyaw\xc2\xa0=\xc2\xa0+12.5\n\xc2\xa0pitch = 7\n[plasma_sun]",
        "format = 1\n[camera]\nyaw = 12.5\npitch = 7\n[plasma_sun plasma_sun]",
    };
    const char *canonical = "[camera]\nyaw = 12.5\npitch = 7\n[plasma_sun]\n";
    assert_true(parse_scene_value(canonical, "camera.yaw") == 12.5);
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++) assert_same_scene(notations[i], canonical);
}

static void test_long_lines_are_not_truncated(void **) {
    static char text[30000];
    snprintf(text, sizeof text, "; %09000d\n[camera]\nyaw =%9000s%09000d ; far", 0, "", 25);
    assert_true(parse_scene_value(text, "camera.yaw") == 25);
}

static void test_color_notations(void **) {
    static const char *const notations[] = {"#FF3300", "#f30 # red", "ff3300", "\"#ff3300\"", "1, 0.2, 0", "1,.2,0"};
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++) {
        char text[80];
        snprintf(text, sizeof text, "[scene]\nbackground = %s", notations[i]);
        assert_same_scene(text, "[scene]\nbackground = 1 0.2 0");
    }
    assert_same_scene("[scene]\nbackground = 255 128 0", "[scene]\nbackground = #ff8000");
    assert_text_rejected("[scene]\nbackground = #ff880", "#ff8800");
    assert_text_rejected("[scene]\nbackground = 1 0.5", "three numbers");
}

static void test_location_and_date_notations(void **) {
    assert_true(parse_scene_value("[scene]\nlat = 33.9S", "scene.lat") == -33.9);
    assert_true(parse_scene_value("[scene]\nlat = 33.9\xc2\xb0 n", "scene.lat") == 33.9);
    assert_true(parse_scene_value("[scene]\nlat = \xe2\x88\x92"
                                  "33.9",
                                  "scene.lat") == -33.9);
    assert_true(parse_scene_value("[scene]\nlon = 151.2E", "scene.lon") == 151.2);
    assert_true(parse_scene_value("[scene]\nlon = 0.13 W", "scene.lon") == -0.13);
    assert_true(parse_scene_value("[scene]\ndate = 2001-09-09 03:46:40+02:00", "scene.date") == 1e9);
    assert_true(isnan(parse_scene_value("[scene]\ndate = None", "scene.date")));
    assert_text_rejected("[scene]\nlat = -33.9S", "not both");
    assert_text_rejected("[scene]\nlat = 33.9E", "-90 to 90");
}

static void test_keyframe_notations(void **) {
    const char *canonical = "[scene]\nbackground = -1s: #ff0000 smooth, 2.5s: 0 1 0 hold, 4s: #0000ff";
    assert_same_scene("[scene]\nbackground = ; sky\n  -1: #f00 Smooth ; red\n\n  2.5 s: 0, 1, 0, hold\n  4s:#00f",
                      canonical);
    assert_same_scene("[scene]\nbackground = \"-1:1,0,0 smooth,2.5:0,1,0 hold,4:0,0,1,\"", canonical);
    assert_text_rejected("[camera]\nyaw = 2s: 1, 1s: 2", "times must increase");
    assert_text_rejected("[camera]\nyaw = 0s: 1, 1s: 2 smooth", "after the value that it leaves");
    assert_text_rejected("[camera]\npitch = 0s: 1, 1s: 200", "camera.pitch is 200");
    assert_text_rejected("[camera]\nyaw = 0s: 1, 1km: 2", "in seconds");
    assert_text_rejected("[camera]\nyaw = 0:30: 1", "camera.yaw");
    assert_text_rejected("[camera]\nyaw = 5\n  6", "\"5 6\"");
    assert_text_rejected("[scene]\nview = 0s: dome, 1s: cube", "cannot change over time");
}

static void test_decimal_comma_is_rejected(void **) {
    assert_text_rejected("[camera]\nyaw = 1,5", "decimal point");
    assert_text_rejected("[camera]\nyaw = 0s: 1,5, 2s: 3", "decimal point");
    assert_text_rejected("[camera]\nyaw = 0,5s: 1, 2s: 3", "decimal point");
    assert_text_rejected("[camera]\nyaw = 0s: 1, 2,5s: 3", "decimal point");
    assert_text_rejected("[scene]\nbackground = 0,1 0,1 0,1", "decimal point");
    assert_text_rejected("[scene]\nbackground = 0,1 1", "decimal point");
}

static void test_errors_give_line_and_hint(void **) {
    assert_text_rejected("[camera]\r\nyaw = 1\r\n\r\nYAW = 2", "a.ini:4: camera.yaw is repeated from line 2");
    assert_text_rejected("[camera]\n\nyaw 1", "a.ini:3: cannot read \"yaw 1\"");
    assert_text_rejected("[camera", "a.ini:1: cannot read");
    assert_text_rejected("[camera] yaw = 1", "a.ini:1: cannot read");
    assert_text_rejected("yaw = 1", "in no section");
    assert_text_rejected("[camera]\npich = 1", "did you mean pitch?");
    assert_text_rejected("[camera]\nseed = 1", "it belongs to scene");
    assert_text_rejected("[plazma_sun]", "did you mean plasma_sun?");
    assert_text_rejected("[plasma_sun]\n[plasma_sun]", "its own name");
    assert_text_rejected("[camera]\nyaw =", "has no value");
    assert_text_rejected("[camera]\nyaw = nan", "use a number");
    assert_text_rejected("[camera]\nyaw = 1e999", "use a number");
    assert_text_rejected("[camera]\nyaw = none", "use a number");
    assert_text_rejected("[scene]\nseed = 1.5", "an integer");
    assert_text_rejected("[scene]\nview = fisheye", "dome");
    assert_text_rejected("[scene]\nformat = 3\nnovelty = 1", "upgrade");
    assert_bytes_rejected("\xff\xfe[\0c\0", 6, "UTF-16");
}

static void test_errors_state_limits(void **) {
    char *text = calloc(WELKIN_MAX_SCENE_BYTES + 1, 1);
    assert_bytes_rejected(text, WELKIN_MAX_SCENE_BYTES + 1, "16 MiB");
    int length = sprintf(text, "[camera]\nyaw =");
    for (int i = 0; i < WELKIN_MAX_KEYFRAMES; i++) length += sprintf(text + length, " %ds: 7,", i);
    assert_true(parse_scene_value(text, "camera.yaw") == 7);
    sprintf(text + length, " 9999s: 1");
    assert_text_rejected(text, "1025 keyframes; use 1 to 1024");
    length = 0;
    for (int i = 0; i <= WELKIN_MAX_LAYERS; i++) length += sprintf(text + length, "[plasma_sun s%d]\n", i);
    assert_text_rejected(text, "a.ini:17: a scene holds at most 16 layers");
    free(text);
}

static void test_parsing_and_formatting_are_locale_independent(void **) {
    if (!setlocale(LC_ALL, COMMA_LOCALE)) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    welkin_scene *scene = parse_scene("[camera]\nyaw = 12.5\n[scene]\ndate = 2025-01-02T03:04:05.25Z");
    char *text = format_scene(scene);
    assert_text_rejected("[camera]\npitch = 90.5", "is 90.5;");
    setlocale(LC_ALL, "C");
    assert_true(get_value(scene, "camera.yaw", 0) == 12.5);
    assert_non_null(strstr(text, "yaw = 12.5 "));
    assert_non_null(strstr(text, "03:04:05.25"));
    free(text);
    welkin_scene_destroy(scene);
}

static void test_every_preset_loads(void **) {
    assert_non_null(welkin_preset_at(0));
    for (int i = 0; welkin_preset_at(i); i++) welkin_scene_destroy(parse_scene(welkin_preset_at(i)->text));
    welkin_scene *scene = nullptr;
    welkin_error error;
    assert_rejected(welkin_scene_load("plasma-snu", &scene, &error), &error, "did you mean plasma-sun?");
    assert_int_equal(welkin_scene_load("Plasma_Sun", &scene, &error), WELKIN_OK);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_whitespace_and_case_are_ignored),
        cmocka_unit_test(test_long_lines_are_not_truncated),
        cmocka_unit_test(test_color_notations),
        cmocka_unit_test(test_location_and_date_notations),
        cmocka_unit_test(test_keyframe_notations),
        cmocka_unit_test(test_decimal_comma_is_rejected),
        cmocka_unit_test(test_errors_give_line_and_hint),
        cmocka_unit_test(test_errors_state_limits),
        cmocka_unit_test(test_parsing_and_formatting_are_locale_independent),
        cmocka_unit_test(test_every_preset_loads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
