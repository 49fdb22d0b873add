/* Keyframe interpolation and integration. */
#include <math.h>

#include "scene/scene.h"

/* Returns the index of the last keyframe at or before `time_s`, or 0. */
static int find_keyframe_index(const Value *value, double time_s) {
    int low = 0, high = value->keyframe_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (value->keyframes[middle].time_s <= time_s)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static double evaluate_easing(welkin_easing easing, double t) {
    return easing == WELKIN_HOLD ? 0 : easing == WELKIN_SMOOTH ? t * t * (3 - 2 * t) : t;
}

/* The integral of `evaluate_easing` from 0 to t. */
static double integrate_easing(welkin_easing easing, double t) {
    return easing == WELKIN_HOLD ? 0 : easing == WELKIN_SMOOTH ? t * t * t * (1 - t / 2) : t * t / 2;
}

void wk_evaluate_value(const Value *value, double time_s, double result[3]) {
    if (value->keyframe_count == 0) {
        for (int i = 0; i < 3; i++) result[i] = value->constant[i];
        return;
    }
    int index = find_keyframe_index(value, time_s);
    const welkin_keyframe *from = &value->keyframes[index];
    bool is_between = index + 1 < value->keyframe_count && time_s > from->time_s;
    const welkin_keyframe *to = is_between ? from + 1 : from;
    double weight =
        is_between ? evaluate_easing(from->easing, (time_s - from->time_s) / (to->time_s - from->time_s)) : 0;
    for (int i = 0; i < 3; i++) result[i] = from->value[i] + weight * (to->value[i] - from->value[i]);
}

/* Returns the integral from `from` to `time_s`, which must not exceed the next keyframe's time. */
static double integrate_segment(const welkin_keyframe *from, double time_s) {
    const welkin_keyframe *to = from + 1;
    double duration_s = to->time_s - from->time_s, elapsed_s = time_s - from->time_s;
    return from->value[0] * elapsed_s +
           (to->value[0] - from->value[0]) * duration_s * integrate_easing(from->easing, elapsed_s / duration_s);
}

double wk_integrate_value(const Value *value, double from_s, double to_s) {
    if (value->keyframe_count == 0) return value->constant[0] * (to_s - from_s);
    double start_s = fmin(from_s, to_s), end_s = fmax(from_s, to_s);
    const welkin_keyframe *first = value->keyframes, *last = first + value->keyframe_count - 1;
    double integral = first->value[0] * fmax(0, fmin(end_s, first->time_s) - start_s) +
                      last->value[0] * fmax(0, end_s - fmax(start_s, last->time_s));
    for (const welkin_keyframe *key = first + find_keyframe_index(value, start_s); key < last && key->time_s < end_s;
         key++)
        integral +=
            integrate_segment(key, fmin(end_s, key[1].time_s)) - integrate_segment(key, fmax(start_s, key->time_s));
    return to_s < from_s ? -integral : integral;
}

void wk_extend_time_range(const Value *value, double *first_s, double *last_s) {
    if (value->keyframe_count == 0) return;
    *first_s = fmin(*first_s, value->keyframes[0].time_s);
    *last_s = fmax(*last_s, value->keyframes[value->keyframe_count - 1].time_s);
}

bool wk_get_keyframe_range(const welkin_scene *scene, double *first_s, double *last_s) {
    *first_s = *last_s = 0.0;
    for (const Section *section = scene->sections; section < scene->sections + scene->section_count; section++)
        for (int i = 0; i < section->desc->section.parameter_count; i++)
            wk_extend_time_range(&section->values[i], first_s, last_s);
    return *last_s > *first_s;
}
