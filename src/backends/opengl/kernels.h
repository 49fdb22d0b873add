/* The compute shaders for a prepared frame, and their inputs. */
#ifndef WELKIN_GPU_KERNELS_H
#define WELKIN_GPU_KERNELS_H

#include "context.h"
#include "frame/frame.h"

enum {
    MAX_FRAME_PASSES = WELKIN_MAX_LAYERS * MAX_LAYER_PASSES,
    MAX_KERNEL_TEXTURES = WELKIN_MAX_LAYERS * MAX_LAYER_TEXTURES + MAX_FRAME_PASSES,
};

/* The start of the uniform buffer. Each layer's uniforms follow it. */
typedef struct UniformHeader {
    OutputTransform output_transform;
    float white_radiances[WELKIN_MAX_LAYERS];
    float low_res_steps[MAX_FRAME_PASSES];
    float inverse_low_res_steps[MAX_FRAME_PASSES]; /* 1 / low_res_steps */
} UniformHeader;

/* Returns the byte offset of a layer's uniforms in that buffer, a multiple of 16; for `layer_count`, its size. */
size_t wk_get_uniforms_offset(const welkin_frame *frame, int layer_index);

/* A rectangle of one face, as the uniform at location 0. */
typedef struct Chunk {
    int x, y, width, height;
    int grid_x, grid_y; /* the pixel of the first sample of every low-resolution pass */
    int face_left;      /* in the full image */
    View view;
} Chunk;

/* The uniform after the chunk holds a Lattice's stride in xy and its offset in zw. */
enum { CHUNK_VECTORS = (sizeof(Chunk) + 15) / 16, LATTICE_LOCATION = CHUNK_VECTORS };

/* The assignment of a dispatch's texels to threads. */
typedef struct WorkGroup {
    int width, height;   /* in threads */
    int rows_per_thread; /* texels per thread, in one column */
    int is_contiguous;   /* 1 if they are adjacent; else they are `height` rows apart */
} WorkGroup;

/* Ray-march cost varies so much between samples that a large work group stalls on its slowest thread. */
#define SMALL_GROUP ((WorkGroup){8, 4, 1, false})

/* A kernel's compile-time constants, other than the layer list. Unused members are zero. */
typedef struct KernelVariant {
    enum { TEXTURE_KERNEL, LOW_RES_KERNEL, IMAGE_KERNEL } stage;
    WorkGroup group;
    int layer_index, texture_index; /* for TEXTURE_KERNEL */
    int pass_index;                 /* for LOW_RES_KERNEL */
    welkin_view view;
    welkin_format format;
    int premultiplied, transparent, has_gain, has_background;
    uint32_t low_res_mask; /* a bit for each pass that reads a LowResTarget */
} KernelVariant;

/* A layer's texture or, if `texture` is NULL, the low-resolution target of a pass. */
typedef struct TextureBinding {
    const TextureState *texture;
    int pass_index;
} TextureBinding;

/* Every kernel writes to image unit 0. For IMAGE_KERNEL, that is a buffer of the chunk's rows. */
typedef struct Kernel {
    KernelVariant variant;
    GLuint program;
    TextureBinding textures[MAX_KERNEL_TEXTURES]; /* by unit */
    int texture_count;
    double group_cost_s;                         /* the estimated time per work group; INFINITY until measured */
    double pending_group_count, pending_since_s; /* dispatched, and not yet waited for */
} Kernel;

welkin_status wk_build_kernel(const welkin_frame *frame, const KernelVariant *variant, Kernel *kernel,
                              welkin_error *error);

#endif
