/* Every public function rejects a null argument with a message that names it. */
#include <welkin/almanac.h>
#include <welkin/bake.h>
#include <welkin/export.h>
#include <welkin/gpu.h>
#include <welkin/light.h>

#include "support/scenes.h"

#define assert_rejects(argument, function, ...) \
    assert_rejected(function(__VA_ARGS__, &error), &error, " " argument " is NULL")

static void test_scene_calls(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr), *result;
    welkin_error error;
    double value[3];
    const unsigned char texel = 0;
    assert_rejects("preset_or_path", welkin_scene_load, nullptr, &result);
    assert_rejects("scene", welkin_scene_load, "sunset", nullptr);
    assert_rejects("text", welkin_scene_parse, nullptr, 5, "a.ini", &result);
    assert_rejects("scene", welkin_scene_parse, "[sun]", 5, "a.ini", nullptr);
    assert_rejects("original", welkin_scene_copy, nullptr, &result);
    assert_rejects("copy", welkin_scene_copy, scene, nullptr);
    assert_rejects("scene", welkin_add_layer, nullptr, "sun", nullptr);
    assert_rejects("kind", welkin_add_layer, scene, nullptr, nullptr);
    assert_rejects("scene", welkin_remove_layer, nullptr, "sun");
    assert_rejects("name", welkin_remove_layer, scene, nullptr);
    assert_rejects("scene", welkin_set, nullptr, "camera.yaw", 0);
    assert_rejects("key", welkin_set, scene, nullptr, 0);
    assert_rejects("scene", welkin_set_color, nullptr, "scene.background", 0, 0, 0);
    assert_rejects("key", welkin_set_color, scene, nullptr, 0, 0, 0);
    assert_rejects("scene", welkin_set_text, nullptr, "camera.yaw", "0");
    assert_rejects("key", welkin_set_text, scene, nullptr, "0");
    assert_rejects("text", welkin_set_text, scene, "camera.yaw", nullptr);
    assert_rejects("scene", welkin_set_keyframes, nullptr, "camera.yaw", &(welkin_keyframe){0}, 1);
    assert_rejects("keyframes", welkin_set_keyframes, scene, "camera.yaw", nullptr, 1);
    assert_rejects("scene", welkin_set_texture, nullptr, "night_sky.cloud_noise", &texel, 1, 1);
    assert_rejects("key", welkin_set_texture, scene, nullptr, &texel, 1, 1);
    assert_rejects("scene", welkin_get, nullptr, "camera.yaw", 0, value);
    assert_rejects("key", welkin_get, scene, nullptr, 0, value);
    assert_rejects("value", welkin_get, scene, "camera.yaw", 0, nullptr);
    assert_rejects("scene", welkin_set_loop, nullptr, 1);
    assert_int_equal(welkin_scene_write(nullptr, nullptr, 0), 0);
    assert_null(welkin_section_at(nullptr, 0, nullptr));
    assert_int_equal(welkin_scene_view(nullptr), WELKIN_VIEW_AUTO);
    welkin_scene_destroy(scene);
}

static void test_render_and_query_calls(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr);
    welkin_shot shot = {.width = 1, .height = 1};
    welkin_frame *frame = prepare_test_frame(scene, shot);
    welkin_error error;
    float values[4] = {0, 1, 0};
    welkin_image image = {values, .width = 1, .height = 1};
    assert_rejects("scene", welkin_render, nullptr, 0, &image);
    assert_rejects("image", welkin_render, scene, 0, nullptr);
    assert_rejects("frame", welkin_draw, nullptr, &image);
    assert_rejects("image", welkin_draw, frame, nullptr);
    assert_rejects("frame", welkin_frame_light, nullptr, &(welkin_light){0});
    assert_rejects("light", welkin_frame_light, frame, nullptr);
    assert_rejects("frame", welkin_probe, nullptr, values, 1, 0.1f, values);
    assert_rejects("directions", welkin_probe, frame, nullptr, 1, 0.1f, values);
    assert_rejects("rgb_cd_m2", welkin_probe, frame, values, 1, 0.1f, nullptr);
    assert_rejects("frame", welkin_prepare, nullptr, scene, &shot);
    assert_rejects("scene", welkin_prepare, frame, nullptr, &shot);
    assert_rejects("shot", welkin_prepare, frame, scene, nullptr);
    assert_true(isnan(welkin_white_luminance(nullptr)));
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_almanac_calls(void **) {
    welkin_observer observer = {};
    welkin_error error;
    assert_rejects("text", welkin_parse_date, nullptr, &observer.unix_s);
    assert_rejects("unix_s", welkin_parse_date, "2027-03-20T17:30Z", nullptr);
    assert_rejects("observer", welkin_find_position, nullptr, WELKIN_SUN, &(welkin_position){0});
    assert_rejects("position", welkin_find_position, &observer, WELKIN_SUN, nullptr);
    assert_rejects("observer", welkin_find_moon_face, nullptr, &(welkin_moon_face){0});
    assert_rejects("face", welkin_find_moon_face, &observer, nullptr);
    assert_rejects("observer", welkin_find_rise_set, nullptr, WELKIN_SUN, &(welkin_rise_set){0});
    assert_rejects("times", welkin_find_rise_set, &observer, WELKIN_SUN, nullptr);
}

static void test_tool_calls(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr), *result;
    welkin_export_options options = {.target = "glsl"};
    welkin_error error;
    assert_rejects("scene", welkin_bake, nullptr, &(welkin_bake_job){.path = "unused.png"});
    assert_rejects("job", welkin_bake, scene, nullptr);
    assert_int_equal(welkin_bake(scene, &(welkin_bake_job){0}, nullptr), WELKIN_BAD_INPUT);
    assert_rejects("scene", welkin_load_textures, nullptr);
    assert_rejects("path", welkin_scene_recover, nullptr, &result);
    assert_rejects("scene", welkin_scene_recover, "unused.png", nullptr);
    assert_rejects("scene", welkin_export, nullptr, &options, "unused");
    assert_rejects("options", welkin_export, scene, nullptr, "unused");
    assert_rejects("output_directory", welkin_export, scene, &options, nullptr);
    assert_rejects("path", welkin_export_recover, nullptr, &result);
    assert_rejects("scene", welkin_export_recover, "unused", nullptr);
    assert_rejects("gpu", welkin_gpu_open, 1, nullptr);
    assert_rejects("gpu", welkin_gpu_prepare, nullptr, scene, &(welkin_shot){0});
    assert_rejects("gpu", welkin_gpu_draw, nullptr, &(welkin_image){0});
    assert_false(welkin_carries_scene(nullptr) || welkin_is_export(nullptr) || welkin_gpu_name(nullptr));
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_scene_calls),
        cmocka_unit_test(test_render_and_query_calls),
        cmocka_unit_test(test_almanac_calls),
        cmocka_unit_test(test_tool_calls),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
