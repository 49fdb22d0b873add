/* Per-frame uniforms of the layered sun. */
#include "shading/integrated_rate.h"

/* Returns noise plane `index` at `age`, a fraction of its lifetime. The squared weights of two planes half a lifetime
   apart sum to 1, which preserves variance. All planes grow at one rate, so the radial speed is constant. */
FN LayeredPlane make_layered_plane(uint seed, float index, float age, float growth_log2) {
    LayeredPlane plane;
    plane.seed = hash_u32(seed + to_uint(index));
    float angle = TWO_PI * hash_to_unit_float(plane.seed);
    plane.inverse_scale = exp2_(growth_log2 * (0.5f - age));
    plane.rotation = F2(plane.inverse_scale * cos_(angle), plane.inverse_scale * sin_(angle));
    plane.weight = sin_(PI * age);
    return plane;
}

FN LayeredCorona prepare_layered_corona(LayeredSunParams params, uint seed) {
    LayeredCorona corona;
    corona.color = params.corona_color;
    corona.hot_color = params.middle_color;
    corona.intensity = params.corona_intensity;
    corona.heat = params.corona_heat;
    corona.base_radius = 0.95f * min_(params.inner_stop, params.mask_radius);
    corona.mask_radius = params.mask_radius;
    corona.cells = 0.5f / params.noise_size;
    corona.inverse_stretch = 1.0f / params.noise_stretch;
    corona.gusts = params.gusts;
    /* The plane count per loop is rounded to an integer. Growth per plane compensates, to preserve the radial speed. */
    float plane_count = max_(floor_(params.plane_rate.per_loop + 0.5f), 1.0f);
    float elapsed_cross_fades = plane_count * params.plane_rate.integral / max_(params.plane_rate.per_loop, 1e-9f);
    float growth_log2 = corona.inverse_stretch * log2_(params.plane_growth) * params.plane_rate.per_loop / plane_count;
    float old_index = min_(floor_(elapsed_cross_fades), plane_count - 1.0f);
    float age = 0.5f * (elapsed_cross_fades - old_index);
    corona.young = make_layered_plane(seed, old_index + 1.0f < plane_count ? old_index + 1.0f : 0.0f, age, growth_log2);
    corona.old = make_layered_plane(seed, old_index, age + 0.5f, growth_log2);
    return corona;
}

#define LAYERED_SPACING_PER_NOISE_SIZE 0.55f
#define LAYERED_MAX_SPACING_NOISE_SIZE 0.02f

FN LayeredSunUniforms prepare_layered_sun_uniforms(LayeredSunParams params, FrameContext context) {
    LayeredSunUniforms sun;
    sun.radius = 0.5f * params.size;
    sun.border = context.sprite == 1 ? 1.0f / params.size : 1e9f;
    sun.placement =
        place_sprite(context, params.azimuth, params.elevation, params.angular_size, sun.radius * params.middle_stop);
    sun.glow.inner_color = params.inner_color;
    sun.glow.middle_color = params.middle_color;
    sun.glow.outer_color = params.outer_color;
    sun.glow.stops = F3(params.inner_stop, params.middle_stop, params.outer_stop);
    sun.glow.opacities = F2(params.inner_opacity, params.middle_opacity);
    sun.corona = prepare_layered_corona(params, make_layer_seed(context, params.seed));
    /* Six low-resolution samples per cell of gust noise. */
    float sprite_spacing = LAYERED_SPACING_PER_NOISE_SIZE * min_(params.noise_size, LAYERED_MAX_SPACING_NOISE_SIZE) *
                           params.size * min_(sun.corona.base_radius + 0.4f, 1.0f);
    sun.low_res_spacing = convert_sprite_length(sun.placement, context, sprite_spacing);
    return sun;
}

FN Beam compute_layered_sun_beam(LayeredSunParams params, FrameContext context) {
    return make_placed_beam(params.azimuth, params.elevation, params.angular_size,
                            mix3(params.inner_color, params.middle_color, 0.4f), params.light_energy);
}
