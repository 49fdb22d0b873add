/* Includes the layer whose directory the build defines as LAYER, for describe.c and the CPU kernels. Its layer.h
   defines LAYER_TYPE, LAYER_SUMMARY, LAYER_TRAITS, LAYER_PARAMETERS and LAYER_PASSES; the other macros are optional.

   Rows of LAYER_TEXTURES, in evaluation order. `wrap` is WRAP_CLAMP or WRAP_REPEAT.
     X(PASS, name, width, height, wrap, input, reads)
         vfloat4 name(Input, vfloat2 uv, textures...)
     X(ANIMATED_PASS, ...)        a PASS whose input depends on time
     X(VARIABLE_WIDTH_PASS, ...)  an ANIMATED_PASS of which each row is read only up to a column count:
         vfloat name_used(Input, vfloat v)
     X(DATA, name, width, height, wrap)
         static void name(float *rgba, const DataSource *)
     X(TEXTURE_DATA, ...)         DATA that is refilled when the layer's texture parameter changes
     X(EPOCH_DATA, ...)           DATA that is refilled when the date's year changes

   Rows of LAYER_DEPENDENCIES, one for each `input` above. Exports rerun a pass only when one of these changes.
     X(input, "names")
         The layer's own parameters; scene.NAME; and `lighting`, which stands for the ephemeris and for every layer's
         LAYER_LIGHTING_PARAMETERS: those that change the exposure, or the sun's or the moon's light or direction.

   Rows of LAYER_PASSES:
     X(PLAIN, order, shade, reads)
         LayerSample shade(Uniforms, Ray, textures...)
     X(LOW_RES, order, shade, reads, low_res, low_res_reads, spacing)
         LayerSample shade(Uniforms, Ray, vfloat4 low_res, textures...)
         vfloat4 low_res(Uniforms, Ray, textures...)
     X(SPARSE_LOW_RES, ...)       LOW_RES, where a value of zero draws nothing and its w is unused
     X(BOUNDED, order, shade, intersects_bounds)
         vmask intersects_bounds(Uniforms, Ray)            where false, `shade` is transparent
     X(BOUNDED_WITH_FALLBACK, order, shade, intersects_bounds, shade_outside_bounds)
         LayerSample shade_outside_bounds(Uniforms, Ray)   a faster equivalent of `shade` outside the bounds
     X(POINT_SOURCES, order, shade, intersects_bounds, shade_outside_bounds, tile_intersects_bounds,
       shade_with_splats, input, get_cells, get_source)
         vmask tile_intersects_bounds(Uniforms, Ray, float margin_px)
         LayerSample shade_with_splats(Uniforms, Ray, vfloat3 radiance)
         vfloat4 get_cells(Input, Ray, float margin_rad)
         PointSource get_source(Input, vfloat column, vfloat row)

   POINT_SOURCES is BOUNDED_WITH_FALLBACK for a grid with one point source (shading/point_source.h) per cell. While
   `input.can_splat` is 1, the CPU splats the sources and calls `shade_with_splats` instead of `shade`. Where
   `tile_intersects_bounds` is false, the GPU calls `shade_outside_bounds` for all pixels within `margin_px`.

   `input` and `spacing` are members of the uniforms. `reads` is READS0, READS1(texture), READS2(a, b) and so on. */
#ifndef WELKIN_LAYERS_STAGES_H
#define WELKIN_LAYERS_STAGES_H

#include "layer_desc.h"
#include "scene/settings.h"

/* clang-format off */
#define LAYER_FILE(file) QUOTE(layers/LAYER/file) /* NOLINT(bugprone-macro-parentheses): a path */
/* clang-format on */
#include LAYER_FILE(uniforms.h)
#include LAYER_FILE(layer.h)

#ifndef LAYER_TEXTURES
#define LAYER_TEXTURES(X)
#endif

#define LayerParams PASTE(LAYER_TYPE, Params)
#define LayerUniforms PASTE(LAYER_TYPE, Uniforms)

#endif
