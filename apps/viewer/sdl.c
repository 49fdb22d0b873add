#include "sdl.h"

#include <dlfcn.h>

#include "core/error.h"

struct Sdl sdl;

welkin_status start_sdl(welkin_error *error) {
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
    bool is_loaded = library;
#define LOAD(name) is_loaded = is_loaded && (sdl.name = (__typeof__(sdl.name))dlsym(library, "SDL_" #name));
    SDL_FUNCTIONS(LOAD)
    if (!is_loaded) return wk_fail(error, WELKIN_UNAVAILABLE, "the window needs SDL2; install libsdl2-2.0-0");
    sdl.SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* With no display, SDL falls back to its offscreen driver, whose windows are invisible. */
    if (sdl.Init(SDL_INIT_VIDEO) == 0 && strcmp(sdl.GetCurrentVideoDriver(), "offscreen") != 0) return WELKIN_OK;
    sdl.Quit();
    return wk_fail(error, WELKIN_UNAVAILABLE, "there is no display for a window; use `welkin render` here");
}
