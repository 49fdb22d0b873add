#include "../viewer/viewer.h"
#include "frame/checks.h"
#include "option_effects.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, MIN_WINDOW_SIDE = 64, MAX_WINDOW_SIDE = 8192 };

static welkin_status open_window_and_run(Viewer *viewer, int width, int height, welkin_backend backend,
                                         welkin_error *error) {
    /* Initially hidden, because SDL may recreate the window for its renderer. */
    viewer->window = sdl.CreateWindow("Welkin", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (viewer->window) viewer->renderer = sdl.CreateRenderer(viewer->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!viewer->renderer) return wk_fail(error, WELKIN_UNAVAILABLE, "cannot open a window: %s", sdl.GetError());
    sdl.SetWindowMinimumSize(viewer->window, MIN_WINDOW_SIDE, MIN_WINDOW_SIDE);
    sdl.ShowWindow(viewer->window);
    TRY(welkin_scene_copy(viewer->arguments->scene, &viewer->scene, error));
    handle_scene_loaded(viewer);
    return run_viewer(viewer, backend, error);
}

static welkin_status run_view(const Arguments *arguments, welkin_error *error) {
    Viewer viewer = {.arguments = arguments, .is_paused = is_option_given(arguments, "paused")};
    welkin_backend backend = WELKIN_BACKEND_AUTO;
    int width = 0, height = 0;
    TRY(parse_backend_option(arguments, &backend, error));
    TRY(parse_time_option(arguments, &viewer.time_s, error));
    TRY(parse_size_option(arguments, WELKIN_VIEW_PERSPECTIVE, &width, &height, error));
    if (!height) height = width ? width : DEFAULT_HEIGHT;
    if (!width) width = DEFAULT_WIDTH;
    if (width < MIN_WINDOW_SIDE || height < MIN_WINDOW_SIDE || width > MAX_WINDOW_SIDE || height > MAX_WINDOW_SIDE)
        return wk_fail(error, WELKIN_BAD_INPUT, "--size is %dx%d; give a window %d to %d pixels a side", width, height,
                       MIN_WINDOW_SIDE, MAX_WINDOW_SIDE);
    TRY(check_given_keys(arguments, (OutputTraits){.uses_camera = true}, error));
    TRY(wk_check_layers(arguments->scene, viewer.time_s, error));

    TRY(start_sdl(error));
    welkin_status status = open_window_and_run(&viewer, width, height, backend, error);
    if (viewer.renderer) sdl.DestroyRenderer(viewer.renderer);
    if (viewer.window) sdl.DestroyWindow(viewer.window);
    sdl.Quit();
    welkin_scene_destroy(viewer.scene);
    return status;
}

const Command view_command = {
    .name = "view",
    .usage = "SCENE",
    .summary = "Open a live window, which reloads the scene file when you save it",
    .examples = "welkin view night-sky\n"
                "welkin show sunset > my-sky.ini && welkin view my-sky.ini\n",
    .operand = SCENE_OPERAND,
    .options =
        {
            {"size", "WxH", "Of the window; or 4k, 1080p (default 1280x720)", 0},
            TIME_OPTION,
            {"paused", nullptr, "Start with playback paused", 0},
            {"backend", "BACKEND", "cpu, gpu, or auto: a hardware GPU if there is one", 0},
        },
    .run = run_view,
};
