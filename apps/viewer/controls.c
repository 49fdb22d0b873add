/* Mouse and keyboard handling. overlay.c displays the bindings. */
#include <math.h>

#include "overlay.h"
#include "viewer.h"

static constexpr double FRAME_STEP_S = 1.0 / 60;
static constexpr double ZOOM_STEP_STOPS = 0.25;

static void step_time(Viewer *viewer, double step_s) {
    viewer->time_s = fmax(viewer->time_s + step_s, fmin(viewer->time_s, 0));
}

static void step_frame(Viewer *viewer, int frame_count) {
    viewer->is_paused = true;
    step_time(viewer, frame_count * FRAME_STEP_S);
}

static void toggle_full_screen(SDL_Window *window) {
    sdl.SetWindowFullscreen(window,
                            sdl.GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void handle_key_down(Viewer *viewer, SDL_Keysym key) {
    double step_s = key.mod & KMOD_SHIFT ? 10 : 1;
    switch (key.sym) {
    case SDLK_SPACE: viewer->is_paused = !viewer->is_paused; break;
    case SDLK_LEFT: step_time(viewer, -step_s); break;
    case SDLK_RIGHT: step_time(viewer, step_s); break;
    case SDLK_COMMA: step_frame(viewer, -1); break;
    case SDLK_PERIOD: step_frame(viewer, 1); break;
    case SDLK_HOME: viewer->time_s = 0; break;
    case SDLK_PLUS:
    case SDLK_KP_PLUS:
    case SDLK_EQUALS: zoom_camera(&viewer->controller, get_viewport(viewer), ZOOM_STEP_STOPS); break;
    case SDLK_MINUS:
    case SDLK_KP_MINUS: zoom_camera(&viewer->controller, get_viewport(viewer), -ZOOM_STEP_STOPS); break;
    case SDLK_r: viewer->controller = (CameraController){}; break;
    case SDLK_s: save_screenshot(viewer); break;
    case SDLK_f: toggle_full_screen(viewer->window); break;
    case SDLK_TAB: viewer->is_bar_hidden = !viewer->is_bar_hidden; break;
    case SDLK_h:
    case SDLK_F1: viewer->is_help_visible = !viewer->is_help_visible; break;
    case SDLK_q:
    case SDLK_ESCAPE: viewer->is_closing = true; break;
    default: break;
    }
}

static void scrub_timeline(Viewer *viewer, int x) {
    double fraction = (x - BAR_MARGIN) / ((double)viewer->width / viewer->pixel_ratio - 2 * BAR_MARGIN);
    viewer->time_s = viewer->scrub_start_s + viewer->timeline_span_s * fmin(fmax(fraction, 0), 0.9999);
}

static void handle_button_down(Viewer *viewer, SDL_MouseButtonEvent button) {
    viewer->is_scrubbing = !viewer->is_bar_hidden && button.y >= viewer->height / viewer->pixel_ratio - BAR_HEIGHT;
    viewer->scrub_start_s = floor(viewer->time_s / viewer->timeline_span_s) * viewer->timeline_span_s;
    if (viewer->is_scrubbing) scrub_timeline(viewer, button.x);
}

static void handle_drag(Viewer *viewer, SDL_MouseMotionEvent motion) {
    if (viewer->is_scrubbing)
        scrub_timeline(viewer, motion.x);
    else
        drag_camera(&viewer->controller, get_viewport(viewer), motion.xrel * viewer->pixel_ratio,
                    motion.yrel * viewer->pixel_ratio);
}

void handle_event(Viewer *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: viewer->is_closing = true; break;
    case SDL_KEYDOWN: handle_key_down(viewer, event->key.keysym); break;
    case SDL_MOUSEBUTTONDOWN: handle_button_down(viewer, event->button); break;
    case SDL_MOUSEBUTTONUP: viewer->is_scrubbing = false; break;
    case SDL_MOUSEWHEEL:
        zoom_camera(&viewer->controller, get_viewport(viewer), ZOOM_STEP_STOPS * event->wheel.y);
        break;
    case SDL_MOUSEMOTION:
        if (!event->motion.state) return;
        handle_drag(viewer, event->motion);
        break;
    default: return;
    }
    viewer->needs_redraw = true;
}
