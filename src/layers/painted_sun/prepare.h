/* Per-frame uniforms of the painted sun. */
#include "shading/integrated_rate.h"

FN float3 interpolate_painted_colors(PaintedSunParams params, float3 at_horizon, float3 at_middle, float3 at_peak) {
    return mix3(mix3(at_horizon, at_middle, linearstep_(params.horizon_low, params.horizon_high, params.elevation)),
                at_peak, linearstep_(params.horizon_high, params.peak_height, params.elevation));
}

FN float3 compute_painted_sun_color(PaintedSunParams params) {
    return interpolate_painted_colors(params, params.horizon_color, params.middle_color, params.peak_color);
}

/* Increases saturation and preserves the maximum channel: yellow becomes orange, and orange becomes red. */
FN float3 increase_painted_saturation(float3 color) {
    return scale3(mul3(color, color), 1.0f / max_(get_max_channel(color), 1e-3f));
}

#define PAINTED_FADE_DEG 6.0f

/* Returns the sun's opacity, which rises from 0 to 1 over PAINTED_FADE_DEG above `horizon_cutoff`. */
FN float compute_painted_opacity(PaintedSunParams params) {
    return smoothstep_(params.horizon_cutoff, params.horizon_cutoff + PAINTED_FADE_DEG, params.elevation);
}

/* Returns the phase in radians of a wave at `factor` times `rate`. If its cycle count per loop is not near an integer,
   the phase oscillates at the same mean speed. `start`, in turns, decorrelates such waves. */
FN float compute_painted_phase(IntegratedRate rate, float factor, float start) {
    IntegratedRate cycles = scale_integrated_rate(rate, factor);
    if (is_near_integer_cycles(cycles)) return TWO_PI * (start + compute_cycle_phase(cycles));
    float oscillation = sin_(TWO_PI * (cycles.integral / cycles.per_loop + start)) - sin_(TWO_PI * start);
    return TWO_PI * (start + 0.25f * cycles.per_loop * oscillation);
}

/* Adjacent rings rotate in opposite directions, so there is no net rotation. Wave counts are integers, so each ring is
   seamless. */
FN PaintedRings prepare_painted_rings(PaintedSunParams params, FrameContext context) {
    PaintedRings rings;
    rings.size = context.sprite == 1 ? min_(params.corona_size, 0.49f / params.sun_radius - 1.0f) : params.corona_size;
    rings.size = max_(rings.size, 1e-4f);
    rings.waviness = 0.12f * params.corona_waviness;
    rings.softness = 0.3f * params.corona_softness * params.corona_softness;
    float count = params.ripple_count;
    rings.inner_counts = F3(count, floor_(1.45f * count), floor_(0.8f * count) + 2.0f);
    rings.outer_counts = F3(floor_(1.2f * count), floor_(0.7f * count) + 1.0f, floor_(1.1f * count));
    rings.inner_phases = F3(compute_painted_phase(params.corona_speed, 1.0f, 0.0f),
                            compute_painted_phase(params.corona_speed, -1.35f, 0.62f),
                            compute_painted_phase(params.corona_speed, 0.8f, 0.24f));
    rings.outer_phases = F3(compute_painted_phase(params.corona_speed, -1.1f, 0.85f),
                            compute_painted_phase(params.corona_speed, 0.65f, 0.47f),
                            compute_painted_phase(params.corona_speed, -0.9f, 0.09f));
    return rings;
}

FN PaintedBars prepare_painted_bars(PaintedSunParams params, uint seed) {
    PaintedBars bars;
    float range = params.distortion_high - params.distortion_low;
    bars.strength = params.distortion_strength *
                    smoothstep_(params.distortion_low, params.distortion_low + 0.3f * range, params.elevation) *
                    smoothstep_(params.distortion_high, params.distortion_high - 0.3f * range, params.elevation);
    bars.scale = params.distortion_scale;
    bars.phases = F4(compute_painted_phase(params.distortion_speed, 0.5f, hash_to_unit_float(seed)),
                     compute_painted_phase(params.distortion_speed, 1.0f, hash_to_unit_float(seed << 6u)),
                     compute_painted_phase(params.distortion_speed, 0.7f, hash_to_unit_float(seed << 12u)),
                     compute_painted_phase(params.distortion_speed, 1.9f, hash_to_unit_float(seed << 18u)));
    /* The band is symmetric under a half turn. */
    float angle = 0.5f * compute_painted_phase(params.band_speed, 2.0f, 0.06f);
    bars.band_normal = F2(cos_(angle), sin_(angle));
    bars.band_width = params.band_width;
    return bars;
}

#define PAINTED_DAWN_DEG 6.0f
#define PAINTED_GLOW_PER_DIAMETER 0.75f
#define PAINTED_MIN_GLOW_DEG 4.0f

FN PaintedSky prepare_painted_sky(PaintedSunParams params, FrameContext context, uint seed) {
    PaintedSky sky;
    /* The sky fades in before the sun does, and is transparent at night. */
    float dawn = smoothstep_(params.horizon_cutoff - PAINTED_DAWN_DEG, params.horizon_low, params.elevation);
    bool has_atmosphere = context.daylight.atmosphere.altitude_km > 0.0f;
    sky.opacity = or_(context.sprite == 1, has_atmosphere) ? 0.0f : params.sky_opacity * dawn;
    sky.high_color =
        interpolate_painted_colors(params, params.dawn_sky_color, params.morning_sky_color, params.day_sky_color);
    sky.low_color =
        interpolate_painted_colors(params, params.dawn_haze_color, params.morning_haze_color, params.day_haze_color);
    float day = smoothstep_(params.horizon_cutoff, params.peak_height, params.elevation);
    sky.ground_color = scale3(mul3(params.ground_color, sky.low_color), day * day);
    sky.glow_color = compute_painted_sun_color(params);
    float glow_rad = (PAINTED_GLOW_PER_DIAMETER * params.angular_size + PAINTED_MIN_GLOW_DEG) * DEGREE;
    sky.glow_falloff = 2.0f / (glow_rad * glow_rad);
    sky.streaks = params.streaks;
    sky.drift = compute_loop_offset(scale_integrated_rate(params.distortion_speed, 0.1f));
    sky.seed = seed;
    return sky;
}

#define PAINTED_HORIZON_WHITENESS 0.72f
#define PAINTED_PEAK_WHITENESS 1.3f

FN PaintedSunUniforms prepare_painted_sun_uniforms(PaintedSunParams params, FrameContext context) {
    uint seed = make_layer_seed(context, params.seed);
    PaintedSunUniforms sun;
    sun.placement = place_sprite(context, params.azimuth, params.elevation, params.angular_size, params.sun_radius);
    sun.radius = params.sun_radius;
    sun.in_sky = 1 - context.sprite;
    sun.opacity = compute_painted_opacity(params);
    sun.color = compute_painted_sun_color(params);
    sun.edge_color = increase_painted_saturation(sun.color);
    float elevation_fraction = linearstep_(params.horizon_low, params.peak_height, params.elevation);
    /* The outer rings desaturate with elevation: translucent orange over a blue sky would be grey. */
    sun.fringe_color = mix3(increase_painted_saturation(sun.edge_color), mix3(sun.color, splat3(1.0f), 0.35f),
                            elevation_fraction * elevation_fraction);
    sun.whiteness = params.intensity * mix_(PAINTED_HORIZON_WHITENESS, PAINTED_PEAK_WHITENESS, elevation_fraction);
    sun.rings = prepare_painted_rings(params, context);
    sun.bars = prepare_painted_bars(params, seed);
    sun.sky = prepare_painted_sky(params, context, seed);
    sun.sky_spacing = sun.sky.opacity > 0.0f ? 0.0025f : 1.0f;
    sun.heat_spacing =
        convert_sprite_length(sun.placement, context, 0.02f * params.sun_radius / params.distortion_scale);
    if (sun.bars.strength == 0.0f) sun.heat_spacing = 1.0f;
    return sun;
}

FN Beam compute_painted_sun_beam(PaintedSunParams params, FrameContext context) {
    /* Scale by the visible disc fraction; a sprite has no horizon. */
    float visible_fraction =
        context.sprite == 1 ? 1.0f
                            : smoothstep_(-0.5f * params.angular_size, 0.5f * params.angular_size, params.elevation);
    return make_placed_beam(params.azimuth, params.elevation, params.angular_size, compute_painted_sun_color(params),
                            params.light_energy * compute_painted_opacity(params) * visible_fraction);
}
