/* Looks up a scene's sections and values by name, and modifies them. */
#ifndef WELKIN_SCENE_SLOT_H
#define WELKIN_SCENE_SLOT_H

#include "scene/scene.h"
#include "scene/text.h"

/* Incremented when an earlier release would interpret a scene file differently. */
enum { SCENE_FORMAT = 2 };

/* One parameter of one section. */
typedef struct Slot {
    int section, index;
    const welkin_parameter *parameter;
    char key[2 * MAX_SECTION_NAME_BYTES]; /* for messages */
} Slot;

static inline Value *get_slot_value(welkin_scene *scene, const Slot *slot) {
    return &scene->sections[slot->section].values[slot->index];
}
static inline int get_channel_count(const welkin_parameter *parameter) {
    return parameter->type == WELKIN_COLOR ? 3 : 1;
}

static inline bool is_integer_parameter(const welkin_parameter *parameter) {
    return parameter->type == WELKIN_WHOLE || parameter->type == WELKIN_SWITCH || parameter->type == WELKIN_CHOICE;
}

/* An angle whose range covers a full turn, such as a bearing or a longitude: values 360 apart are equivalent. */
static inline bool is_periodic_angle(const welkin_parameter *parameter) {
    return strcmp(parameter->unit, "deg") == 0 && parameter->max - parameter->min >= 360;
}

/* Indexed by welkin_easing. */
extern const char *const wk_easing_names[3];

welkin_status wk_find_section_type(Span name, const LayerDesc **desc, welkin_error *error);
/* Returns the index of the section `name`, or -1. */
int wk_get_section_index(const welkin_scene *scene, Span name);
/* `name` may be empty. */
welkin_status wk_add_layer(welkin_scene *scene, Span kind_name, Span name, welkin_error *error);
/* Adds the layer that this kind needs, unless the scene has it. */
welkin_status wk_add_dependency(welkin_scene *scene, Span kind_name, welkin_error *error);
welkin_status wk_find_section(const welkin_scene *scene, Span name, int *section, welkin_error *error);
welkin_status wk_find_parameter(const welkin_scene *scene, int section, Span name, Slot *slot, welkin_error *error);
welkin_status wk_find_key(const welkin_scene *scene, const char *key, Slot *slot, welkin_error *error);
welkin_status wk_find_key_span(const welkin_scene *scene, Span key, Slot *slot, welkin_error *error);

/* These validate the value before storing it. */
welkin_status wk_store_constant(welkin_scene *scene, const Slot *slot, const double value[3], welkin_error *error);
welkin_status wk_store_keyframes(welkin_scene *scene, const Slot *slot, const welkin_keyframe *keyframes, int count,
                                 welkin_error *error);
/* `directory` is prepended to a relative texture path. */
welkin_status wk_store_text(welkin_scene *scene, const Slot *slot, Span text, Span directory, welkin_error *error);
/* wk_store_text for a WELKIN_TEXTURE parameter. `text` is trimmed, and still has its quotes. */
welkin_status wk_store_texture_text(welkin_scene *scene, const Slot *slot, Span text, Span directory,
                                    welkin_error *error);
/* Returns the offset from UTC of a date that wk_store_text accepts. East is positive. */
welkin_status wk_parse_utc_offset(Span text, int *utc_offset_s, welkin_error *error);
/* Returns whether a number is 0 at every time. */
bool wk_is_always_zero(const Value *value);
/* Resets `value` to the default, which is "none" for an optional parameter. */
void wk_reset_value(Value *value, const welkin_parameter *parameter);

#endif
