/* For every parameter of every section type, checks wk_check_key_effect against the renderer: an accepted key changes
   the output, and a rejected key does not. After a failure, add or correct a row of LAYER_REQUIREMENTS. */

#include <welkin/light.h>

#include "scene/key_effect.h"
#include "support/scenes.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { WIDTH = 32, HEIGHT = 32, CHANNEL_COUNT = 4 * WIDTH * HEIGHT, CANDIDATE_COUNT = 3 };
/* An accepted key must change some channel by more than the first. Rounding stays under the second. */
constexpr double MIN_EFFECT = 1e-4;
constexpr double MAX_ROUNDING_ERROR = 5e-3;

static const OutputTraits IMAGE_OUTPUT = {.uses_camera = true};
static const KeySet NO_KEYS;

/* A value's effect may show only at some time of day, in some direction or at some magnification, so a key is tried
   in each of these situations. A setting is skipped if the scene lacks its section. */
static const char *const situations[] = {
    /* A moonlit night, and a close-up of a stylised sun at its default position. */
    "scene.date=2025-03-09T23:00Z camera.pitch=30 camera.fov=12 painted_sun.elevation=18",
    "scene.date=2025-03-09T16:00Z camera.pitch=25 camera.fov=100 painted_sun.elevation=5",
    /* A moonless night, low in the sky. */
    "scene.date=2025-02-28T22:00Z camera.pitch=3 camera.fov=20 painted_sun.elevation=-11",
    "scene.date=2025-02-28T22:00Z camera.pitch=20 camera.fov=120 painted_sun.elevation=-20",
    /* Close-ups of Jupiter, the sun, and a stylised sun's corona or surface. */
    "scene.date=2025-02-28T22:00Z camera.yaw=272 camera.pitch=38 camera.fov=4",
    "scene.date=2025-03-09T16:00Z camera.yaw=246 camera.pitch=23 camera.fov=4",
    "camera.pitch=39 camera.fov=3 plasma_sun.surface_detail=1",
    /* A large moon at any azimuth, in front of a background that it occludes. */
    "scene.date=2025-01-06T20:00Z camera.pitch=90 camera.fov=140 moon.size=40 scene.background=gray",
    /* A crescent moon, and a total eclipse. */
    "scene.date=2025-01-06T10:00Z scene.lat=-33.87 scene.lon=151.21 camera.yaw=307.44 camera.pitch=35.85 camera.fov=1",
    "scene.date=2019-07-02T20:40Z scene.lat=-29.26 scene.lon=-70.74 camera.yaw=306.5 camera.pitch=13 camera.fov=5",
};

typedef struct Output {
    float linear[CHANNEL_COUNT];
    uint16_t display[CHANNEL_COUNT];
} Output;

static welkin_frame *frame;
static int failure_count;

/* Returns false if the scene is invalid. */
static bool render_output(const welkin_scene *scene, Output *output) {
    welkin_shot shot = {.width = WIDTH, .height = HEIGHT, .time_s = 7.3, .threads = 1};
    if (welkin_prepare(frame, scene, &shot, nullptr) != WELKIN_OK) return false;
    welkin_image image = {.pixels = output->linear, .width = WIDTH, .height = HEIGHT, .format = WELKIN_RGBA_FLOAT};
    assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
    image.pixels = output->display;
    image.format = WELKIN_RGBA16;
    assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
    return true;
}

static double compute_difference(const Output *first, const Output *second) {
    double difference = 0;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        double a = first->linear[i], b = second->linear[i];
        difference = fmax(difference, fabs(a - b) / (fabs(a) + fabs(b) + 1e-3));
        difference = fmax(difference, abs(first->display[i] - second->display[i]) / 65535.0);
    }
    return difference;
}

static double get_candidate_number(const welkin_parameter *parameter, double current, int candidate_index) {
    double upper = fmin(parameter->max, 4 * fabs(current) + 100);
    double candidates[CANDIDATE_COUNT] = {current + 0.37 * (upper - current),
                                          0.7 * current + 0.3 * fmax(parameter->min, -100),
                                          current + 0.05 * (upper - current)};
    if (!is_integer_parameter(parameter)) return candidates[candidate_index];
    return candidates[candidate_index] > current ? ceil(candidates[candidate_index])
                                                 : floor(candidates[candidate_index]);
}

static void set_candidate(welkin_scene *scene, const Slot *slot, int candidate_index) {
    static const unsigned char texels[] = {0, 255, 40, 200};
    double current = get_slot_value(scene, slot)->constant[0];
    welkin_status status;
    switch (slot->parameter->type) {
    case WELKIN_COLOR: status = welkin_set_color(scene, slot->key, 0.3, 0.9, 0.6, nullptr); break;
    case WELKIN_TEXTURE: status = welkin_set_texture(scene, slot->key, texels, 2, 2, nullptr); break;
    case WELKIN_CHOICE:
        status = welkin_set(scene, slot->key, fmod(current + 1 + candidate_index, slot->parameter->max + 1), nullptr);
        break;
    case WELKIN_DATE: status = welkin_set(scene, slot->key, current + 3600, nullptr); break;
    default:
        status = welkin_set(scene, slot->key, get_candidate_number(slot->parameter, current, candidate_index), nullptr);
    }
    assert_int_equal(status, WELKIN_OK);
}

static welkin_scene *copy_scene(const welkin_scene *scene) {
    welkin_scene *copy = nullptr;
    assert_int_equal(welkin_scene_copy(scene, &copy, nullptr), WELKIN_OK);
    return copy;
}

static void apply_situation(welkin_scene *scene, const char *settings) {
    char key[64], value[64];
    for (int length; sscanf(settings, " %63[^=]=%63s%n", key, value, &length) == 2; settings += length)
        (void)welkin_set_text(scene, key, value, nullptr);
}

/* Raises `*effect` to the largest difference from `baseline` that `slot` makes, until it exceeds `threshold`. */
static void measure_effect(const welkin_scene *scene, const Output *baseline, const Slot *slot, int candidate_count,
                           double threshold, double *effect) {
    for (int i = 0; i < candidate_count && *effect <= threshold; i++) {
        welkin_scene *changed = copy_scene(scene);
        set_candidate(changed, slot, i);
        Output output;
        if (render_output(changed, &output)) *effect = fmax(*effect, compute_difference(baseline, &output));
        welkin_scene_destroy(changed);
    }
}

static Slot get_slot(const welkin_scene *scene, int section, int index) {
    Slot slot;
    const char *name = scene->sections[section].desc->section.parameters[index].name;
    assert_int_equal(wk_find_parameter(scene, section, make_span(name), &slot, nullptr), WELKIN_OK);
    return slot;
}

/* These bound the error and the period of the output, so a scene that they do not change satisfies them already. */
static bool is_output_constraint(const Slot *slot) {
    return wk_list_has_name("scene.quality scene.loop", make_span(slot->key));
}

/* Checks every key of one section. `fixed_key` keeps the scene's value in every situation. */
static void check_section(const welkin_scene *scene, int section, const char *fixed_key, const char *description) {
    welkin_scene *variants[COUNT_OF(situations)] = {};
    static Output baselines[COUNT_OF(situations)];
    for (int index = 0; index < scene->sections[section].desc->section.parameter_count; index++) {
        Slot slot = get_slot(scene, section, index);
        if (is_output_constraint(&slot) || strcmp(slot.key, fixed_key) == 0) continue;
        welkin_error error;
        bool is_accepted = wk_check_key_effect(scene, &slot, IMAGE_OUTPUT, &NO_KEYS, &error) == WELKIN_OK;
        double effect = 0, threshold = is_accepted ? MIN_EFFECT : MAX_ROUNDING_ERROR;
        for (size_t i = 0; i < COUNT_OF(situations) && effect <= threshold; i++) {
            if (!variants[i]) {
                variants[i] = copy_scene(scene);
                apply_situation(variants[i], situations[i]);
                assert_true(render_output(variants[i], &baselines[i]));
            }
            measure_effect(variants[i], &baselines[i], &slot, is_accepted ? CANDIDATE_COUNT : 1, threshold, &effect);
        }
        if (is_accepted == (effect > threshold)) continue;
        print_error("%s: %s changes the output by %g, but %s\n", description, slot.key, effect,
                    is_accepted ? "is accepted" : error.message);
        failure_count++;
    }
    for (size_t i = 0; i < COUNT_OF(situations); i++) welkin_scene_destroy(variants[i]);
}

/* Returns a scene whose first layer is of type `desc`. */
static welkin_scene *create_layer_scene(const LayerDesc *desc, welkin_view view, bool has_physical_sky) {
    static const char *const physical_sky_types[] = {"atmosphere", "sun", "moon"};
    welkin_scene *scene = make_scene(nullptr, nullptr);
    set_number(scene, "scene.view", view);
    assert_int_equal(welkin_add_layer(scene, desc->section.name, nullptr, nullptr), WELKIN_OK);
    if (desc->required_layer) (void)welkin_add_layer(scene, desc->required_layer, nullptr, nullptr);
    for (size_t i = 0; has_physical_sky && i < COUNT_OF(physical_sky_types); i++)
        (void)welkin_add_layer(scene, physical_sky_types[i], nullptr, nullptr); /* fails if the scene has it already */
    return scene;
}

static void check_layer_scene(const LayerDesc *desc, welkin_view view, bool has_physical_sky) {
    char description[128];
    snprintf(description, sizeof description, "%s in view %d%s", desc->section.name, view,
             has_physical_sky ? " with the physical sky" : "");
    welkin_scene *scene = create_layer_scene(desc, view, has_physical_sky);
    check_section(scene, FIRST_LAYER, "", description);
    if (!has_physical_sky) check_section(scene, SCENE_SECTION, "", description);
    welkin_scene_destroy(scene);
}

static void test_keys_in_each_view_and_sky(void **) {
    failure_count = 0;
    for (const LayerDesc *const *desc = wk_section_types + FIRST_LAYER; *desc; desc++) {
        if ((*desc)->traits & SPRITE_CAPABLE) check_layer_scene(*desc, WELKIN_VIEW_SPRITE, false);
        check_layer_scene(*desc, WELKIN_VIEW_PERSPECTIVE, false);
        check_layer_scene(*desc, WELKIN_VIEW_PERSPECTIVE, true);
    }
    assert_int_equal(failure_count, 0);
}

/* Switches one feature of the layer off, or gives it an optional value. Returns false if `slot` allows neither. */
static bool toggle_feature(welkin_scene *scene, const Slot *slot) {
    const welkin_parameter *parameter = slot->parameter;
    if (wk_check_key_effect(scene, slot, IMAGE_OUTPUT, &NO_KEYS, nullptr) != WELKIN_OK) return false;
    if (parameter->optional) {
        set_candidate(scene, slot, 0);
        return true;
    }
    Output output;
    return parameter->min == 0 && parameter->initial[0] != 0 && welkin_set(scene, slot->key, 0, nullptr) == WELKIN_OK &&
           render_output(scene, &output);
}

static void test_keys_gated_by_other_keys(void **) {
    failure_count = 0;
    for (const LayerDesc *const *desc = wk_section_types + FIRST_LAYER; *desc; desc++)
        for (int index = 0; index < (*desc)->section.parameter_count; index++) {
            welkin_scene *scene = create_layer_scene(*desc, WELKIN_VIEW_PERSPECTIVE, (*desc)->traits & PHYSICAL);
            Slot gate = get_slot(scene, FIRST_LAYER, index);
            if (toggle_feature(scene, &gate)) check_section(scene, FIRST_LAYER, gate.key, gate.key);
            welkin_scene_destroy(scene);
        }
    assert_int_equal(failure_count, 0);
}

static void test_camera_keys_and_fixed_sun(void **) {
    failure_count = 0;
    static const char *const views[] = {"sprite", "perspective", "equirect", "dome"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        welkin_scene *scene = make_scene("plasma-sun", nullptr);
        assert_int_equal(welkin_set_text(scene, "scene.view", views[i], nullptr), WELKIN_OK);
        check_section(scene, CAMERA_SECTION, "", views[i]);
        welkin_scene_destroy(scene);
    }
    welkin_scene *scene = make_scene("sunset", nullptr);
    check_section(scene, SCENE_SECTION, "", "sunset");
    welkin_scene_destroy(scene);
    assert_int_equal(failure_count, 0);
}

static void assert_parameters_exist(const LayerDesc *desc, const char *names) {
    for (Span rest = make_span(names); !span_is_empty(rest);) {
        char name[MAX_SECTION_NAME_BYTES];
        Span token = wk_take_word(&rest);
        snprintf(name, sizeof name, "%.*s", QUOTED(token));
        if (wk_get_parameter_index(desc, name) < 0) fail_msg("%s has no parameter %s", desc->section.name, name);
    }
}

static void test_requirements_name_existing_parameters(void **) {
    for (const LayerDesc *const *desc = wk_section_types; *desc; desc++)
        for (const Requirement *row = (*desc)->requirements; row->parameter_names; row++) {
            if (strcmp(row->parameter_names, "*") != 0) assert_parameters_exist(*desc, row->parameter_names);
            if (row->condition == REQUIRES_NONZERO || row->condition == REQUIRES_UNSET)
                assert_parameters_exist(*desc, row->argument);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_keys_in_each_view_and_sky),
        cmocka_unit_test(test_keys_gated_by_other_keys),
        cmocka_unit_test(test_camera_keys_and_fixed_sun),
        cmocka_unit_test(test_requirements_name_existing_parameters),
    };
    frame = welkin_frame_create();
    int failed_test_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    welkin_frame_destroy(frame);
    return failed_test_count;
}
