/* Evaluates a scene's parameters at one time, in the layout that shading code takes. */
#include <math.h>

#include "ephemeris/celestial_state.h"
#include "frame.h"
#include "scene/pins.h"

double wk_get_loop_seconds(const welkin_scene *scene) { return wk_evaluate_setting(scene, "loop", 0.0); }

/* Writes the integral of `rate` since the clock last wrapped to integrals[0], and over a full loop to integrals[1]. The
   clock wraps at multiples of `loop_s`, so a loop that starts at `origin_s` may contain a wrap. Before that wrap, the
   integral is measured back from the full-loop value. */
static void integrate_rate(const Value *rate, double time_s, double loop_s, double origin_s, double integrals[2]) {
    double loop_start_s = origin_s + floor((time_s - origin_s) / loop_s) * loop_s;
    double wrap_time_s = floor(time_s / loop_s) * loop_s;
    integrals[1] = wk_integrate_value(rate, loop_start_s, loop_start_s + loop_s);
    integrals[0] = wrap_time_s >= loop_start_s ? wk_integrate_value(rate, wrap_time_s, time_s)
                                               : integrals[1] - wk_integrate_value(rate, time_s, wrap_time_s + loop_s);
}

void wk_pack_parameters(const Section *section, double time_s, double loop_s, float *params) {
    for (int i = 0; i < section->desc->section.parameter_count; i++) {
        const welkin_parameter *parameter = &section->desc->section.parameters[i];
        const Value *value = &section->values[i];
        int count = get_parameter_float_count(parameter);
        double floats[4] = {};
        if (parameter->type == WELKIN_RATE) {
            integrate_rate(value, time_s, loop_s, section->loop_origin_s, floats);
        } else if (parameter->type == WELKIN_TEXTURE) {
            floats[0] = section->texture.grey != nullptr;
        } else if (value->is_set && count > 0) {
            wk_evaluate_value(value, time_s, floats);
            if (parameter->type != WELKIN_NUMBER && parameter->type != WELKIN_COLOR) floats[0] = floor(floats[0] + 0.5);
            if (parameter->optional) floats[count - 1] = 1.0;
        }
        for (int k = 0; k < count; k++) *params++ = (float)floats[k];
    }
}

double wk_get_scene_date(const welkin_scene *scene, double time_s) {
    double date_s = wk_get_setting(scene, "date")->is_set ? wk_evaluate_setting(scene, "date", time_s) : DEFAULT_DATE_S;
    return date_s + wk_integrate_value(wk_get_setting(scene, "time_lapse"), 0.0, time_s);
}

double wk_get_pin_elapsed_days(const welkin_scene *scene, double time_s) {
    if (!wk_pins_follow_time_lapse(scene)) return 0.0;
    return wk_integrate_value(wk_get_setting(scene, "time_lapse"), 0.0, time_s) / SECONDS_PER_DAY;
}

CelestialState wk_compute_scene_celestial_state(const welkin_scene *scene, double time_s) {
    double date_s = wk_get_scene_date(scene, time_s);
    CelestialState celestial_state;
    wk_compute_celestial_state(date_s, wk_evaluate_setting(scene, "lat", time_s),
                               wk_evaluate_setting(scene, "lon", time_s), &celestial_state);
    return celestial_state;
}

bool wk_scene_is_physical(const welkin_scene *scene) {
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (scene->sections[i].desc->traits & PHYSICAL) return true;
    return false;
}

welkin_view welkin_scene_view(const welkin_scene *scene) {
    if (!scene) return WELKIN_VIEW_AUTO;
    welkin_view view = (welkin_view)wk_evaluate_setting(scene, "view", 0.0);
    if (view != WELKIN_VIEW_AUTO) return view;
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (!(scene->sections[i].desc->traits & SPRITE_CAPABLE)) return WELKIN_VIEW_PERSPECTIVE;
    return WELKIN_VIEW_SPRITE;
}
