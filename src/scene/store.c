/* Validates values and stores them in a scene. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "scene/number.h"
#include "scene/slot.h"

static constexpr double MAX_KEYFRAME_TIME_S = 1e9;

void wk_reset_value(Value *value, const welkin_parameter *parameter) {
    free(value->keyframes);
    *value = (Value){.is_set = !parameter->optional};
    memcpy(value->constant, parameter->initial, sizeof value->constant);
}

bool wk_is_always_zero(const Value *value) {
    for (int i = 0; i < value->keyframe_count; i++)
        if (value->keyframes[i].value[0] != 0) return false;
    return value->constant[0] == 0;
}

static welkin_status check_value(const Slot *slot, const double value[3], welkin_error *error) {
    const welkin_parameter *parameter = slot->parameter;
    if (parameter->type == WELKIN_TEXTURE)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is a texture; give it a path or pixels", slot->key);
    for (int i = 0; i < get_channel_count(parameter); i++) {
        bool in_range = value[i] >= parameter->min && value[i] <= parameter->max;
        if (in_range && (!is_integer_parameter(parameter) || value[i] == floor(value[i]))) continue;
        bool is_color = parameter->type == WELKIN_COLOR;
        return wk_fail(error, WELKIN_BAD_INPUT, "%s %s %s; use %s%s to %s%s%s", slot->key,
                       is_color ? "has a channel of" : "is", wk_format_number(value[i]).text,
                       is_integer_parameter(parameter) ? "an integer from " : "", wk_format_number(parameter->min).text,
                       wk_format_number(parameter->max).text, *parameter->unit ? " " : "",
                       is_color ? ", or a colour such as #ff8800" : parameter->unit);
    }
    return WELKIN_OK;
}

welkin_status wk_store_constant(welkin_scene *scene, const Slot *slot, const double value[3], welkin_error *error) {
    TRY(check_value(slot, value, error));
    Value *stored = get_slot_value(scene, slot);
    wk_reset_value(stored, slot->parameter);
    stored->is_set = true;
    for (int i = 0; i < get_channel_count(slot->parameter); i++) stored->constant[i] = value[i];
    return WELKIN_OK;
}

static bool supports_keyframes(const Slot *slot) {
    welkin_parameter_type type = slot->parameter->type;
    if (strcmp(slot->key, "scene.loop") == 0) return false;
    return type == WELKIN_NUMBER || type == WELKIN_RATE || type == WELKIN_WHOLE || type == WELKIN_COLOR;
}

static welkin_status check_keyframe(const Slot *slot, const welkin_keyframe *keyframe, double previous_s,
                                    welkin_error *error) {
    if (!(fabs(keyframe->time_s) <= MAX_KEYFRAME_TIME_S))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has a keyframe at %s s; keep within %s s of zero", slot->key,
                       wk_format_number(keyframe->time_s).text, wk_format_number(MAX_KEYFRAME_TIME_S).text);
    if (keyframe->time_s <= previous_s)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has a keyframe at %s s after one at %s s; times must increase",
                       slot->key, wk_format_number(keyframe->time_s).text, wk_format_number(previous_s).text);
    if ((unsigned)keyframe->easing > WELKIN_HOLD)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has an unknown easing; use one of welkin_easing", slot->key);
    return check_value(slot, keyframe->value, error);
}

welkin_status wk_store_keyframes(welkin_scene *scene, const Slot *slot, const welkin_keyframe *keyframes, int count,
                                 welkin_error *error) {
    if (!supports_keyframes(slot))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s cannot change over time; give it one value", slot->key);
    if (count < 1 || count > WELKIN_MAX_KEYFRAMES)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has %d keyframes; use 1 to %d", slot->key, count,
                       WELKIN_MAX_KEYFRAMES);
    for (int i = 0; i < count; i++)
        TRY(check_keyframe(slot, &keyframes[i], i > 0 ? keyframes[i - 1].time_s : -HUGE_VAL, error));

    welkin_keyframe *copy = calloc((size_t)count, sizeof *copy);
    if (!copy) return wk_fail_no_memory(error);
    for (int i = 0; i < count; i++) {
        copy[i].time_s = keyframes[i].time_s;
        memcpy(copy[i].value, keyframes[i].value, (size_t)get_channel_count(slot->parameter) * sizeof(double));
        /* Integer parameters use step interpolation, and the last keyframe has no easing. */
        if (i + 1 < count) copy[i].easing = is_integer_parameter(slot->parameter) ? WELKIN_HOLD : keyframes[i].easing;
    }
    Value *stored = get_slot_value(scene, slot);
    free(stored->keyframes);
    *stored = (Value){.is_set = true, .keyframes = copy, .keyframe_count = count};
    memcpy(stored->constant, copy->value, sizeof stored->constant);
    return WELKIN_OK;
}

welkin_status welkin_set(welkin_scene *scene, const char *key, double value, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(key);
    Slot slot;
    TRY(wk_find_key(scene, key, &slot, error));
    if (slot.parameter->type == WELKIN_COLOR)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is a colour; use welkin_set_color", slot.key);
    return wk_store_constant(scene, &slot, (double[3]){value}, error);
}

welkin_status welkin_set_color(welkin_scene *scene, const char *key, double red, double green, double blue,
                               welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(key);
    Slot slot;
    TRY(wk_find_key(scene, key, &slot, error));
    if (slot.parameter->type != WELKIN_COLOR)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is not a colour; use welkin_set", slot.key);
    return wk_store_constant(scene, &slot, (double[3]){red, green, blue}, error);
}

welkin_status welkin_set_keyframes(welkin_scene *scene, const char *key, const welkin_keyframe *keyframes, int count,
                                   welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(key);
    if (count > 0) CHECK_NOT_NULL(keyframes);
    Slot slot;
    TRY(wk_find_key(scene, key, &slot, error));
    return wk_store_keyframes(scene, &slot, keyframes, count, error);
}
