/* Decides whether a key can affect an output, from the requirements that its section's kind declares. */
#ifndef WELKIN_SCENE_KEY_EFFECT_H
#define WELKIN_SCENE_KEY_EFFECT_H

#include "scene/slot.h"

/* What an output takes from a scene. */
typedef struct OutputTraits {
    bool uses_camera;
    bool has_lights;
    bool has_live_parameters; /* its user can change any value later */
} OutputTraits;

typedef struct KeySet {
    bool contains[MAX_SECTIONS][MAX_PARAMETERS];
} KeySet;

/* Returns WELKIN_BAD_INPUT, with the remedy, if no value of `slot` could change the output. A requirement on another
   key's value is waived if that key is in `chosen_keys`, so that a sweep may pass through 0. */
welkin_status wk_check_key_effect(const welkin_scene *scene, const Slot *slot, OutputTraits output,
                                  const KeySet *chosen_keys, welkin_error *error);

#endif
