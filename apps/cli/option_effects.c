#include "option_effects.h"

#include "frame/frame.h"
#include "given_keys.h"

/* "none", and 0 where that is the default, ask for no effect. */
static bool is_neutral_value(const Value *value, const welkin_parameter *parameter) {
    return !value->is_set || (!parameter->optional && parameter->type != WELKIN_COLOR && parameter->initial[0] == 0 &&
                              wk_is_always_zero(value));
}

static welkin_status check_given_key(const Arguments *arguments, const Slot *slot, OutputTraits output,
                                     const KeySet *given_keys, welkin_error *error) {
    welkin_scene *scene = arguments->scene;
    if (is_neutral_value(get_slot_value(scene, slot), slot->parameter)) return WELKIN_OK;
    Slot sun_slot;
    int sun_count = find_stylised_sun_slots(scene, slot, &sun_slot);
    if (sun_count > 1)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%s has no effect on a scene with %d stylised suns; set one's own key, such as %s", slot->key,
                       sun_count, sun_slot.key);
    if (sun_count == 1 && is_key_given(arguments, sun_slot.key))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s and %s both position the sun; omit one", slot->key, sun_slot.key);
    return wk_check_key_effect(scene, sun_count ? &sun_slot : slot, output, given_keys, error);
}

welkin_status check_given_keys(const Arguments *arguments, OutputTraits output, welkin_error *error) {
    KeySet given_keys = {};
    Assignment assignment;
    for (int i = 0; i < arguments->given_count; i++) {
        TRY(parse_assignment(arguments->scene, arguments->given[i], &assignment, error));
        if (assignment.value_text) given_keys.contains[assignment.slot.section][assignment.slot.index] = true;
    }
    for (int i = 0; i < arguments->given_count; i++) {
        TRY(parse_assignment(arguments->scene, arguments->given[i], &assignment, error));
        welkin_error cause;
        if (assignment.value_text &&
            check_given_key(arguments, &assignment.slot, output, &given_keys, &cause) != WELKIN_OK)
            return wk_fail(error, WELKIN_BAD_INPUT, "--%s: %s", arguments->given[i].name, cause.message);
    }
    return WELKIN_OK;
}

/* The targets that have billboards are 3D engines, which draw through their own camera. */
static bool has_own_camera(const char *target_name) {
    const welkin_export_target *target;
    for (int i = 0; (target = welkin_export_target_at(i)); i++)
        if (wk_is_same_name(make_span(target_name), target->name)) return target->has_billboard;
    return false;
}

/* Returns why an export of `scene` has no calendar, and the remedy, or nullptr if it has one. */
static const char *explain_missing_calendar(const welkin_scene *scene, bool is_frozen) {
    if (!wk_scene_is_physical(scene))
        return "on a stylised scene; it needs a physical layer, such as --add sun --add atmosphere";
    if (wk_get_setting(scene, "lat")->keyframe_count > 1 || wk_get_setting(scene, "lon")->keyframe_count > 1)
        return "while scene.lat or scene.lon has keyframes; it needs a fixed location";
    if (is_frozen && wk_is_always_zero(wk_get_setting(scene, "time_lapse")))
        return "with --freeze, which fixes the date; omit one, or set scene.time_lapse";
    return nullptr;
}

welkin_status check_export_options(const Arguments *arguments, const welkin_export_options *options,
                                   welkin_error *error) {
    const char *cause = options->days ? explain_missing_calendar(arguments->scene, options->freeze) : nullptr;
    if (cause) return wk_fail(error, WELKIN_BAD_INPUT, "--days has no effect %s", cause);
    if (options->billboard) {
        if (is_key_given(arguments, "scene.view") &&
            wk_evaluate_setting(arguments->scene, "view", 0) > WELKIN_VIEW_SPRITE)
            return wk_fail(error, WELKIN_BAD_INPUT, "--billboard uses the sprite view; omit it or --view");
        TRY(welkin_set(arguments->scene, "scene.view", WELKIN_VIEW_SPRITE, error));
    }
    OutputTraits output = {
        .uses_camera = !has_own_camera(options->target), .has_lights = true, .has_live_parameters = !options->freeze};
    return check_given_keys(arguments, output, error);
}
