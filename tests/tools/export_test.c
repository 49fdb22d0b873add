/* Code shared by the exporters: escaping, half floats, the ephemeris table and locale independence. */
#include <locale.h>
#include <math.h>
#include <unistd.h>

#include "export/ephemeris_table.h"
#include "export/export.h"
#include "export/texture_data.h"
#include "support/scenes.h"

static void assert_template_output(const char *template, const char *text, const char *expected) {
    char actual[256] = "";
    FILE *out = fmemopen(actual, sizeof actual, "w");
    wk_render_template(out, template, (const TemplateVariable[]){{.name = "x", .text = text}, {0}});
    fclose(out);
    assert_string_equal(actual, expected);
}

static void test_template_values_are_escaped(void **) {
    assert_template_output("/* {{x|comment}} */", "a*/b/*c//\nd\\", "/* a__b__c__ d_ */");
    assert_template_output("\"{{x|string}}\"", "\"</script>\\\n\t", "\"\\\"\\u003c/script>\\\\\\n\\u0009\"");
    assert_template_output("<b>{{x|html}}</b>", "<i a='&\">", "<b>&#60;i a=&#39;&#38;&#34;&#62;</b>");
    assert_template_output("{{x}}{{y}} {{{x}}} /*{{x}}*/\n#{{x}}", "{{x}}", "{{x}}{{y}} {{{x}}} {{x}}\n{{x}}");
}

static void test_titles_are_valid_utf8(void **) {
    char title[8];
    wk_copy_utf8(title, sizeof title, "\xe9t\xc3\xa9\xc0\xaf", 6);
    assert_string_equal(title, "?t\xc3\xa9??");
    wk_copy_utf8(title, sizeof title, "abcde\xe6\x97\xa5", 8);
    assert_string_equal(title, "abcde");
    wk_copy_utf8(title, sizeof title, "a\xe2\x80\xa8", 4);
    assert_string_equal(title, "a???");
}

static void test_half_and_base64_encodings_match_standards(void **) {
    const float floats[] = {0.0f, 1.0f, -2.0f, 0.333333f, 1e9f, 0x1p-24f, 0x1p-14f, 1.9999f};
    const uint16_t expected_halves[] = {0, 0x3c00, 0xc000, 0x3555, 0x7bff, 0x0001, 0x0400, 0x4000};
    char bytes[64] = "";
    FILE *out = fmemopen(bytes, sizeof bytes, "w");
    wk_put_half_floats(out, floats, sizeof floats / sizeof *floats);
    for (size_t length = 4; length <= 6; length++) wk_put_base64(out, "foobar", length);
    fclose(out);
    assert_memory_equal(bytes, expected_halves, sizeof expected_halves);
    assert_string_equal(bytes + sizeof expected_halves, "Zm9vYg==Zm9vYmE=Zm9vYmFy");
}

/* Noon in Sydney on the winter solstice, from Astronomy Engine: elevation 32.685 degrees, slightly west of north. */
static void test_ephemeris_uses_local_time(void **) {
    welkin_scene *scene = parse_scene("[scene]\ndate = 2025-06-21T07:30+10:00\nlat = -33.87\nlon = 151.21\n"
                                      "sun_elevation = 80\n[atmosphere]\n[sun]");
    EphemerisTable *ephemeris;
    assert_int_equal(wk_ephemeris_table_create(scene, 2, &ephemeris, nullptr), WELKIN_OK);
    assert_true(ephemeris->period == 48 && ephemeris->time_mapping[0][1] == 7.5);
    const float *sun = ephemeris->rows + (ptrdiff_t)(EPHEMERIS_MARGIN + 12) * EPHEMERIS_ROW_FLOATS;
    assert_float_equal(asinf(sun[1]) / DEGREE, 32.685f, 0.01f);
    wk_ephemeris_table_destroy(ephemeris);
    welkin_scene_destroy(scene);
}

/* The table's rows continue past the latest accepted date, but frames after that date are rejected. */
static void test_ephemeris_extends_past_latest_date(void **) {
    welkin_scene *scene = make_scene("clear-sky", "scene.date=2999-12-31T12:00Z", "scene.lat=0", nullptr);
    EphemerisTable *ephemeris;
    assert_int_equal(wk_ephemeris_table_create(scene, 30, &ephemeris, nullptr), WELKIN_OK);
    /* At noon on the equator, ten days after the solstice, the sun is 23 degrees from the zenith. */
    CelestialState next_noon;
    memcpy(&next_noon, ephemeris->rows + (ptrdiff_t)(EPHEMERIS_MARGIN + 36) * EPHEMERIS_ROW_FLOATS, sizeof next_noon);
    assert_near(next_noon.sun.y, 0.92, 0.005);
    wk_ephemeris_table_destroy(ephemeris);
    welkin_error error;
    welkin_frame *frame = welkin_frame_create();
    set_number(scene, "scene.time_lapse", 3600);
    assert_int_equal(welkin_prepare(frame, scene, &(welkin_shot){8, 8, .time_s = 11.9}, &error), WELKIN_OK);
    assert_rejected(welkin_prepare(frame, scene, &(welkin_shot){8, 8, .time_s = 12.1}, &error), &error, "year 2999");
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* Reads the manifest, which holds every file's checksum, and empties `directory`. */
static void consume_manifest(const char *directory, char *manifest, size_t capacity) {
    char path[512], name[256];
    snprintf(path, sizeof path, "%s/.welkin-export", directory);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Stream): a failed assertion does not return */
    manifest[fread(manifest, 1, capacity - 1, file)] = '\0';
    fclose(file);
    unlink(path);
    for (const char *line = strchr(manifest, '\n'); sscanf(line, "%*s %*s %*s %255s", name) == 1;
         line = strchr(line + 1, '\n')) {
        snprintf(path, sizeof path, "%s/%s", directory, name);
        assert_int_equal(unlink(path), 0);
    }
}

static void test_output_is_locale_independent(void **) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    char directory[] = "/tmp/welkin-export-XXXXXX", manifests[2][4096];
    assert_non_null(mkdtemp(directory));
    for (int i = 0; welkin_export_target_at(i); i++) {
        welkin_export_options options = {.target = welkin_export_target_at(i)->name, .days = 1};
        welkin_scene *scene = parse_scene(strcmp(options.target, "shadertoy") == 0
                                              ? "[plasma_sun]\nsun_radius = 0s: 0.25, 2.5s: 0.125"
                                              : "[scene]\nlat = 12.5\n[atmosphere]\n[sun]\nsize = 0s: 1.5, 2.5s: 2.25");
        for (int run = 0; run < 2; run++) {
            setlocale(LC_ALL, run ? "C" : "de_DE.UTF-8");
            assert_int_equal(welkin_export(scene, &options, directory, nullptr), WELKIN_OK);
            consume_manifest(directory, manifests[run], sizeof manifests[run]);
        }
        assert_string_equal(manifests[0], manifests[1]);
        welkin_scene_destroy(scene);
    }
    assert_int_equal(rmdir(directory), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_template_values_are_escaped),
        cmocka_unit_test(test_titles_are_valid_utf8),
        cmocka_unit_test(test_half_and_base64_encodings_match_standards),
        cmocka_unit_test(test_ephemeris_uses_local_time),
        cmocka_unit_test(test_ephemeris_extends_past_latest_date),
        cmocka_unit_test(test_output_is_locale_independent),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
