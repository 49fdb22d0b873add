/* Wraps a layer's shading functions in loops. Compiled once per layer and instruction set. */
#include "core/integers.h"
#include "layers/stages.h"
#include "planes.h"
#include "splat_kernels.h"

#include LAYER_FILE(shade.h)

/* NOLINTBEGIN(bugprone-macro-parentheses): these are lists of arguments */
#define ARGUMENTS_READS0
#define ARGUMENTS_READS1(a) , textures[0]
#define ARGUMENTS_READS2(a, b) ARGUMENTS_READS1(a), textures[1]
#define ARGUMENTS_READS3(a, b, c) ARGUMENTS_READS2(a, b), textures[2]
#define ARGUMENTS_READS4(a, b, c, d) ARGUMENTS_READS3(a, b, c), textures[3]
#define ARGUMENTS_READS5(a, b, c, d, e) ARGUMENTS_READS4(a, b, c, d), textures[4]
#define ARGUMENTS_READS6(a, b, c, d, e, f) ARGUMENTS_READS5(a, b, c, d, e), textures[5]
/* NOLINTEND(bugprone-macro-parentheses) */

/* Local copies cannot alias a store to a plane, so the compiler can hoist loop invariants. */
#define COPY_INPUTS(shared_uniforms, shared_textures) \
    const LayerUniforms uniforms = *(const LayerUniforms *)(shared_uniforms); \
    Texture textures[MAX_PASS_INPUTS]; \
    memcpy(textures, shared_textures, sizeof textures)

FN float get_first_lane(vfloat value) {
    float first;
    memcpy(&first, &value, sizeof first);
    return first;
}

#define TEXTURE_KERNEL(type, ...) TEXTURE_KERNEL_##type(__VA_ARGS__)
#define TEXTURE_KERNEL_DATA(...)
#define TEXTURE_KERNEL_TEXTURE_DATA(...)
#define TEXTURE_KERNEL_EPOCH_DATA(...)
#define TEXTURE_KERNEL_ANIMATED_PASS TEXTURE_KERNEL_PASS
#define TEXTURE_KERNEL_PASS(name, width, ...) ROW_KERNEL(name, (width), width, __VA_ARGS__)
#define TEXTURE_KERNEL_VARIABLE_WIDTH_PASS(name, width, height, wrap, input, reads) \
    ROW_KERNEL(name, min_int(to_int(get_first_lane(name##_used(uniforms.input, v))), width), width, height, wrap, \
               input, reads)
#define ROW_KERNEL(name, used_width, width, height, wrap, input, reads) \
    static_assert((width) % MAX_LANES == 0, "a pass's width is a multiple of 16"); \
    static void name##_kernel(const void *shared_uniforms, const Texture *shared_textures, int row, float *rgba) { \
        COPY_INPUTS(shared_uniforms, shared_textures); \
        const vfloat v = broadcast((to_float(row) + 0.5f) / to_float(height)); \
        for (int x = 0, end = (used_width); x < end; x += LANES) { \
            vfloat2 uv = R2((get_lane_indices() + (to_float(x) + 0.5f)) / to_float(width), v); \
            store_interleaved(rgba + 4 * (size_t)x, name(uniforms.input, uv ARGUMENTS_##reads)); \
        } \
    }

FN vfloat4 interpolate_low_res(const ShadeJob *job, int row, int x) {
    int shift = __builtin_ctz((unsigned)job->low_res_step), y = job->tile.y + row;
    int index = ((y >> shift) - (job->tile.y >> shift)) * job->tile.width + x, row_offset = y & (job->low_res_step - 1);
    if (!row_offset) return load_planes(job->upsampled, index);
    return mix4(load_planes(job->upsampled, index), load_planes(job->upsampled, index + job->tile.width),
                to_float(row_offset) * (1.0f / to_float(job->low_res_step)));
}

FN void composite_sample(const ShadeJob *job, int index, LayerSample shade, vfloat4 background) {
    if (!((LAYER_TRAITS)&PHYSICAL) && unlikely(job->blend_mode == BLEND_DISPLAY_REFERRED))
        shade = convert_display_to_scene_linear(shade, job->white_radiance);
    if (unlikely(job->blend_mode == BLEND_TRANSMITTANCE_ONLY)) shade.emitted = splat3(0.0f);
    /* The compiler may not fold a floating-point product with zero, so an opaque layer is special-cased. */
    float transmittance_sum = get_first_lane(shade.transmittance.x + shade.transmittance.y + shade.transmittance.z);
    vfloat4 composite =
        __builtin_constant_p(transmittance_sum) && transmittance_sum == 0.0f
            ? with_w(shade.emitted, 0.0f)
            : composite_over(job->initial_transform ? background : load_planes(job->composite, index), shade);
    store_colors(job->composite, index, xyz(composite));
    if (job->is_sprite) store_lanes(get_plane_address(job->composite, 3, index), composite.w);
}

#define COPY_JOB \
    const ShadeJob job = *shared_job; \
    COPY_INPUTS(job.uniforms, job.textures); \
    const vfloat4 background = job.initial_transform ? begin_composite(*job.initial_transform) : splat4(0.0f)

#define SKIPPING_KERNEL(name, should_skip, call) \
    static void name##_kernel(const ShadeJob *shared_job) { \
        COPY_JOB; \
        for (int x = 0; x < job.tile.width; x += LANES) \
            for (int row = 0, index = x; row < job.tile.height; row++, index += job.tile.width) { \
                Ray ray = load_ray(job.rays, index); \
                if (!(should_skip)) composite_sample(&job, index, call, background); \
            } \
    }

/* `rows` is a bit mask of the rows to shade in the vector column at x. */
#define SHADE_ROWS(rows, call) \
    for (int x = 0; x < job.tile.width; x += LANES) \
        for (uint32_t remaining = (rows); remaining; remaining &= remaining - 1u) { \
            int index = __builtin_ctz(remaining) * job.tile.width + x; \
            Ray ray = load_ray(job.rays, index); \
            composite_sample(&job, index, call, background); \
        }

#define SHADE_KERNEL(name, call) SKIPPING_KERNEL(name, false, call)

#define PASS_KERNELS(type, ...) PASS_KERNELS_##type(__VA_ARGS__)
#define PASS_KERNELS_PLAIN(order, shade, reads) SHADE_KERNEL(shade, shade(uniforms, ray ARGUMENTS_##reads))
#define PASS_KERNELS_BOUNDED(order, shade, intersects_bounds) \
    SKIPPING_KERNEL(shade, !job.initial_transform && !any_(intersects_bounds(uniforms, ray)), \
                    any_(intersects_bounds(uniforms, ray)) ? shade(uniforms, ray) : make_transparent_sample())
#define PASS_KERNELS_BOUNDED_WITH_FALLBACK(order, shade, intersects_bounds, shade_outside_bounds) \
    SHADE_KERNEL(shade, \
                 any_(intersects_bounds(uniforms, ray)) ? shade(uniforms, ray) : shade_outside_bounds(uniforms, ray))
#define PASS_KERNELS_LOW_RES(order, shade, reads, low_res, low_res_inputs, spacing) \
    SHADE_KERNEL(shade, shade(uniforms, ray, interpolate_low_res(&job, row, x) ARGUMENTS_##reads)) \
    static bool low_res##_kernel(const void *shared_uniforms, const Texture *shared_textures, Planes rays, \
                                 Planes values, int count) { \
        COPY_INPUTS(shared_uniforms, shared_textures); \
        vuint nonzero_bits = broadcast_uint(0u); \
        for (int index = 0; index < count; index += LANES) { \
            vfloat4 value = low_res(uniforms, load_ray(rays, index) ARGUMENTS_##low_res_inputs); \
            store_planes(values, index, value); \
            nonzero_bits |= (vuint)value.x | (vuint)value.y | (vuint)value.z | (vuint)value.w; \
        } \
        return any_(nonzero_bits != 0u); \
    }
#define PASS_KERNELS_SPARSE_LOW_RES PASS_KERNELS_LOW_RES
#define PASS_KERNELS_POINT_SOURCES(order, shade, intersects_bounds, shade_outside_bounds, tile_intersects_bounds, \
                                   shade_with_splats, input, get_cells, get_source) \
    PASS_KERNELS_BOUNDED_WITH_FALLBACK(order, shade, intersects_bounds, shade_outside_bounds) \
    FN vfloat4 get_cells##_callback(const LayerUniforms *uniforms, Ray ray, float margin_rad) { \
        return get_cells(uniforms->input, ray, margin_rad); \
    } \
    FN PointSource get_source##_callback(const LayerUniforms *uniforms, vfloat column, vfloat row) { \
        return get_source(uniforms->input, column, row); \
    } \
    __attribute__((noinline)) static void shade_with_splats##_kernel(const ShadeJob *shared_job, \
                                                                     const SplatBuffer *splats) { \
        COPY_JOB; \
        SHADE_ROWS(splats->row_masks[x / LANES], shade_with_splats(uniforms, ray, load_colors(splats->planes, index))) \
        SHADE_ROWS(splats->row_masks[x / LANES] ^ make_row_mask(0, job.tile.height - 1), \
                   shade_with_splats(uniforms, ray, splat3(0.0f))) \
    } \
    static void get_source##_kernel(const ShadeJob *shared_job) { \
        const ShadeJob job = *shared_job; \
        const LayerUniforms uniforms = *(const LayerUniforms *)job.uniforms; \
        if (!job.view || !uniforms.input.can_splat) { \
            shade##_kernel(shared_job); \
            return; \
        } \
        SplatBuffer splats = splat_point_sources(&job, &uniforms, get_cells##_callback, get_source##_callback); \
        shade_with_splats##_kernel(shared_job, &splats); \
    }

LAYER_TEXTURES(TEXTURE_KERNEL)
LAYER_PASSES(PASS_KERNELS)

#define TEXTURE_ENTRY(type, name, ...) TEXTURE_ENTRY_##type(name),
#define TEXTURE_ENTRY_PASS(name) name##_kernel
#define TEXTURE_ENTRY_ANIMATED_PASS(name) name##_kernel
#define TEXTURE_ENTRY_VARIABLE_WIDTH_PASS(name) name##_kernel
#define TEXTURE_ENTRY_DATA(name) nullptr
#define TEXTURE_ENTRY_TEXTURE_DATA(name) nullptr
#define TEXTURE_ENTRY_EPOCH_DATA(name) nullptr
#define PASS_ENTRY(type, ...) {PASS_ENTRY_##type(__VA_ARGS__)},
#define PASS_ENTRY_PLAIN(order, shade, ...) shade##_kernel, nullptr
#define PASS_ENTRY_BOUNDED PASS_ENTRY_PLAIN
#define PASS_ENTRY_BOUNDED_WITH_FALLBACK PASS_ENTRY_PLAIN
#define PASS_ENTRY_LOW_RES(order, shade, reads, low_res, ...) shade##_kernel, low_res##_kernel
#define PASS_ENTRY_SPARSE_LOW_RES PASS_ENTRY_LOW_RES
#define PASS_ENTRY_POINT_SOURCES(order, shade, intersects_bounds, shade_outside_bounds, tile_intersects_bounds, \
                                 shade_with_splats, input, get_cells, get_source) \
    get_source##_kernel, nullptr

const LayerKernels PASTE(PASTE(wk_kernels_, SIMD), LAYER) = {
    .texture_passes = {LAYER_TEXTURES(TEXTURE_ENTRY) nullptr},
    .passes = {LAYER_PASSES(PASS_ENTRY)},
};
