/* Shades one tile, a pass at a time, in a workspace that fits the call stack and the cache. */
#ifndef WELKIN_CPU_TILE_H
#define WELKIN_CPU_TILE_H

#include "kernels.h"

typedef struct Workspace {
    alignas(64) float floats[4 * PLANE_STRIDE];
} Workspace;

static inline Planes get_ray_planes(Workspace *workspace) { return (Planes){workspace->floats}; }
static inline Planes get_composite_planes(Workspace *workspace) { return (Planes){workspace->floats + TILE_PIXELS}; }
static inline Planes get_upsampled_planes(Workspace *workspace) {
    return (Planes){workspace->floats + (ptrdiff_t)2 * TILE_PIXELS};
}
static inline Planes get_low_res_planes(Workspace *workspace) {
    return (Planes){workspace->floats + (ptrdiff_t)3 * TILE_PIXELS};
}

void wk_bind_textures(const TextureState *const *states, Texture *textures);

typedef enum ShadeMode {
    SHADE_DISPLAY,
    SHADE_SCENE_LINEAR,
    SHADE_TRANSMITTANCE, /* the pass attenuates the composite but adds no radiance */
} ShadeMode;

/* Composites `pass` for the rays in `workspace`. With a `view`, its low-resolution term may be upsampled and the first
   pass initializes the composite; with NULL, that term is evaluated for every ray. */
void wk_composite_pass(const welkin_frame *frame, const LayerPass *pass, const View *view, Tile tile,
                       ShadeMode shade_mode, Workspace *workspace);

#endif
