/* Renders a scene on the CPU.

   welkin_render is all that a still needs. For animation or your own job system, keep a welkin_frame: prepare
   it once per frame, then draw any regions of it.

   Ownership: pixels are yours, and no call keeps a pointer to them or to the scene.
   Threads: any number may draw or query one frame while none prepares it. The bytes depend neither on the
   number of threads nor on how the image is divided into regions. */
#ifndef WELKIN_RENDER_H
#define WELKIN_RENDER_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WELKIN_MAX_SIDE = 65536, WELKIN_MAX_MEGAPIXELS = 2048, WELKIN_MAX_THREADS = 1024 };

/* The values of the key "scene.view". */
typedef enum welkin_view {
    WELKIN_VIEW_AUTO, /* sprite if every layer is a stylised sun, else perspective */
    WELKIN_VIEW_SPRITE,
    WELKIN_VIEW_PERSPECTIVE,
    WELKIN_VIEW_EQUIRECT,
    WELKIN_VIEW_DOME,
    WELKIN_VIEW_CUBE, /* six square faces in a row, +X -X +Y -Y +Z -Z, by OpenGL's table with Z negated */
} welkin_view;

/* Four channels per pixel: red, green, blue, alpha. */
typedef enum welkin_format {
    WELKIN_RGBA8,      /* sRGB, dithered */
    WELKIN_RGBA16,     /* sRGB, in the machine's byte order */
    WELKIN_RGBA_HALF,  /* as WELKIN_RGBA_FLOAT, clamped to 65504 */
    WELKIN_RGBA_FLOAT, /* linear Rec. 709, exposed but with no tone curve */
} welkin_format;

typedef enum welkin_alpha {
    WELKIN_STRAIGHT,      /* as in a PNG: alpha also covers the glow */
    WELKIN_PREMULTIPLIED, /* alpha is the opacity alone, so a glow adds to what is behind it */
} welkin_alpha;

/* The instruction sets that the CPU path is built for. */
typedef enum welkin_simd {
    WELKIN_SIMD_BEST,
    WELKIN_SIMD_SSE2,
    WELKIN_SIMD_AVX2,
    WELKIN_SIMD_AVX512,
    WELKIN_SIMD_NEON,
} welkin_simd;

/* The size, time and threading of a frame. Zero is a suitable default for the members other than the size. */
typedef struct welkin_shot {
    int width, height; /* of the full image */
    double time_s;
    int threads; /* for texture passes and for drawing: 0 for every core, 1 for the caller's thread alone */
    welkin_simd simd;
} welkin_shot;

/* The destination: the region of the full image whose top left is (x, y). `pixels` points at that corner. */
typedef struct welkin_image {
    void *pixels;
    int x, y, width, height;
    ptrdiff_t stride; /* bytes from a row to the one below; negative for bottom-up, 0 for tightly packed */
    welkin_format format;
    welkin_alpha alpha;
} welkin_image;

typedef struct welkin_frame welkin_frame;

/* Fills `image` with the full image at `time_s`, at the image's size. */
WELKIN_API welkin_status welkin_render(const welkin_scene *scene, double time_s, const welkin_image *image,
                                       welkin_error *error);

/* NULL when out of memory. */
WELKIN_API welkin_frame *welkin_frame_create(void);
WELKIN_API void welkin_frame_destroy(welkin_frame *frame);

/* Copies all that drawing needs from the scene. Preparing the same layers again allocates nothing, and rebuilds
   only the textures whose inputs changed. After a failure the frame must be prepared again before it is drawn. */
WELKIN_API welkin_status welkin_prepare(welkin_frame *frame, const welkin_scene *scene, const welkin_shot *shot,
                                        welkin_error *error);
/* Needs about 256 KiB of stack on each thread. */
WELKIN_API welkin_status welkin_draw(const welkin_frame *frame, const welkin_image *image, welkin_error *error);

/* The view that the scene is drawn in: WELKIN_VIEW_AUTO only for NULL. */
WELKIN_API welkin_view welkin_scene_view(const welkin_scene *scene);
/* The luminance in cd/m^2 of a float pixel of (1, 1, 1). */
WELKIN_API double welkin_white_luminance(const welkin_frame *frame);
WELKIN_API size_t welkin_pixel_bytes(welkin_format format);
WELKIN_API int welkin_simd_available(welkin_simd simd);

#ifdef __cplusplus
}
#endif
#endif
