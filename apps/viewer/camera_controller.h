/* The user's rotation and zoom, relative to the scene's camera. A perspective view rotates its camera; the other views
   are 2D images, which are panned and magnified. */
#ifndef WELKIN_VIEWER_CAMERA_CONTROLLER_H
#define WELKIN_VIEWER_CAMERA_CONTROLLER_H

#include <welkin/render.h>

/* A zero-initialised value leaves the scene's camera unchanged. */
typedef struct CameraController {
    double yaw_deg, pitch_deg;
    double zoom_stops;
    double pan_x, pan_y; /* offset of the window's centre from the image's, as a fraction of image size */
} CameraController;

/* A scene at one time in a window. */
typedef struct Viewport {
    const welkin_scene *scene;
    double time_s;
    int width, height;
} Viewport;

/* Rotates or pans so that the image follows the pointer, which has moved by (x, y) pixels. */
void drag_camera(CameraController *controller, Viewport viewport, double x, double y);
void zoom_camera(CameraController *controller, Viewport viewport, double stops);

/* Sets `*scene` to a copy with the rotation and zoom applied to its camera. The caller destroys it. */
welkin_status copy_scene_with_camera(const CameraController *controller, Viewport viewport, welkin_scene **scene,
                                     welkin_error *error);
/* Sets `*shot` to the full image and `*region` to its visible part, which may be smaller than the window. */
void compute_visible_region(const CameraController *controller, Viewport viewport, welkin_shot *shot,
                            welkin_image *region);

#endif
