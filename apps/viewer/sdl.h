/* SDL2, loaded only when a window opens: linking it would cost every other command 3 ms. */
#ifndef WELKIN_VIEWER_SDL_H
#define WELKIN_VIEWER_SDL_H

#include <SDL.h>

#include <welkin/status.h>

/* clang-format off */
#define SDL_FUNCTIONS(X) \
    X(CreateRenderer) X(CreateTexture) X(CreateWindow) X(DestroyRenderer) X(DestroyTexture) X(DestroyWindow) \
    X(GetCurrentVideoDriver) X(GetError) X(GetRendererOutputSize) X(GetWindowFlags) X(GetWindowSize) X(Init) \
    X(PollEvent) X(PushEvent) X(Quit) X(RenderClear) X(RenderCopy) X(RenderFillRect) X(RenderFillRects) \
    X(RenderPresent) X(SetHint) X(SetRenderDrawBlendMode) X(SetRenderDrawColor) X(SetWindowFullscreen) \
    X(SetWindowMinimumSize) X(SetWindowTitle) X(ShowWindow) X(UpdateTexture) X(WaitEventTimeout)
/* clang-format on */

#define SDL_MEMBER(name) __typeof__(SDL_##name) *(name);
extern struct Sdl {
    SDL_FUNCTIONS(SDL_MEMBER)
} sdl;

/* Loads SDL and initialises its video subsystem. sdl.Quit shuts it down. */
welkin_status start_sdl(welkin_error *error);

#endif
