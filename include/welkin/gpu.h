/* The GPU back end: OpenGL 4.3 compute through EGL, with no display. Part of welkin-tools.

   Ownership: as in render.h. Threads: use a welkin_gpu on the thread that opened it. Each call makes its own
   context current there, and leaves it so. */
#ifndef WELKIN_GPU_H
#define WELKIN_GPU_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct welkin_gpu welkin_gpu;

/* Opens a hardware GPU, or with `allow_software` a software one if there is no other. */
WELKIN_API welkin_status welkin_gpu_open(int allow_software, welkin_gpu **gpu, welkin_error *error);
WELKIN_API void welkin_gpu_close(welkin_gpu *gpu);
WELKIN_API const char *welkin_gpu_name(const welkin_gpu *gpu);

/* As welkin_prepare and welkin_draw. A shader is compiled once for each set of layers, view and format.
   Once the driver has reset the GPU, both return WELKIN_UNAVAILABLE: close `gpu`, and open another. */
WELKIN_API welkin_status welkin_gpu_prepare(welkin_gpu *gpu, const welkin_scene *scene, const welkin_shot *shot,
                                            welkin_error *error);
/* With `pixels` NULL it draws and waits, but reads nothing back. */
WELKIN_API welkin_status welkin_gpu_draw(welkin_gpu *gpu, const welkin_image *image, welkin_error *error);

#ifdef __cplusplus
}
#endif
#endif
