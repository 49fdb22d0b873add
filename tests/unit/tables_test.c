/* Preparing a frame again rebuilds exactly the textures that depend on the change. */
#include <stdio.h>

#include "frame/frame.h"
#include "support/image.h"

static const welkin_shot SHOT = {.width = 48, .height = 27, .time_s = 2};

/* `expected` lists the rebuilt textures in build order, each name followed by a space. */
static void assert_rebuilt_textures(welkin_frame *frame, const welkin_scene *scene, const char *expected) {
    uint64_t version = frame->last_version;
    assert_int_equal(welkin_prepare(frame, scene, &SHOT, nullptr), WELKIN_OK);
    char names[256] = "";
    const LayerState *layer;
    for (const TextureState *texture; (texture = wk_get_next_texture(frame, version, &layer));
         version = texture->version)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s ", texture->desc->name);
    assert_string_equal(names, expected);
}

static void test_only_dependent_textures_are_rebuilt(void **) {
    welkin_scene *scene = make_scene("cloudy-sky", nullptr);
    welkin_frame *frame = prepare_test_frame(scene, SHOT);
    set_number(scene, "camera.yaw", 10);
    set_number(scene, "clouds.billow", 0.5);
    assert_rebuilt_textures(frame, scene, "");
    set_number(scene, "scene.sun_elevation", 40);
    assert_rebuilt_textures(frame, scene, "sky_view_lut ");
    set_number(scene, "atmosphere.haze", 0.2);
    assert_rebuilt_textures(frame, scene, "multiple_scattering_lut sky_view_lut ");
    set_number(scene, "clouds.seed", 9);
    assert_rebuilt_textures(frame, scene, "cloud_weather_noise cloud_coverage_bias cloud_weather_map ");
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_reused_frame_matches_new_frame(void **) {
    static uint8_t reused[48 * 27 * 4], fresh[sizeof reused];
    welkin_frame *frame = welkin_frame_create();
    const welkin_preset *preset;
    for (int i = 0; (preset = welkin_preset_at(i)); i++) {
        welkin_scene *scene = make_scene(preset->name, nullptr);
        welkin_image image = {.pixels = reused, .width = SHOT.width, .height = SHOT.height};
        assert_int_equal(
            welkin_prepare(frame, scene, &(welkin_shot){.width = 640, .height = 64, .time_s = 90}, nullptr), WELKIN_OK);
        assert_int_equal(welkin_prepare(frame, scene, &SHOT, nullptr), WELKIN_OK);
        assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
        image.pixels = fresh;
        assert_int_equal(welkin_render(scene, SHOT.time_s, &image, nullptr), WELKIN_OK);
        assert_memory_equal(reused, fresh, sizeof reused);
        welkin_scene_destroy(scene);
    }
    welkin_frame_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_dependent_textures_are_rebuilt),
        cmocka_unit_test(test_reused_frame_matches_new_frame),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
