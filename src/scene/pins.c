#include "scene/pins.h"

#include <string.h>

#include "scene/slot.h"

static bool is_pin(const welkin_parameter *parameter) {
    return parameter->optional && strcmp(parameter->group, "place") == 0 && strcmp(parameter->unit, "deg") == 0;
}

bool wk_pins_follow_time_lapse(const welkin_scene *scene) {
    for (const Section *section = scene->sections; section < scene->sections + scene->section_count; section++)
        for (int i = 0; i < section->desc->section.parameter_count; i++)
            if (section->values[i].keyframe_count && is_pin(&section->desc->section.parameters[i])) return false;
    return true;
}

welkin_status wk_migrate_pins(welkin_scene *scene, welkin_error *error) {
    const Value *time_lapse = wk_get_setting(scene, "time_lapse");
    if ((!time_lapse->keyframe_count && time_lapse->constant[0] == 0) || !wk_pins_follow_time_lapse(scene))
        return WELKIN_OK;
    for (int s = 0; s < scene->section_count; s++) {
        const Section *section = &scene->sections[s];
        for (int i = 0; i < section->desc->section.parameter_count; i++) {
            Slot slot = {.section = s, .index = i, .parameter = &section->desc->section.parameters[i]};
            if (!is_pin(slot.parameter) || !section->values[i].is_set) continue;
            return wk_store_keyframes(scene, &slot, &(welkin_keyframe){.value = {section->values[i].constant[0]}}, 1,
                                      error);
        }
    }
    return WELKIN_OK;
}
