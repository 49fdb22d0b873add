/* The viewer's file I/O: scene reloading and screenshots. */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "../cli/arguments.h"
#include "../cli/clock.h"
#include "bake/textures.h"
#include "frame/checks.h"
#include "viewer.h"

static constexpr double POLL_INTERVAL_S = 0.1;
static constexpr double NOTIFICATION_DURATION_S = 3;
static constexpr double DEFAULT_TIMELINE_SPAN_S = 60;

/* Returns zeros for a preset, or while an editor has temporarily removed the file. */
static struct stat get_file_stat(const char *path) {
    struct stat file_stat;
    return stat(path, &file_stat) == 0 ? file_stat : (struct stat){};
}

static bool is_same_stat(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

void handle_scene_loaded(Viewer *viewer) {
    if (viewer->last_poll_time_s == 0)
        viewer->loaded_stat = viewer->polled_stat = get_file_stat(viewer->arguments->operand);
    double first_s, last_s;
    wk_get_keyframe_range(viewer->scene, &first_s, &last_s);
    viewer->timeline_span_s = last_s > 0 ? last_s : fmin(wk_get_loop_seconds(viewer->scene), DEFAULT_TIMELINE_SPAN_S);
    viewer->needs_redraw = true;
}

static welkin_status load_and_check_scene(Arguments *arguments, double time_s, welkin_error *error) {
    TRY(load_scene(arguments, error));
    TRY(wk_load_textures(arguments->scene, get_option_text(arguments, "texture-root"), error));
    return wk_check_layers(arguments->scene, time_s, error);
}

static void reload_scene(Viewer *viewer) {
    Arguments reload_arguments = *viewer->arguments;
    reload_arguments.scene = nullptr;
    viewer->load_error.message[0] = '\0';
    if (load_and_check_scene(&reload_arguments, viewer->time_s, &viewer->load_error) != WELKIN_OK) {
        fprintf(stderr, "welkin: %s\n", viewer->load_error.message);
        welkin_scene_destroy(reload_arguments.scene);
        return;
    }
    welkin_scene_destroy(viewer->scene);
    viewer->scene = reload_arguments.scene;
    handle_scene_loaded(viewer);
}

void poll_scene_file(Viewer *viewer) {
    if (get_monotonic_time_s() < viewer->last_poll_time_s + POLL_INTERVAL_S) return;
    viewer->last_poll_time_s = get_monotonic_time_s();
    struct stat current_stat = get_file_stat(viewer->arguments->operand);
    /* Debounces: a file that changed since the last poll may be only partly written. */
    if (is_same_stat(&current_stat, &viewer->polled_stat) && !is_same_stat(&current_stat, &viewer->loaded_stat)) {
        viewer->loaded_stat = current_stat;
        reload_scene(viewer);
    }
    viewer->polled_stat = current_stat;
}

static welkin_status bake_viewport(const Viewer *viewer, const char *path, welkin_error *error) {
    welkin_scene *scene;
    TRY(copy_scene_with_camera(&viewer->controller, get_viewport(viewer), &scene, error));
    welkin_shot shot;
    welkin_image region;
    compute_visible_region(&viewer->controller, get_viewport(viewer), &shot, &region);
    welkin_bake_job job = {
        .path = path, .width = shot.width, .height = shot.height, .time_s = shot.time_s, .backend = WELKIN_BACKEND_CPU};
    if (welkin_scene_view(scene) == WELKIN_VIEW_CUBE) job.width = job.height;
    welkin_status status = welkin_bake(scene, &job, error);
    welkin_scene_destroy(scene);
    return status;
}

void save_screenshot(Viewer *viewer) {
    char path[32];
    int number = 0;
    struct stat status;
    do snprintf(path, sizeof path, "welkin-%03d.png", ++number);
    while (lstat(path, &status) == 0); /* a dangling symbolic link also occupies its name */
    if (bake_viewport(viewer, path, &viewer->notification) == WELKIN_OK)
        wk_set_error_message(&viewer->notification, "saved %s", path);
    fprintf(stderr, "welkin: %s\n", viewer->notification.message);
    viewer->notification_expiry_s = get_monotonic_time_s() + NOTIFICATION_DURATION_S;
}
