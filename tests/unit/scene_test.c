/* Building scenes through the API: layers, values, keyframes and loops. */
#include "scene/number.h"
#include "support/random_scenes.h"

static const Value *get_yaw_value(const welkin_scene *scene) {
    const Section *camera = &scene->sections[CAMERA_SECTION];
    return &camera->values[wk_get_parameter_index(camera->desc, "yaw")];
}

static void test_keyframes_interpolate_and_clamp(void **) {
    welkin_scene *scene = parse_scene("[camera]\nyaw = 0s: 10, 2s: 20 smooth, 6s: 52 hold, 8s: 4");
    static const double expected[][2] = {{-5, 10}, {0.5, 12.5}, {3, 25}, {4, 36}, {7.99, 52}, {8, 4}, {1e9, 4}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_true(get_value(scene, "camera.yaw", expected[i][0]) == expected[i][1]);
    /* 10 before the first keyframe, 30 linear, 144 smooth, 104 held and 8 after the last. */
    assert_true(wk_integrate_value(get_yaw_value(scene), -1, 10) == 296);
    assert_true(wk_integrate_value(get_yaw_value(scene), 10, -1) == -296);
    welkin_scene_destroy(scene);
}

static void test_integrals_match_midpoint_rule(void **) {
    enum { STEP_COUNT = 20000 };
    welkin_scene *scene = parse_scene("[camera]\nyaw = -1s: 90 smooth, 0.5s: 20, 3s: 70 smooth, 4s: 0");
    uint64_t seed = 1;
    for (int trial = 0; trial < 20; trial++) {
        double from_s = draw_random_fraction(&seed) * 8 - 2, to_s = draw_random_fraction(&seed) * 8 - 2, sum = 0;
        for (int i = 0; i < STEP_COUNT; i++) {
            double value[3];
            wk_evaluate_value(get_yaw_value(scene), from_s + (to_s - from_s) * (i + 0.5) / STEP_COUNT, value);
            sum += value[0] * (to_s - from_s) / STEP_COUNT;
        }
        assert_true(fabs(wk_integrate_value(get_yaw_value(scene), from_s, to_s) - sum) < 1e-4);
    }
    welkin_scene_destroy(scene);
}

static void test_failed_call_leaves_scene_unchanged(void **) {
    welkin_scene *scene = parse_scene("[camera]\npitch = 0s: 1, 1s: 2\n[plasma_sun]");
    char *before = format_scene(scene);
    welkin_error error;
    const welkin_keyframe infinite_keyframes[] = {{.time_s = 0}, {.time_s = INFINITY}};
    assert_rejected(welkin_set(scene, "camera.pitch", 120, &error), &error, "camera.pitch is 120; use -90 to 90");
    assert_rejected(welkin_set(scene, "camera.pitch", NAN, &error), &error, "camera.pitch is");
    assert_rejected(welkin_set(scene, "pitch", 1, &error), &error, "write camera.pitch");
    assert_rejected(welkin_set(scene, "camra.pitch", 1, &error), &error, "did you mean camera?");
    assert_rejected(welkin_set(scene, "scene.background", 1, &error), &error, "welkin_set_color");
    assert_rejected(welkin_set_color(scene, "camera.pitch", 0, 0, 0, &error), &error, "not a colour");
    assert_rejected(welkin_set_keyframes(scene, "camera.pitch", infinite_keyframes, 2, &error), &error,
                    "keyframe at inf");
    assert_rejected(welkin_set_keyframes(scene, "camera.pitch", infinite_keyframes, 0, &error), &error, "0 keyframes");
    assert_rejected(welkin_set_texture(scene, "camera.pitch", nullptr, 1, 1, &error), &error, "not a texture");
    assert_rejected(welkin_add_layer(scene, "plasma_sun", "a b", &error), &error, "cannot name a layer");
    assert_rejected(welkin_add_layer(scene, "plasma_sun", "a__b", &error), &error, "cannot name a layer");
    assert_rejected(welkin_add_layer(scene, "camera", "second", &error), &error, "only one camera");
    assert_rejected(welkin_remove_layer(scene, "camera", &error), &error, "only layers");
    char *after = format_scene(scene);
    assert_string_equal(before, after);
    free(before);
    free(after);
    welkin_scene_destroy(scene);
}

static void test_layer_values_are_independent(void **) {
    welkin_scene *scene = parse_scene("[plasma_sun]\n[plasma_sun Far]\nsun_radius = 0s: 0.125, 1s: 0.25"), *copy;
    assert_int_equal(welkin_scene_copy(scene, &copy, nullptr), WELKIN_OK);
    assert_int_equal(welkin_set(scene, "far.sun_radius", 0.2, nullptr), WELKIN_OK);
    welkin_scene_destroy(scene);
    assert_int_equal(welkin_remove_layer(copy, "plasma_sun", nullptr), WELKIN_OK);
    assert_string_equal(welkin_section_at(copy, FIRST_LAYER, nullptr), "far");
    assert_null(welkin_section_at(copy, FIRST_LAYER + 1, nullptr));
    assert_true(get_value(copy, "far.sun_radius", 1) == 0.25);
    welkin_scene_destroy(copy);
}

static void test_only_periodic_scene_can_loop(void **) {
    welkin_scene *scene = parse_scene("[camera]\nyaw = 0s: 1, 2s: 5, 4s: 1");
    welkin_error error;
    assert_rejected(welkin_set_loop(scene, 3, &error), &error, "camera.yaw cannot loop");
    assert_int_equal(welkin_set_loop(scene, 4, &error), WELKIN_OK);
    assert_int_equal(welkin_set(scene, "scene.time_lapse", 60, &error), WELKIN_OK);
    assert_rejected(welkin_set_loop(scene, 8, &error), &error, "scene.time_lapse");
    assert_true(get_value(scene, "scene.loop", 0) == 4);
    welkin_scene_destroy(scene);
}

static void test_sprite_loop_ignores_camera(void **) {
    welkin_scene *scene = make_scene("painted-sun", "painted_sun.elevation=6", nullptr);
    welkin_error error;
    assert_rejected(welkin_set_loop(scene, 4, &error), &error, "camera.pitch cannot loop");
    assert_int_equal(welkin_set_text(scene, "scene.view", "sprite", &error), WELKIN_OK);
    assert_int_equal(welkin_set_loop(scene, 4, &error), WELKIN_OK);
    welkin_scene_destroy(scene);
}

static void test_numbers_round_trip(void **) {
    assert_string_equal(wk_format_number(0.1).text, "0.1");
    assert_string_equal(wk_format_number(0.1 + 0.2).text, "0.30000000000000004");
    uint64_t seed = 2;
    for (int trial = 0; trial < 5000; trial++) {
        double fraction = draw_random_fraction(&seed) - 0.5, read_back;
        double number = ldexp(fraction, draw_random_index(&seed, 2000) - 1000);
        assert_true(wk_parse_number(wk_format_number(number).text, &read_back));
        assert_true(read_back == number);
    }
}

static void assert_same_values(const Section *a, const Section *b) {
    assert_string_equal(a->name, b->name);
    assert_ptr_equal(a->desc, b->desc);
    for (int i = 0; i < a->desc->section.parameter_count; i++) {
        assert_int_equal(a->values[i].is_set, b->values[i].is_set);
        for (int time_s = -3; time_s < 12; time_s++) {
            double first[3], second[3];
            wk_evaluate_value(&a->values[i], time_s, first);
            wk_evaluate_value(&b->values[i], time_s, second);
            assert_memory_equal(first, second, sizeof first);
        }
    }
}

static void test_scenes_round_trip(void **) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        welkin_scene *scene = make_random_scene(&seed, 0.5);
        char *text = format_scene(scene);
        welkin_scene *loaded = parse_scene(text);
        assert_int_equal(scene->section_count, loaded->section_count);
        for (int i = 0; i < scene->section_count; i++) assert_same_values(&scene->sections[i], &loaded->sections[i]);
        free(text);
        welkin_scene_destroy(scene);
        welkin_scene_destroy(loaded);
    }
}

static void test_writing_stays_within_its_buffer(void **) {
    welkin_scene *scene = welkin_scene_create();
    char text[] = "------------";
    assert_true(welkin_scene_write(scene, text, 9) > 100);
    assert_memory_equal(text, "; A Welk\0---", sizeof text);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_keyframes_interpolate_and_clamp),
        cmocka_unit_test(test_integrals_match_midpoint_rule),
        cmocka_unit_test(test_failed_call_leaves_scene_unchanged),
        cmocka_unit_test(test_layer_values_are_independent),
        cmocka_unit_test(test_only_periodic_scene_can_loop),
        cmocka_unit_test(test_sprite_loop_ignores_camera),
        cmocka_unit_test(test_numbers_round_trip),
        cmocka_unit_test(test_scenes_round_trip),
        cmocka_unit_test(test_writing_stays_within_its_buffer),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
