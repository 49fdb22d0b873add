/* The viewer's main loop: requests images, presents them, and scales resolution to maintain the frame rate. */
#include <math.h>
#include <stdio.h>

#include "../cli/clock.h"
#include "overlay.h"
#include "viewer.h"

/* An animating image is downscaled to render within MAX_FRAME_TIME_S; a static one is drawn at full resolution. */
static constexpr double MAX_FRAME_TIME_S = 1.0 / 20;
static constexpr double MIN_FRAME_TIME_S = 1.0 / 240;
static constexpr double FPS_INTERVAL_S = 0.5;
static constexpr double IDLE_DELAY_S = 0.15;
/* The resolution rises again only if the predicted frame time is below this fraction of MAX_FRAME_TIME_S. */
static constexpr double DOWNSCALE_HYSTERESIS = 0.7;
enum { MAX_DOWNSCALE = 4, IDLE_TIMEOUT_MS = 50 };

typedef struct DisplayState {
    RenderThread render_thread;
    bool is_request_pending, on_gpu;
    double request_time_s, last_update_time_s;
    int downscale, pending_downscale, shown_downscale; /* while animating; of the pending image; of the shown one */
    int slow_frame_count;
    SDL_Texture *texture;
    int texture_width, texture_height;
    int frame_count;
    double fps_start_time_s, fps;
    char title[1024];
} DisplayState;

static void request_frame(Viewer *viewer, DisplayState *display, int downscale) {
    Viewport viewport = get_viewport(viewer);
    viewport.width = (viewport.width + downscale - 1) / downscale;
    viewport.height = (viewport.height + downscale - 1) / downscale;
    welkin_scene *scene;
    if (copy_scene_with_camera(&viewer->controller, viewport, &scene, &viewer->draw_error) != WELKIN_OK) return;
    welkin_shot shot;
    welkin_image region;
    compute_visible_region(&viewer->controller, viewport, &shot, &region);
    request_image(&display->render_thread, scene, shot, region);
    display->is_request_pending = true;
    display->request_time_s = get_monotonic_time_s();
    display->pending_downscale = downscale;
    viewer->needs_redraw = false;
}

/* A single slow frame is ignored, since it may include shader compilation or a LUT update. */
static void update_downscale(DisplayState *display) {
    double full_resolution_s =
        display->render_thread.draw_duration_s * display->pending_downscale * display->pending_downscale;
    int downscale = display->downscale;
    display->slow_frame_count =
        full_resolution_s > MAX_FRAME_TIME_S * downscale * downscale ? display->slow_frame_count + 1 : 0;
    if (display->slow_frame_count > 1)
        display->downscale = (int)fmin(ceil(sqrt(full_resolution_s / MAX_FRAME_TIME_S)), MAX_DOWNSCALE);
    if (full_resolution_s < DOWNSCALE_HYSTERESIS * MAX_FRAME_TIME_S * (downscale - 1) * (downscale - 1))
        display->downscale--;
}

static void receive_frame(Viewer *viewer, DisplayState *display) {
    const RenderThread *render_thread = &display->render_thread;
    wait_for_image(&display->render_thread);
    display->is_request_pending = false;
    display->on_gpu = render_thread->gpu;
    viewer->draw_error = render_thread->status == WELKIN_OK ? (welkin_error){""} : render_thread->error;
    display->shown_downscale = display->pending_downscale;
    if (render_thread->status != WELKIN_OK) return;
    if (render_thread->image.width != display->texture_width ||
        render_thread->image.height != display->texture_height) {
        if (display->texture) sdl.DestroyTexture(display->texture);
        display->texture_width = render_thread->image.width;
        display->texture_height = render_thread->image.height;
        display->texture = sdl.CreateTexture(viewer->renderer, SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING,
                                             display->texture_width, display->texture_height);
    }
    sdl.UpdateTexture(display->texture, nullptr, render_thread->image.pixels, 4 * render_thread->image.width);
    display->frame_count++;
    update_downscale(display);
}

static void update_window_size(Viewer *viewer) {
    int width, height, logical_width;
    sdl.GetRendererOutputSize(viewer->renderer, &width, &height);
    sdl.GetWindowSize(viewer->window, &logical_width, nullptr);
    viewer->needs_redraw |= width != viewer->width || height != viewer->height;
    viewer->width = width;
    viewer->height = height;
    viewer->pixel_ratio = (int)fmax(round((double)width / logical_width), 1);
}

static void update_time(Viewer *viewer, DisplayState *display) {
    double now_s = get_monotonic_time_s();
    if (!viewer->is_paused && !viewer->is_scrubbing) {
        viewer->time_s += now_s - display->last_update_time_s;
        viewer->needs_redraw = true;
    }
    display->last_update_time_s = now_s;
    if (now_s > viewer->notification_expiry_s) viewer->notification.message[0] = '\0';
    if (now_s < display->fps_start_time_s + FPS_INTERVAL_S ||
        (display->frame_count == 0 && display->is_request_pending))
        return;
    display->fps = display->frame_count / (now_s - display->fps_start_time_s);
    display->frame_count = 0;
    display->fps_start_time_s = now_s;
}

static void set_title(const Viewer *viewer, DisplayState *display, const char *error_text) {
    char title[sizeof display->title], time[48] = "";
    if (viewer->is_paused) snprintf(time, sizeof time, " (paused at %.2f s)", viewer->time_s);
    snprintf(title, sizeof title, "%.400s%s%s%s - Welkin", viewer->arguments->operand, time, *error_text ? ": " : "",
             error_text);
    if (strcmp(title, display->title) != 0) sdl.SetWindowTitle(viewer->window, title);
    memcpy(display->title, title, sizeof title);
}

static void present_frame(const Viewer *viewer, DisplayState *display) {
    sdl.SetRenderDrawColor(viewer->renderer, 0, 0, 0, 255);
    sdl.RenderClear(viewer->renderer);
    int width = display->texture_width * display->shown_downscale,
        height = display->texture_height * display->shown_downscale;
    SDL_Rect destination = {(viewer->width - width) / 2, (viewer->height - height) / 2, width, height};
    if (display->texture) sdl.RenderCopy(viewer->renderer, display->texture, nullptr, &destination);

    char left[64], right[128], rate[32] = "paused";
    if (!viewer->is_paused) snprintf(rate, sizeof rate, "%.0f fps", display->fps);
    snprintf(left, sizeof left, "%.2f s    %s", viewer->time_s, rate);
    snprintf(right, sizeof right, "%dx%d on the %s    H for help", display->texture_width, display->texture_height,
             display->on_gpu ? "GPU" : "CPU");
    double span_count = viewer->time_s / viewer->timeline_span_s;
    const char *error_text = *viewer->load_error.message ? viewer->load_error.message : viewer->draw_error.message;
    draw_overlay(viewer->renderer,
                 &(Overlay){left, right, span_count - floor(span_count), error_text, viewer->notification.message,
                            !viewer->is_bar_hidden, viewer->is_help_visible, viewer->pixel_ratio});
    sdl.RenderPresent(viewer->renderer);
    set_title(viewer, display, error_text);
}

/* Waits for an event or a timeout, then drains the event queue. Returns whether the window must be presented again. */
static bool process_events(Viewer *viewer, DisplayState *display) {
    SDL_Event event;
    bool is_due = viewer->needs_redraw && !display->is_request_pending, needs_present = false;
    for (int has_event = sdl.WaitEventTimeout(&event, is_due ? 1 : IDLE_TIMEOUT_MS); has_event;
         has_event = sdl.PollEvent(&event)) {
        if (event.type == SDL_USEREVENT) receive_frame(viewer, display);
        handle_event(viewer, &event);
        needs_present |= event.type == SDL_USEREVENT || event.type == SDL_WINDOWEVENT || event.type == SDL_KEYDOWN;
    }
    return needs_present;
}

welkin_status run_viewer(Viewer *viewer, welkin_backend backend, welkin_error *error) {
    DisplayState display = {.downscale = 1, .shown_downscale = 1};
    TRY(start_render_thread(&display.render_thread, backend, error));
    display.last_update_time_s = display.fps_start_time_s = get_monotonic_time_s();
    update_window_size(viewer);
    while (!viewer->is_closing) {
        welkin_error previous_error = viewer->load_error, previous_notification = viewer->notification;
        bool needs_present = process_events(viewer, &display);
        update_window_size(viewer);
        poll_scene_file(viewer);
        update_time(viewer, &display);
        double elapsed_s = get_monotonic_time_s() - display.request_time_s;
        bool is_hidden = sdl.GetWindowFlags(viewer->window) & SDL_WINDOW_MINIMIZED;
        if (is_hidden) viewer->needs_redraw = false;
        if (!display.is_request_pending && viewer->needs_redraw && elapsed_s > MIN_FRAME_TIME_S)
            request_frame(viewer, &display, display.downscale);
        if (!display.is_request_pending && !viewer->needs_redraw && display.shown_downscale > 1 &&
            elapsed_s > IDLE_DELAY_S)
            request_frame(viewer, &display, 1);
        if (needs_present || strcmp(previous_error.message, viewer->load_error.message) != 0 ||
            strcmp(previous_notification.message, viewer->notification.message) != 0)
            present_frame(viewer, &display);
    }
    if (display.is_request_pending) wait_for_image(&display.render_thread);
    stop_render_thread(&display.render_thread);
    return WELKIN_OK;
}
