#include "scene/key_effect.h"

#include "core/error.h"
#include "frame/frame.h"

typedef struct EffectQuery {
    const welkin_scene *scene;
    const Slot *slot;
    OutputTraits output;
    const KeySet *chosen_keys;
} EffectQuery;

/* Every stylised layer has this parameter. */
static const Requirement LUMINANCE_REQUIREMENT = {"luminance", REQUIRES_PHYSICAL_LAYER, ""};

static bool is_kind_named(const LayerDesc *desc, const char *names) {
    return wk_list_has_name(names, make_span(desc->section.name));
}

static bool has_parameter(const LayerDesc *desc, const char *name) { return wk_get_parameter_index(desc, name) >= 0; }
static bool is_physical(const LayerDesc *desc, const char *) { return desc->traits & PHYSICAL; }
static bool is_backdrop(const LayerDesc *desc, const char *) {
    return desc->passes[0].draw_order == DRAW_ORDER_BACKDROP;
}

/* Returns the name of the first layer whose kind satisfies `predicate`, or NULL. */
static const char *find_layer(const welkin_scene *scene, bool (*predicate)(const LayerDesc *, const char *),
                              const char *argument) {
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (predicate(scene->sections[i].desc, argument)) return scene->sections[i].name;
    return nullptr;
}

static bool is_value_unset(const Value *value) { return !value->is_set; }
static bool is_value_nonzero(const Value *value) { return !wk_is_always_zero(value); }

/* Returns whether any parameter in `names`, of the queried key's section, satisfies `predicate` or is waived. */
static bool is_any_parameter_satisfied(const EffectQuery *query, const char *names, bool (*predicate)(const Value *)) {
    const Section *section = &query->scene->sections[query->slot->section];
    for (int i = 0; i < section->desc->section.parameter_count; i++)
        if (wk_list_has_name(names, make_span(section->desc->section.parameters[i].name)) &&
            (predicate(&section->values[i]) || query->chosen_keys->contains[query->slot->section][i]))
            return true;
    return query->output.has_live_parameters;
}

static bool uses_ephemeris(const EffectQuery *query, const char *kind_names) {
    const welkin_scene *scene = query->scene;
    bool is_sun_fixed = wk_get_setting(scene, "sun_elevation")->is_set &&
                        wk_get_setting(scene, "sun_azimuth")->is_set &&
                        wk_is_always_zero(wk_get_setting(scene, "time_lapse"));
    bool is_waived = is_any_parameter_satisfied(query, "sun_elevation", is_value_unset) &&
                     is_any_parameter_satisfied(query, "sun_azimuth", is_value_unset);
    return !is_sun_fixed || is_waived || find_layer(scene, is_kind_named, kind_names);
}

/* Yields true if `is_met`. Otherwise writes the hint, which continues "KEY has no effect", and yields false. */
#define require_condition(is_met, hint, ...) ((is_met) || (wk_set_error_message(hint, __VA_ARGS__), false))

static bool is_requirement_met(const EffectQuery *query, const Requirement *requirement, welkin_error *hint) {
    const welkin_scene *scene = query->scene;
    const char *argument = requirement->argument, *section = scene->sections[query->slot->section].name, *layer;
    welkin_view view = welkin_scene_view(scene);
    bool can_change_projection = query->output.has_live_parameters && view != WELKIN_VIEW_SPRITE;
    int first_name_length = (int)strcspn(argument, " ");
    switch (requirement->condition) {
    case REQUIRES_SPRITE_VIEW:
        return require_condition(view == WELKIN_VIEW_SPRITE, hint,
                                 "in a sky; it needs --view sprite. To size a sun in a sky, set %s.angular_size",
                                 section);
    case REQUIRES_SKY_VIEW:
        return require_condition(view != WELKIN_VIEW_SPRITE, hint,
                                 "in the sprite view; it needs a sky, such as --view perspective");
    case REQUIRES_PERSPECTIVE_VIEW:
        return require_condition(view == WELKIN_VIEW_PERSPECTIVE || can_change_projection, hint,
                                 "in this view; it needs --view perspective");
    case REQUIRES_CAMERA_OUTPUT:
        return require_condition(query->output.uses_camera, hint,
                                 "on this output, which is in world axes and does not use the scene's camera; omit it");
    case REQUIRES_LIGHT_OUTPUT:
        return require_condition(query->output.has_lights, hint,
                                 "on pixels; it needs `welkin light` or `welkin export`. For a brighter image, set "
                                 "scene.exposure");
    case REQUIRES_PHYSICAL_LAYER:
        return require_condition(wk_scene_is_physical(scene), hint,
                                 "on a stylised scene; it needs a physical layer, such as --add sun --add atmosphere");
    case REQUIRES_NO_PHYSICAL_LAYER:
        layer = find_layer(scene, is_physical, nullptr);
        return require_condition(!layer, hint, "beside a physical layer; it needs --remove %s", layer);
    case REQUIRES_NO_BACKDROP:
        layer = find_layer(scene, is_backdrop, nullptr);
        return require_condition(!layer, hint, "behind %s, which is opaque; set that layer's colours", layer);
    case REQUIRES_OTHER_LAYER:
        return require_condition(find_layer(scene, is_kind_named, argument), hint,
                                 "on these layers; it needs --add %.*s", first_name_length, argument);
    case REQUIRES_NO_OTHER_LAYER:
        layer = find_layer(scene, is_kind_named, argument);
        return require_condition(!layer, hint, "beside the %s layer; it needs --remove %s", argument, layer);
    case REQUIRES_LAYER_PARAMETER:
        return require_condition(find_layer(scene, has_parameter, argument), hint,
                                 "on these layers; it needs one that has a %s parameter", argument);
    case REQUIRES_NONZERO:
        return require_condition(is_any_parameter_satisfied(query, argument, is_value_nonzero), hint,
                                 "while %s.%.*s is 0; set that too", section, first_name_length, argument);
    case REQUIRES_UNSET:
        return require_condition(is_any_parameter_satisfied(query, argument, is_value_unset), hint,
                                 "while %s.%s is set; it needs --set %s.%s=none", section, argument, section, argument);
    case REQUIRES_EPHEMERIS:
        return require_condition(uses_ephemeris(query, argument), hint,
                                 "while scene.sun_elevation and scene.sun_azimuth fix the sun; it needs --date, which "
                                 "unsets them");
    }
    return true;
}

static bool is_requirement_for(const Requirement *requirement, Span name) {
    if (strcmp(requirement->parameter_names, "*") == 0) return !wk_list_has_name(requirement->argument, name);
    return wk_list_has_name(requirement->parameter_names, name);
}

static welkin_status check_requirement(const EffectQuery *query, const Requirement *requirement, welkin_error *error) {
    welkin_error hint;
    if (!is_requirement_for(requirement, make_span(query->slot->parameter->name)) ||
        is_requirement_met(query, requirement, &hint))
        return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT, "%s has no effect %s", query->slot->key, hint.message);
}

welkin_status wk_check_key_effect(const welkin_scene *scene, const Slot *slot, OutputTraits output,
                                  const KeySet *chosen_keys, welkin_error *error) {
    EffectQuery query = {scene, slot, output, chosen_keys};
    const LayerDesc *desc = scene->sections[slot->section].desc;
    TRY(check_requirement(&query, &LUMINANCE_REQUIREMENT, error));
    for (const Requirement *requirement = desc->requirements; requirement->parameter_names; requirement++)
        TRY(check_requirement(&query, requirement, error));
    return WELKIN_OK;
}
