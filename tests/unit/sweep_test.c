/* For any parameter values, a scene's pixels and light query are finite and non-negative. */
#include <welkin/light.h>

#include "support/random_scenes.h"

enum { WIDTH = 48, HEIGHT = 24, RANDOM_SCENE_COUNT = 60 };

typedef struct SweepState {
    welkin_frame *frame; /* reused, so that only the textures that change are rebuilt */
    int drawn_count, rejected_count, invalid_count;
} SweepState;

static bool is_finite_non_negative(const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]) || values[i] < 0) return false;
    return true;
}

static bool is_light_valid(const welkin_frame *frame) {
    welkin_light light;
    return welkin_frame_light(frame, &light, nullptr) == WELKIN_OK && is_finite_non_negative(light.sun.color, 3) &&
           is_finite_non_negative(light.moon.color, 3) && is_finite_non_negative(&light.sun.energy, 1) &&
           is_finite_non_negative(&light.moon.energy, 1) && is_finite_non_negative(light.ambient_color, 3) &&
           is_finite_non_negative(light.fog_color, 3) && is_finite_non_negative(&light.horizontal_illuminance_lx, 1);
}

/* Returns false if a pixel is invalid. A scene that violates a constraint between parameters may be rejected. */
static bool check_scene(SweepState *sweep, const welkin_scene *scene, double time_s) {
    static float pixels[4 * WIDTH * HEIGHT];
    int height = welkin_scene_view(scene) == WELKIN_VIEW_CUBE ? WIDTH / 6 : HEIGHT;
    welkin_shot shot = {.width = WIDTH, .height = height, .time_s = time_s, .threads = 1};
    if (welkin_prepare(sweep->frame, scene, &shot, nullptr) == WELKIN_BAD_INPUT) {
        sweep->rejected_count++;
        return true;
    }
    welkin_image image = {.pixels = pixels, .width = WIDTH, .height = height, .format = WELKIN_RGBA_FLOAT};
    bool is_valid =
        welkin_draw(sweep->frame, &image, nullptr) == WELKIN_OK && is_finite_non_negative(pixels, 4 * WIDTH * height);
    sweep->drawn_count++;
    sweep->invalid_count += !is_valid;
    return is_valid;
}

static void sweep_parameter(SweepState *sweep, const welkin_scene *base, const char *section,
                            const welkin_parameter *parameter, uint64_t *seed) {
    char key[128];
    snprintf(key, sizeof key, "%s.%s", section, parameter->name);
    welkin_scene *scene;
    assert_int_equal(welkin_scene_copy(base, &scene, nullptr), WELKIN_OK);
    const double fractions[] = {0, draw_random_fraction(seed), 1};
    for (int i = 0; i < 3; i++) {
        double value = interpolate_range(parameter, fractions[i]);
        set_channels(scene, key, parameter, (double[]){value, value, value});
        if (!check_scene(sweep, scene, 12.3)) print_error("%s = %.17g gives invalid pixels\n", key, value);
    }
    welkin_scene_destroy(scene);
}

static void sweep_section(SweepState *sweep, const welkin_scene *scene, const welkin_section_kind *kind,
                          uint64_t *seed) {
    for (int i = 0; i < kind->parameter_count; i++)
        if (kind->parameters[i].type != WELKIN_TEXTURE)
            sweep_parameter(sweep, scene, kind->name, &kind->parameters[i], seed);
}

static void finish_sweep(SweepState sweep) {
    welkin_frame_destroy(sweep.frame);
    assert_int_equal(sweep.invalid_count, 0);
    assert_true(sweep.drawn_count > 2 * sweep.rejected_count);
}

static void test_each_layer_over_each_range(void **) {
    SweepState sweep = {.frame = welkin_frame_create()};
    uint64_t seed = 1;
    for (int i = FIRST_LAYER; wk_section_types[i]; i++) {
        welkin_scene *scene = welkin_scene_create();
        add_layer_with_dependency(scene, wk_section_types[i]);
        if (wk_section_types[i]->traits & SPRITE_CAPABLE)
            sweep_section(&sweep, scene, &wk_section_types[i]->section, &seed);
        set_number(scene, "scene.view", WELKIN_VIEW_EQUIRECT);
        sweep_section(&sweep, scene, &wk_section_types[i]->section, &seed);
        welkin_scene_destroy(scene);
    }
    finish_sweep(sweep);
}

static void test_all_layers_over_each_setting(void **) {
    SweepState sweep = {.frame = welkin_frame_create()};
    uint64_t seed = 2;
    welkin_scene *scene = make_all_layers_scene();
    for (int i = 0; i < FIRST_LAYER; i++) sweep_section(&sweep, scene, &wk_section_types[i]->section, &seed);
    welkin_scene_destroy(scene);
    finish_sweep(sweep);
}

static void test_random_scenes(void **) {
    SweepState sweep = {.frame = welkin_frame_create()};
    for (int trial = 0; trial < RANDOM_SCENE_COUNT; trial++) {
        uint64_t seed = (uint64_t)trial * 7919;
        welkin_scene *scene = make_random_scene(&seed, 0.3);
        int drawn_before = sweep.drawn_count;
        bool is_valid = check_scene(&sweep, scene, trial % 10);
        if (!is_valid || (sweep.drawn_count > drawn_before && !is_light_valid(sweep.frame))) {
            char *text = format_scene(scene);
            fprintf(stderr, "At %d s this scene has invalid %s:\n%s\n", trial % 10, is_valid ? "light" : "pixels",
                    text);
            free(text);
            sweep.invalid_count++;
        }
        welkin_scene_destroy(scene);
    }
    finish_sweep(sweep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_layer_over_each_range),
        cmocka_unit_test(test_all_layers_over_each_setting),
        cmocka_unit_test(test_random_scenes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
