/* The definition of welkin_gpu. */
#ifndef WELKIN_GPU_STATE_H
#define WELKIN_GPU_STATE_H

#include <welkin/gpu.h>

#include "kernels.h"
#include "schedule.h"

/* Enough for every texture and low-resolution pass of the largest scene, plus many image kernel variants. */
enum { MAX_KERNELS = MAX_KERNEL_TEXTURES + 32 };

typedef struct GpuTexture {
    GLuint name;
    uint64_t version;
} GpuTexture;

/* The allocations of LowResTarget and Buffer never shrink. */
typedef struct LowResTarget {
    GLuint texture;
    int width, height;
} LowResTarget;

typedef struct Buffer {
    GLuint name;
    size_t bytes;
} Buffer;

struct welkin_gpu {
    GlContext context;
    char name[256];
    welkin_frame *frame;
    Buffer uniforms, pixels, read_back;
    GLuint pixel_image; /* a buffer texture over `pixels`, in the image's format */
    GLint max_buffer_pixels;
    DispatchLimits dispatch_limits;
    unsigned char *staged_uniforms;
    bool is_linear; /* whether the uploaded uniforms are `linear_uniforms`, as the last image required */
    /* The remaining members are valid for this list of layer types. */
    const LayerDesc *descs[WELKIN_MAX_LAYERS];
    GpuTexture textures[WELKIN_MAX_LAYERS][MAX_LAYER_TEXTURES];
    LowResTarget low_res_targets[MAX_FRAME_PASSES];
    Kernel kernels[MAX_KERNELS];
    int kernel_count;
};

welkin_status wk_upload_uniforms(welkin_gpu *gpu, welkin_error *error);
/* Runs the kernel for `variant` over every texel of `chunk`, compiling it on first use. */
welkin_status wk_run_kernel(welkin_gpu *gpu, const KernelVariant *variant, const Chunk *chunk, welkin_error *error);
/* Runs the bound `kernel` over a grid of work groups, in as many dispatches as its measured cost requires. */
welkin_status wk_dispatch_groups(welkin_gpu *gpu, Kernel *kernel, int column_count, int row_count, welkin_error *error);
/* Updates the cost of the kernels that were dispatched without a wait. Call it as soon as the GPU has finished. */
void wk_record_pending_costs(welkin_gpu *gpu);
/* Waits for all dispatches, records their costs, and fails if the context has been reset. */
welkin_status wk_wait_for_gpu(welkin_gpu *gpu, welkin_error *error);
/* Binds `buffer` to `target`, and grows it to at least `bytes`. */
void wk_reserve_buffer(Buffer *buffer, GLenum target, size_t bytes, GLenum usage);

#endif
