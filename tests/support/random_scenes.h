/* Seeded random scenes, generated from the parameter tables alone. */
#ifndef WELKIN_TESTS_RANDOM_SCENES_H
#define WELKIN_TESTS_RANDOM_SCENES_H

#include <math.h>
#include <stdint.h>

#include "scene/scene.h"
#include "scenes.h"

/* Returns a uniform value in [0, 1), from Knuth's MMIX linear congruential generator. */
static inline double draw_random_fraction(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / 0x1p53;
}

static inline int draw_random_index(uint64_t *seed, int count) { return (int)(draw_random_fraction(seed) * count); }

/* Interpolates from the parameter's minimum to its maximum by `fraction`. Rounds for discrete types. */
static inline double interpolate_range(const welkin_parameter *parameter, double fraction) {
    double value = fmin(parameter->min + fraction * (parameter->max - parameter->min), parameter->max);
    bool is_continuous =
        parameter->type == WELKIN_NUMBER || parameter->type == WELKIN_RATE || parameter->type == WELKIN_COLOR;
    return is_continuous ? value : round(value);
}

/* Returns the minimum and the maximum with a probability of 0.1 each, and otherwise a uniform value. */
static inline double draw_random_value(uint64_t *seed, const welkin_parameter *parameter) {
    return interpolate_range(parameter, fmin(fmax(draw_random_fraction(seed) * 1.25 - 0.125, 0), 1));
}

static inline void set_channels(welkin_scene *scene, const char *key, const welkin_parameter *parameter,
                                const double value[3]) {
    welkin_error error;
    welkin_status status = parameter->type == WELKIN_COLOR
                               ? welkin_set_color(scene, key, value[0], value[1], value[2], &error)
                               : welkin_set(scene, key, value[0], &error);
    if (status != WELKIN_OK) fail_msg("%s", error.message);
}

static inline void randomize_key(uint64_t *seed, welkin_scene *scene, const char *key,
                                 const welkin_parameter *parameter) {
    welkin_keyframe keyframes[3];
    for (int i = 0; i < 3; i++) {
        keyframes[i].time_s = 4 * (i + draw_random_fraction(seed)) - 2;
        keyframes[i].easing = (welkin_easing)draw_random_index(seed, 3);
        for (int channel = 0; channel < 3; channel++) keyframes[i].value[channel] = draw_random_value(seed, parameter);
    }
    int count = 1 + draw_random_index(seed, 3);
    bool is_animated =
        draw_random_index(seed, 4) == 0 && welkin_set_keyframes(scene, key, keyframes, count, nullptr) == WELKIN_OK;
    if (!is_animated) set_channels(scene, key, parameter, keyframes[0].value);
}

/* Adds a layer of type `desc` and the layer that it depends on, unless `scene` already has them. */
static inline void add_layer_with_dependency(welkin_scene *scene, const LayerDesc *desc) {
    if (desc->required_layer) (void)welkin_add_layer(scene, desc->required_layer, nullptr, nullptr);
    (void)welkin_add_layer(scene, desc->section.name, nullptr, nullptr);
}

static inline welkin_scene *make_all_layers_scene(void) {
    welkin_scene *scene = welkin_scene_create();
    for (int i = FIRST_LAYER; wk_section_types[i]; i++) add_layer_with_dependency(scene, wk_section_types[i]);
    return scene;
}

/* Randomizes each parameter with `probability`. The values may violate constraints between parameters. */
static inline void randomize_scene(uint64_t *seed, welkin_scene *scene, double probability) {
    for (int s = 0; s < scene->section_count; s++) {
        const welkin_section_kind *desc = &scene->sections[s].desc->section;
        for (int i = 0; i < desc->parameter_count; i++) {
            char key[128];
            snprintf(key, sizeof key, "%s.%s", scene->sections[s].name, desc->parameters[i].name);
            if (desc->parameters[i].type != WELKIN_TEXTURE && draw_random_fraction(seed) < probability)
                randomize_key(seed, scene, key, &desc->parameters[i]);
        }
    }
}

/* Returns a scene with one to three layer types and their dependencies. */
static inline welkin_scene *make_random_scene(uint64_t *seed, double probability) {
    int type_count = 0;
    while (wk_section_types[FIRST_LAYER + type_count]) type_count++;
    welkin_scene *scene = welkin_scene_create();
    for (int remaining = draw_random_index(seed, 3); remaining >= 0; remaining--)
        add_layer_with_dependency(scene, wk_section_types[FIRST_LAYER + draw_random_index(seed, type_count)]);
    randomize_scene(seed, scene, probability);
    return scene;
}

#endif
