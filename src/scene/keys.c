/* Resolves keys to parameters and values. */
#include <math.h>
#include <stdio.h>

#include "core/error.h"
#include "scene/slot.h"

static int find_parameter_index(const LayerDesc *desc, Span name) {
    for (int i = 0; i < desc->section.parameter_count; i++)
        if (wk_is_same_name(name, desc->section.parameters[i].name)) return i;
    return -1;
}

int wk_get_parameter_index(const LayerDesc *desc, const char *name) {
    return find_parameter_index(desc, make_span(name));
}

const Value *wk_get_setting(const welkin_scene *scene, const char *name) {
    const Section *section = &scene->sections[SCENE_SECTION];
    return &section->values[wk_get_parameter_index(section->desc, name)];
}

double wk_evaluate_setting(const welkin_scene *scene, const char *name, double time_s) {
    double value[3];
    wk_evaluate_value(wk_get_setting(scene, name), time_s, value);
    return value[0];
}

/* Returns the first section with a parameter called `name`, or NULL. */
static const Section *find_owner_section(const welkin_scene *scene, Span name) {
    for (int i = 0; i < scene->section_count; i++)
        if (find_parameter_index(scene->sections[i].desc, name) >= 0) return &scene->sections[i];
    return nullptr;
}

static void describe_unknown_parameter(const welkin_scene *scene, const Section *section, Span name,
                                       welkin_error *error) {
    const welkin_section_kind *kind = &section->desc->section;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < kind->parameter_count; i++) wk_update_suggestion(&suggestion, kind->parameters[i].name);
    const Section *owner = find_owner_section(scene, name);
    char fallback[128];
    if (owner)
        snprintf(fallback, sizeof fallback, "it belongs to %s", owner->name);
    else
        snprintf(fallback, sizeof fallback, "`welkin list %s` names them", kind->name);
    wk_set_error_message(error, "%s has no parameter \"%.*s\"; %s", section->name, QUOTED(name),
                         wk_format_hint(&suggestion, fallback));
}

welkin_status wk_find_parameter(const welkin_scene *scene, int section_index, Span name, Slot *slot,
                                welkin_error *error) {
    const Section *section = &scene->sections[section_index];
    int index = find_parameter_index(section->desc, name);
    if (index < 0) {
        describe_unknown_parameter(scene, section, name, error);
        return WELKIN_BAD_INPUT;
    }
    *slot = (Slot){.section = section_index, .index = index, .parameter = &section->desc->section.parameters[index]};
    snprintf(slot->key, sizeof slot->key, "%s.%s", section->name, slot->parameter->name);
    return WELKIN_OK;
}

welkin_status wk_find_key_span(const welkin_scene *scene, Span key, Slot *slot, welkin_error *error) {
    Span trimmed = wk_trim_span(key);
    const char *dot = span_find(trimmed, '.');
    if (dot == trimmed.end) {
        const Section *owner = find_owner_section(scene, trimmed);
        return wk_fail(error, WELKIN_BAD_INPUT, "the key \"%.*s\" lacks its section; write %s.%.*s", QUOTED(trimmed),
                       owner ? owner->name : "SECTION", QUOTED(trimmed));
    }
    int section;
    TRY(wk_find_section(scene, (Span){trimmed.start, dot}, &section, error));
    return wk_find_parameter(scene, section, (Span){dot + 1, trimmed.end}, slot, error);
}

welkin_status wk_find_key(const welkin_scene *scene, const char *key, Slot *slot, welkin_error *error) {
    return wk_find_key_span(scene, make_span(key), slot, error);
}

welkin_status welkin_get(const welkin_scene *scene, const char *key, double time_s, double value[3],
                         welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(key);
    CHECK_NOT_NULL(value);
    Slot slot;
    TRY(wk_find_key(scene, key, &slot, error));
    const Value *stored = &scene->sections[slot.section].values[slot.index];
    double result[3] = {NAN, NAN, NAN};
    if (stored->is_set) wk_evaluate_value(stored, time_s, result);
    for (int i = 0; i < get_channel_count(slot.parameter); i++) value[i] = result[i];
    return WELKIN_OK;
}
