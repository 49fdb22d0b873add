/* Defines the kernel table of the instruction set that the build defines as SIMD. */
#include "output_kernels.h"
#include "ray_kernels.h"

#define KERNELS PASTE(wk_kernels_, SIMD)

#define LAYER_KIND(name) extern const LayerKernels PASTE(KERNELS, name);
#include "layers/list.h"
#undef LAYER_KIND

static const LayerKernels *const layers[] = {
#define LAYER_KIND(name) &PASTE(KERNELS, name),
#include "layers/list.h"
};

const Kernels KERNELS = {
    generate_tile_rays, generate_low_res_rays, upsample_rows,     clear_composite,
    write_tile,         flush_denormals,       restore_denormals, layers,
};
