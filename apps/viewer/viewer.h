/* The viewer's state, which controls.c modifies and loop.c displays. */
#ifndef WELKIN_VIEWER_VIEWER_H
#define WELKIN_VIEWER_VIEWER_H

#include <sys/stat.h>

#include "../cli/command.h"
#include "camera_controller.h"
#include "render_thread.h"
#include "sdl.h"

typedef struct Viewer {
    const Arguments *arguments;
    welkin_scene *scene;                  /* the last one that loaded successfully */
    struct stat loaded_stat, polled_stat; /* of the scene file, at the last load and at the last poll */
    double last_poll_time_s;

    double time_s;
    double timeline_span_s; /* the timeline shows the interval of this length that contains `time_s` */
    CameraController controller;
    bool is_paused, is_scrubbing, is_closing, is_bar_hidden, is_help_visible;
    double scrub_start_s;
    bool needs_redraw; /* the state has changed since the last image request */

    welkin_error load_error, draw_error, notification;
    double notification_expiry_s;

    SDL_Window *window;
    SDL_Renderer *renderer;
    int width, height, pixel_ratio; /* the size in pixels, and pixels per logical unit */
} Viewer;

static inline Viewport get_viewport(const Viewer *viewer) {
    return (Viewport){viewer->scene, viewer->time_s, viewer->width, viewer->height};
}

void handle_event(Viewer *viewer, const SDL_Event *event);
/* Reloads the scene file if it has changed. */
void poll_scene_file(Viewer *viewer);
/* Records the scene file's initial status, and fits the timeline to the scene. */
void handle_scene_loaded(Viewer *viewer);
void save_screenshot(Viewer *viewer);
/* Runs the main loop until the window is closed. */
welkin_status run_viewer(Viewer *viewer, welkin_backend backend, welkin_error *error);

#endif
