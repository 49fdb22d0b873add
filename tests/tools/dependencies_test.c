/* The dependencies that layers declare, against the textures that the CPU back end invalidates by comparing bytes. */
#include "codegen/shader.h"
#include "support/random_scenes.h"

enum { MAX_TEXTURES = WELKIN_MAX_LAYERS * MAX_LAYER_TEXTURES + 2, TRIAL_COUNT = 4 };
static const welkin_shot SHOT = {.width = 6, .height = 1, .time_s = 7};

/* For each of the shader's textures: the parameters that have been seen to invalidate it. */
typedef uint64_t ObservedMasks[MAX_TEXTURES][MAX_SECTIONS];

static int find_texture(const Shader *shader, const TextureState *state) {
    int index = 0;
    while (!strstr(shader->textures[index].identifier, state->desc->name)) index++;
    return index;
}

/* Prepares `scene` and then `changed`, and sets `is_invalidated` for each pass that must rerun. */
static void find_invalidated_passes(const Shader *shader, welkin_frame *frame, const welkin_scene *scene,
                                    const welkin_scene *changed, double changed_time_s, bool *is_invalidated) {
    assert_int_equal(wk_prepare_frame(frame, scene, &SHOT, nullptr), WELKIN_OK);
    uint64_t version = frame->last_version;
    welkin_shot shot = SHOT;
    shot.time_s = changed_time_s;
    if (wk_prepare_frame(frame, changed, &shot, nullptr) != WELKIN_OK) return; /* a random value broke a constraint */
    const LayerState *layer;
    for (const TextureState *state; (state = wk_get_next_texture(frame, version, &layer)); version = state->version)
        if (!state->desc->fill) is_invalidated[find_texture(shader, state)] = true;
}

static void observe_parameter(const Shader *shader, welkin_frame *frame, const welkin_scene *scene, int section_index,
                              int index, uint64_t *seed, ObservedMasks observed) {
    const Section *section = &scene->sections[section_index];
    const welkin_parameter *parameter = &section->desc->section.parameters[index];
    /* The view and the camera reach a pass only through the pixel's width, which exports do not have. */
    if (parameter->type == WELKIN_TEXTURE || section_index == CAMERA_SECTION || strcmp(parameter->name, "view") == 0)
        return;
    char key[128];
    snprintf(key, sizeof key, "%s.%s", section->name, parameter->name);
    bool is_invalidated[MAX_TEXTURES] = {};
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
        welkin_scene *changed;
        assert_int_equal(welkin_scene_copy(scene, &changed, nullptr), WELKIN_OK);
        if (trial == 0)
            set_channels(changed, key, parameter, (double[3]){parameter->min, parameter->min, parameter->min});
        else
            randomize_key(seed, changed, key, parameter);
        find_invalidated_passes(shader, frame, scene, changed, SHOT.time_s, is_invalidated);
        welkin_scene_destroy(changed);
    }
    for (int t = 0; t < shader->texture_count; t++) observed[t][section_index] |= (uint64_t)is_invalidated[t] << index;
}

static int count_wrong_declarations(const Shader *shader, ObservedMasks observed) {
    int failure_count = 0;
    for (int t = 0; t < shader->texture_count; t++) {
        const ShaderTexture *texture = &shader->textures[t];
        /* An aurora depends on the lighting through one threshold, which few edits cross. */
        bool is_thresholded = texture->depends_on_ephemeris && texture->depends_on_time;
        for (int s = 0; s < shader->scene->section_count && texture->texels; s++) {
            const Section *section = &shader->scene->sections[s];
            for (int p = 0; p < section->desc->section.parameter_count; p++) {
                bool is_observed = observed[t][s] >> p & 1, is_declared = wk_depends_on_parameter(texture, s, p);
                if (is_observed == is_declared ||
                    (is_declared && is_thresholded && !strstr(texture->identifier, section->name)))
                    continue;
                print_error("%s: %s.%s is %s\n", texture->identifier, section->name,
                            section->desc->section.parameters[p].name,
                            is_observed ? "not declared" : "declared, but has no effect");
                failure_count++;
            }
        }
    }
    return failure_count;
}

/* By day under few clouds, in moonlit twilight, and with the sun low enough that a bright aurora would show. */
static void test_declarations_are_complete_and_minimal(void **) {
    static const char *const settings[][2] = {
        {"2024-11-06T14:30Z", "0.1"}, {"2025-01-13T17:40Z", "0.8"}, {"2024-11-06T16:40Z", "0.8"}};
    static ObservedMasks observed;
    welkin_frame *frame = welkin_frame_create();
    Shader *shader = nullptr;
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        welkin_scene *scene = make_all_layers_scene();
        assert_int_equal(welkin_set_text(scene, "scene.date", settings[i][0], nullptr), WELKIN_OK);
        assert_int_equal(welkin_set_text(scene, "clouds.coverage", settings[i][1], nullptr), WELKIN_OK);
        set_number(scene, "atmosphere.city_glow", 1);
        set_number(scene, "aurora.luminance", 0.01);
        if (!shader) assert_int_equal(wk_shader_create(scene, &(ShaderOptions){}, &shader, nullptr), WELKIN_OK);
        for (int s = 0; s < scene->section_count; s++)
            for (int p = 0; p < scene->sections[s].desc->section.parameter_count; p++)
                observe_parameter(shader, frame, scene, s, p, &seed, observed);
        welkin_scene_destroy(scene);
    }
    assert_int_equal(count_wrong_declarations(shader, observed), 0);
    wk_shader_destroy(shader);
    welkin_frame_destroy(frame);
}

static void assert_time_dependence_is_exact(const welkin_scene *scene) {
    Shader *shader;
    assert_int_equal(wk_shader_create(scene, &(ShaderOptions){}, &shader, nullptr), WELKIN_OK);
    welkin_frame *frame = welkin_frame_create();
    bool is_invalidated[MAX_TEXTURES] = {};
    find_invalidated_passes(shader, frame, scene, scene, 1, is_invalidated);
    for (int t = 0; t < shader->texture_count; t++)
        if (shader->textures[t].texels) assert_int_equal(shader->textures[t].depends_on_time, is_invalidated[t]);
    welkin_frame_destroy(frame);
    wk_shader_destroy(shader);
}

static void test_passes_follow_time_only_if_it_changes_them(void **) {
    const char *const settings[] = {
        "scene.time_lapse=0", "scene.time_lapse=60", "sun.brightness=0s: 1, 9s: 2", "stars.brightness=0s: 1, 9s: 2",
        "atmosphere.haze=0:0, 1:0.5, 2:0, 3:0, 4:0, 5:0, 6:0, 7:0, 8:0, 9:0, 10:0, 11:0, 12:0, 13:0, 14:0, 15:0"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        welkin_scene *scene = make_scene("cloudy-sky", settings[i], nullptr);
        assert_time_dependence_is_exact(scene);
        welkin_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_declarations_are_complete_and_minimal),
        cmocka_unit_test(test_passes_follow_time_only_if_it_changes_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
