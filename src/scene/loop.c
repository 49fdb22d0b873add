/* Validates and sets a scene's loop period. */
#include <math.h>
#include <string.h>

#include <welkin/render.h>

#include "core/error.h"
#include "scene/number.h"
#include "scene/slot.h"

static bool has_equal_endpoints(const Value *value, const welkin_parameter *parameter, double start_s, double end_s) {
    double start[3], end[3];
    wk_evaluate_value(value, start_s, start);
    wk_evaluate_value(value, end_s, end);
    for (int i = 0; i < 3; i++) {
        double difference = is_periodic_angle(parameter) ? remainder(end[i] - start[i], 360) : end[i] - start[i];
        if (fabs(difference) > 1e-9 * fmax(1, fabs(start[i]))) return false;
    }
    return true;
}

/* Only the perspective view uses camera.pitch and camera.fov. */
static bool is_unused_camera_parameter(const welkin_scene *scene, int section, const char *name) {
    return section == CAMERA_SECTION && strcmp(name, "yaw") != 0 && welkin_scene_view(scene) != WELKIN_VIEW_PERSPECTIVE;
}

welkin_status wk_set_loop(welkin_scene *scene, double start_s, double duration_s, welkin_error *error) {
    if (!wk_is_always_zero(wk_get_setting(scene, "time_lapse")))
        return wk_fail(error, WELKIN_BAD_INPUT, "a running date cannot loop; set scene.time_lapse to 0");
    double end_s = start_s + duration_s;
    for (int s = 0; s < scene->section_count; s++) {
        const Section *section = &scene->sections[s];
        for (int i = 0; i < section->desc->section.parameter_count; i++) {
            const welkin_parameter *parameter = &section->desc->section.parameters[i];
            const char *name = parameter->name;
            if (has_equal_endpoints(&section->values[i], parameter, start_s, end_s) ||
                is_unused_camera_parameter(scene, s, name))
                continue;
            return wk_fail(error, WELKIN_BAD_INPUT,
                           "%s.%s cannot loop; give its keyframes the same value at %s s and at %s s", section->name,
                           name, wk_format_number(start_s).text, wk_format_number(end_s).text);
        }
    }
    TRY(welkin_set(scene, "scene.loop", duration_s, error));
    for (int s = 0; s < scene->section_count; s++) scene->sections[s].loop_origin_s = start_s;
    return WELKIN_OK;
}

welkin_status welkin_set_loop(welkin_scene *scene, double duration_s, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    return wk_set_loop(scene, 0, duration_s, error);
}
