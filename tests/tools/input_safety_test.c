/* The C API protects inputs and private files as the command line does. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <welkin/bake.h>
#include <welkin/export.h>

#include "support/image.h"
#include "support/scenes.h"

#define KEY "night_sky.cloud_noise"
#define TEXTURE_DIRECTORY SOURCE_DIR "/tests/fixtures/0.1.0/art"

static const unsigned char texels[] = {0, 80, 160, 240};
static const welkin_bake_job small_job = {.path = "a.png", .width = 8};

static welkin_scene *parse_scene_file(const char *text, const char *path) {
    welkin_scene *scene;
    assert_int_equal(welkin_scene_parse(text, strlen(text), path, &scene, nullptr), WELKIN_OK);
    return scene;
}

static void remove_web_export(void) {
    const char *const paths[] = {"out/index.html", "out/scene.ini", "out/night_sky_texture.png", "out/.welkin-export",
                                 "out"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) assert_int_equal(remove(paths[i]), 0);
}

static void test_export_needs_texture_root_for_parsed_path(void **) {
    welkin_scene *loaded = parse_scene_file("[night_sky]\ncloud_noise = \"" TEXTURE_DIRECTORY "/noise.png\"", nullptr),
                 *scene;
    assert_int_equal(welkin_load_textures(loaded, nullptr), WELKIN_OK);
    assert_int_equal(welkin_scene_copy(loaded, &scene, nullptr), WELKIN_OK);
    welkin_scene_destroy(loaded);
    welkin_error error;
    welkin_export_options options = {.target = "web"};
    assert_rejected(welkin_export(scene, &options, "out", &error), &error, "--texture-root");
    assert_int_not_equal(access("out", F_OK), 0);
    options.texture_root = TEXTURE_DIRECTORY;
    assert_int_equal(welkin_export(scene, &options, "out", nullptr), WELKIN_OK);
    remove_web_export();

    options.texture_root = nullptr;
    assert_int_equal(welkin_set_text(scene, KEY, TEXTURE_DIRECTORY "/noise.png", nullptr), WELKIN_OK);
    assert_int_equal(welkin_load_textures(scene, nullptr), WELKIN_OK);
    assert_int_equal(welkin_export(scene, &options, "out", nullptr), WELKIN_OK);
    remove_web_export();
    welkin_scene_destroy(scene);
}

static void test_bake_never_overwrites_its_texture(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr);
    assert_int_equal(welkin_bake(scene, &small_job, nullptr), WELKIN_OK);
    assert_int_equal(welkin_set_text(scene, KEY, "a.png", nullptr), WELKIN_OK);
    welkin_error error;
    assert_int_equal(welkin_load_textures(scene, nullptr), WELKIN_OK);
    assert_rejected(welkin_bake(scene, &small_job, &error), &error, "is an input");
    assert_int_equal(welkin_set_texture(scene, KEY, texels, 2, 2, nullptr), WELKIN_OK);
    assert_rejected(welkin_bake(scene, &small_job, &error), &error, "is an input");
    assert_int_equal(remove("a.png"), 0);
    welkin_scene_destroy(scene);
}

static void test_image_records_texture_that_has_no_path(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr), *recovered;
    assert_int_equal(welkin_set_texture(scene, KEY, texels, 2, 2, nullptr), WELKIN_OK);
    assert_int_equal(welkin_bake(scene, &small_job, nullptr), WELKIN_OK);
    assert_int_equal(welkin_scene_recover("a.png", &recovered, nullptr), WELKIN_OK);
    welkin_error error;
    assert_rejected(welkin_load_textures(recovered, &error), &error, "cannot find night_sky_texture.png");
    assert_int_equal(welkin_set_texture(recovered, KEY, texels, 2, 2, nullptr), WELKIN_OK);
    assert_int_equal(welkin_bake(recovered, &small_job, nullptr), WELKIN_OK);
    assert_int_equal(remove("a.png"), 0);
    welkin_scene_destroy(recovered);
    welkin_scene_destroy(scene);
}

static void test_written_scene_omits_its_directory(void **) {
    welkin_scene *scene = parse_scene_file("[night_sky]\ncloud_noise = noise.png", TEXTURE_DIRECTORY "/s.ini");
    assert_int_equal(welkin_load_textures(scene, nullptr), WELKIN_OK);
    char *text = format_scene(scene);
    assert_non_null(strstr(text, "cloud_noise = \"noise.png\" "));
    assert_null(strstr(text, "fixtures"));
    free(text);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_export_needs_texture_root_for_parsed_path),
        cmocka_unit_test(test_bake_never_overwrites_its_texture),
        cmocka_unit_test(test_image_records_texture_that_has_no_path),
        cmocka_unit_test(test_written_scene_omits_its_directory),
    };
    char directory[] = "/tmp/welkin-test-XXXXXX";
    if (!mkdtemp(directory) || chdir(directory) != 0) return EXIT_FAILURE;
    int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    return rmdir(directory) == 0 ? failure_count : EXIT_FAILURE;
}
