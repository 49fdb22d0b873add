/* The layout of an output file as a grid of cells: one image, a cubemap's faces, or a sprite sheet's frames. */
#ifndef WELKIN_BAKE_ATLAS_H
#define WELKIN_BAKE_ATLAS_H

#include "bake/renderer.h"

typedef struct AtlasLayout {
    const ResolvedBakeJob *resolved;
    int frame; /* in a sprite sheet, the first frame */
    int face;  /* used only with WELKIN_LAYOUT_FACES */
    int columns, rows;
    int width, height;
} AtlasLayout;

AtlasLayout wk_make_atlas_layout(const ResolvedBakeJob *resolved, int frame, int face);

/* Draws `rows` full-width rows, starting at `y`, tightly packed into `pixels`. Padding and empty cells are zeroed. */
welkin_status wk_draw_atlas_rows(const AtlasLayout *atlas, Renderer *renderer, int y, int rows, welkin_format format,
                                 void *pixels, welkin_error *error);

#endif
