/* Kernels that are compiled once per instruction set. They process planar float buffers one SIMD vector at a time. */
#ifndef WELKIN_CPU_KERNELS_H
#define WELKIN_CPU_KERNELS_H

#include "frame/frame.h"

enum {
    MAX_LANES = 16,
    TILE_WIDTH = 64,
    TILE_HEIGHT = 32,
    TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT,
    /* Low-resolution samples at a step of 2, with padding for vector overrun. */
    TILE_LOW_RES_SAMPLES = (TILE_WIDTH / 2 + 1) * (TILE_HEIGHT / 2 + 1) + 2 * MAX_LANES,
    /* One plane each for the rays, the composite, the upsampled values and the low-resolution samples. */
    PLANE_STRIDE = 3 * TILE_PIXELS + TILE_LOW_RES_SAMPLES / MAX_LANES * MAX_LANES,
};

/* Four planes of floats, PLANE_STRIDE apart, so that a loop addresses them all from one register. */
typedef struct Planes {
    float *x;
} Planes;

static inline float *get_plane_address(Planes planes, ptrdiff_t plane, ptrdiff_t index) {
    return planes.x + plane * PLANE_STRIDE + index;
}

/* A rectangle of one face. Its left edge and its width are multiples of MAX_LANES. */
typedef struct Tile {
    int x, y, width, height;
} Tile;

typedef enum BlendMode {
    BLEND_OVER,
    BLEND_DISPLAY_REFERRED, /* a stylised layer in a physical scene */
    BLEND_TRANSMITTANCE_ONLY,
} BlendMode;

typedef struct ShadeJob {
    const void *uniforms;
    Texture textures[MAX_PASS_INPUTS];
    Tile tile;
    Planes rays;      /* direction, and the pixel footprint in w */
    Planes composite; /* colour, and transmittance in w */
    /* Horizontally upsampled values, for every `low_res_step`th face row, starting at or above the tile's top. */
    Planes upsampled;
    int low_res_step;
    welkin_view projection;
    const View *view;                         /* NULL if the rays are not a face's pixels */
    const OutputTransform *initial_transform; /* for the first pass, which initializes the composite; else NULL */
    bool is_sprite;                           /* only sprites use the composite's w */
    BlendMode blend_mode;
    float white_radiance;
} ShadeJob;

typedef struct OutputJob {
    const welkin_frame *frame;
    const welkin_image *image;
    ptrdiff_t stride;
    int face;
    Tile tile;
    Planes composite;
} OutputJob;

/* Indexed like the textures and passes of the LayerDesc. */
typedef struct LayerKernels {
    void (*texture_passes[MAX_LAYER_TEXTURES + 1])(const void *uniforms, const Texture *textures, int row, float *rgba);
    struct {
        void (*shade)(const ShadeJob *job);
        /* Returns false if all `values` are zero. */
        bool (*low_res)(const void *uniforms, const Texture *textures, Planes rays, Planes values, int count);
    } passes[MAX_LAYER_PASSES];
} LayerKernels;

typedef struct Kernels {
    void (*generate_tile_rays)(welkin_view projection, const View *view, Tile tile, Planes rays);
    /* Generates rays for pixels `step` apart, packed in row-major order. The size of `grid` is in samples. */
    void (*generate_low_res_rays)(welkin_view projection, const View *view, Tile grid, int step, Planes rays);
    /* Linearly interpolates each row of `samples` to `width` pixels. */
    void (*upsample_rows)(Planes samples, int channel_count, Tile grid, int step, Planes rows, int width);
    void (*clear_composite)(const OutputTransform *transform, Planes composite, int count);
    void (*write_tile)(const OutputJob *job);
    uint (*flush_denormals)(void); /* returns this thread's previous floating-point mode */
    void (*restore_denormals)(uint mode);
    const LayerKernels *const *layers; /* as in layers/list.h */
} Kernels;

/* Returns NULL if the processor or the build does not support `simd`. */
const Kernels *wk_get_kernels(welkin_simd simd);

#endif
