/* The viewer's overlay: a status line, a timeline, messages and help. */
#ifndef WELKIN_VIEWER_OVERLAY_H
#define WELKIN_VIEWER_OVERLAY_H

#include "sdl.h"

/* In logical units, which are more than one pixel on a high-DPI display. */
enum { BAR_HEIGHT = 40, BAR_MARGIN = 12 };

typedef struct Overlay {
    const char *left, *right;              /* the bar's two texts */
    double playhead_fraction;              /* from 0 to 1 */
    const char *error_text, *notification; /* may be empty */
    bool has_bar, has_help;
    int pixel_ratio; /* pixels per logical unit */
} Overlay;

void draw_overlay(SDL_Renderer *renderer, const Overlay *overlay);

#endif
