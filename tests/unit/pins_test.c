/* A pinned sun or moon under scene.time_lapse. */
#include "support/scenes.h"
#include "support/sky.h"

static welkin_light get_light_at(const welkin_scene *scene, double time_s) {
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 16, .height = 16, .time_s = time_s});
    welkin_light light;
    assert_int_equal(welkin_frame_light(frame, &light, nullptr), WELKIN_OK);
    welkin_frame_destroy(frame);
    return light;
}

/* On the equator, elevation changes by 15 degrees per hour: it falls due west and rises due east. */
static void test_pins_rotate_with_sky(void **) {
    welkin_scene *scene =
        make_scene(nullptr, "+sun", "+moon", "scene.lat=0", "scene.sun_azimuth=270", "scene.sun_elevation=40",
                   "moon.azimuth=90", "moon.elevation=5", "scene.time_lapse=1800", nullptr);
    for (int hours = 0; hours < 3; hours++) {
        welkin_light light = get_light_at(scene, 2 * hours);
        assert_near(get_elevation_deg(light.sun), 40 - 15 * hours, 0.01);
        assert_near(get_azimuth_deg(light.sun), -90, 0.01);
        assert_near(get_elevation_deg(light.moon), 5 + 15 * hours, 0.01);
    }
    welkin_scene_destroy(scene);
}

static void test_sun_pinned_at_true_position_follows_ephemeris(void **) {
    welkin_scene *scene = make_scene(nullptr, "+sun", "scene.lat=-48", "scene.time_lapse=0s: 0, 10s: 2000", nullptr);
    welkin_beam expected = get_light_at(scene, 12).sun;
    set_number(scene, "scene.sun_elevation", get_elevation_deg(query_light(scene).sun));
    welkin_beam actual = get_light_at(scene, 12).sun;
    assert_near(get_elevation_deg(actual), get_elevation_deg(expected), 0.1);
    assert_near(get_azimuth_deg(actual), get_azimuth_deg(expected), 0.1);
    welkin_scene_destroy(scene);
}

static void test_keyframed_pins_stay_on_their_keyframes(void **) {
    welkin_scene *scene = make_scene(nullptr, "+sun", "scene.sun_azimuth=100", "scene.sun_elevation=0s: 10, 10s: 20",
                                     "scene.time_lapse=1800", nullptr);
    assert_near(get_elevation_deg(get_light_at(scene, 5).sun), 15, 0.01);
    assert_near(get_azimuth_deg(get_light_at(scene, 5).sun), 100, 0.01);
    welkin_scene_destroy(scene);
}

static void test_format_1_pins_are_stationary(void **) {
    for (int format = 1; format <= 2; format++) {
        char text[128];
        snprintf(text, sizeof text,
                 "[scene]\nformat = %d\nlat = 0\ntime_lapse = 1800\nsun_elevation = 40\nsun_azimuth = 270\n[sun]\n",
                 format);
        welkin_scene *stored = parse_scene(text);
        char *saved = format_scene(stored);
        welkin_scene *reopened = parse_scene(saved);
        assert_near(get_elevation_deg(get_light_at(reopened, 2).sun), format == 1 ? 40 : 25, 0.01);
        welkin_scene_destroy(stored);
        welkin_scene_destroy(reopened);
        free(saved);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pins_rotate_with_sky),
        cmocka_unit_test(test_sun_pinned_at_true_position_follows_ephemeris),
        cmocka_unit_test(test_keyframed_pins_stay_on_their_keyframes),
        cmocka_unit_test(test_format_1_pins_are_stationary),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
