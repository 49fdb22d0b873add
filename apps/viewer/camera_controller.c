#include "camera_controller.h"

#include <math.h>

#include "core/error.h"

static constexpr double MAX_2D_ZOOM_STOPS = 3;
static constexpr double MIN_FOV_DEG = 0.1;
static constexpr double MAX_FOV_DEG = 170;

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }
static bool is_perspective(Viewport viewport) { return welkin_scene_view(viewport.scene) == WELKIN_VIEW_PERSPECTIVE; }

static double get_scene_value(Viewport viewport, const char *key) {
    double value[3] = {};
    (void)welkin_get(viewport.scene, key, viewport.time_s, value, nullptr);
    return value[0];
}

static double compute_fov_deg(const CameraController *controller, Viewport viewport) {
    return clamp(get_scene_value(viewport, "camera.fov") * exp2(-controller->zoom_stops), MIN_FOV_DEG, MAX_FOV_DEG);
}

static welkin_shot make_full_shot(const CameraController *controller, Viewport viewport) {
    welkin_view view = welkin_scene_view(viewport.scene);
    double scale = is_perspective(viewport) ? 1 : exp2(clamp(controller->zoom_stops, 0, MAX_2D_ZOOM_STOPS));
    welkin_shot shot = {(int)(viewport.width * scale), (int)(viewport.height * scale), .time_s = viewport.time_s};
    int aspect = view == WELKIN_VIEW_CUBE ? 6 : view == WELKIN_VIEW_EQUIRECT ? 2 : 0;
    if (aspect) {
        shot.height = (int)fmax(fmin(shot.height, (double)shot.width / aspect), 1);
        shot.width = aspect * shot.height;
    }
    return shot;
}

static double clamp_pan(double pan, int image_px, int window_px) {
    double max_pan = fmax(0.5 - 0.5 * window_px / image_px, 0);
    return clamp(pan, -max_pan, max_pan);
}

void drag_camera(CameraController *controller, Viewport viewport, double x, double y) {
    if (is_perspective(viewport)) {
        double degrees_per_px = compute_fov_deg(controller, viewport) / viewport.height,
               scene_pitch_deg = get_scene_value(viewport, "camera.pitch");
        controller->yaw_deg -= x * degrees_per_px;
        controller->pitch_deg =
            clamp(controller->pitch_deg + y * degrees_per_px, -90 - scene_pitch_deg, 90 - scene_pitch_deg);
    } else {
        welkin_shot shot = make_full_shot(controller, viewport);
        controller->pan_x = clamp_pan(controller->pan_x - x / shot.width, shot.width, viewport.width);
        controller->pan_y = clamp_pan(controller->pan_y - y / shot.height, shot.height, viewport.height);
    }
}

void zoom_camera(CameraController *controller, Viewport viewport, double stops) {
    controller->zoom_stops += stops;
    controller->zoom_stops = is_perspective(viewport)
                                 ? log2(get_scene_value(viewport, "camera.fov") / compute_fov_deg(controller, viewport))
                                 : clamp(controller->zoom_stops, 0, MAX_2D_ZOOM_STOPS);
    drag_camera(controller, viewport, 0, 0);
}

welkin_status copy_scene_with_camera(const CameraController *controller, Viewport viewport, welkin_scene **scene,
                                     welkin_error *error) {
    TRY(welkin_scene_copy(viewport.scene, scene, error));
    if (!is_perspective(viewport)) return WELKIN_OK;
    /* Each value is within its parameter's range. */
    (void)welkin_set(*scene, "camera.yaw", fmod(get_scene_value(viewport, "camera.yaw") + controller->yaw_deg, 360),
                     nullptr);
    (void)welkin_set(*scene, "camera.pitch",
                     clamp(get_scene_value(viewport, "camera.pitch") + controller->pitch_deg, -90, 90), nullptr);
    (void)welkin_set(*scene, "camera.fov", compute_fov_deg(controller, viewport), nullptr);
    return WELKIN_OK;
}

static int get_visible_offset(double pan, int image_px, int visible_px) {
    return (int)clamp((0.5 + pan) * image_px - 0.5 * visible_px, 0, image_px - visible_px);
}

void compute_visible_region(const CameraController *controller, Viewport viewport, welkin_shot *shot,
                            welkin_image *region) {
    *shot = make_full_shot(controller, viewport);
    *region = (welkin_image){.width = (int)fmin(shot->width, viewport.width),
                             .height = (int)fmin(shot->height, viewport.height),
                             .alpha = WELKIN_PREMULTIPLIED};
    region->x = get_visible_offset(controller->pan_x, shot->width, region->width);
    region->y = get_visible_offset(controller->pan_y, shot->height, region->height);
}
