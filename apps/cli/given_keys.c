#include "given_keys.h"

#include "arguments.h"
#include "frame/frame.h"

static bool is_shorthand(const char *option_name) {
    for (const Option *option = scene_options; option->name; option++)
        if (strcmp(option_name, option->name) == 0)
            return wk_get_parameter_index(wk_section_types[SCENE_SECTION], option_name) >= 0;
    return false;
}

welkin_status parse_assignment(const welkin_scene *scene, GivenOption option, Assignment *assignment,
                               welkin_error *error) {
    assignment->value_text = nullptr;
    if (is_shorthand(option.name)) {
        assignment->value_text = option.value;
        return wk_find_parameter(scene, SCENE_SECTION, make_span(option.name), &assignment->slot, error);
    }
    if (strcmp(option.name, "set") != 0) return WELKIN_OK;
    const char *equals = strchr(option.value, '=');
    if (!equals) return wk_fail(error, WELKIN_BAD_INPUT, "--set is \"%s\"; write SECTION.NAME=VALUE", option.value);
    assignment->value_text = equals + 1;
    return wk_find_key_span(scene, (Span){option.value, equals}, &assignment->slot, error);
}

const char *get_given_value(const Arguments *arguments, const char *key) {
    for (int i = arguments->given_count - 1; i >= 0; i--) {
        Assignment assignment;
        if (parse_assignment(arguments->scene, arguments->given[i], &assignment, nullptr) == WELKIN_OK &&
            assignment.value_text && strcmp(assignment.slot.key, key) == 0)
            return assignment.value_text;
    }
    return nullptr;
}

int find_stylised_sun_slots(const welkin_scene *scene, const Slot *slot, Slot *sun_slot) {
    Span name = make_span(slot->key);
    if (!take_prefix(&name, "scene.sun_") || wk_scene_is_physical(scene)) return 0;
    int sun_count = 0;
    for (int i = scene->section_count - 1; i >= FIRST_LAYER; i--)
        sun_count += scene->sections[i].desc->beam && wk_find_parameter(scene, i, name, sun_slot, nullptr) == WELKIN_OK;
    return sun_count;
}
