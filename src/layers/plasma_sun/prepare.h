/* Per-frame uniforms of the plasma sun. */
#include "shading/integrated_rate.h"

#define PLASMA_TUKEY_SCALE 0.338f
#define PLASMA_TUKEY_LAMBDA 0.22f

FN PlasmaGlobe prepare_plasma_globe(PlasmaSunParams params, FrameContext context) {
    PlasmaGlobe globe;
    globe.core_color = params.core_color;
    globe.hot_color = params.hot_color;
    globe.edge_color = params.corona_color;
    globe.penumbra_color = mix3(params.spot_color, params.corona_color, 0.6f * params.spot_sharpness);
    globe.spot_color = params.spot_color;
    globe.scale = 3.0f + params.surface_detail;
    globe.octaves = clamp_(params.surface_detail - 1.0f, 1.0f, 5.0f);
    globe.granulation = params.granulation;
    globe.cell_edges = params.cell_edges;
    globe.spot_amount = params.spot_amount;
    globe.spot_sharpness = params.spot_sharpness;
    globe.spot_softness = mix_(0.2f, 0.012f, params.spot_sharpness);
    /* The noise's quantile at `spot_area`, from a Tukey lambda distribution fitted to its histogram. */
    float area_fraction = clamp_(params.spot_area, 1e-6f, 1.0f - 1e-6f);
    globe.spot_threshold = PLASMA_TUKEY_SCALE * (safe_pow(area_fraction, PLASMA_TUKEY_LAMBDA) -
                                                 safe_pow(1.0f - area_fraction, PLASMA_TUKEY_LAMBDA));
    if (params.spot_area == 0.0f) globe.spot_amount = 0.0f;
    globe.limb_darkening = params.limb_darkening;
    globe.limb_cooling = params.limb_cooling;
    globe.rim_strength = params.rim_strength;
    bool has_integer_turns = is_near_integer_cycles(params.rotation_speed);
    float2 turns = compute_cross_fade_offsets(context.clock, params.rotation_speed);
    float primary_angle = TWO_PI * (has_integer_turns ? compute_cycle_phase(params.rotation_speed) : fract_(turns.x));
    globe.rotation =
        F4(cos_(primary_angle), sin_(primary_angle), cos_(TWO_PI * fract_(turns.y)), sin_(TWO_PI * fract_(turns.y)));
    globe.weights = compute_cross_fade_weights(context.clock, !has_integer_turns);
    globe.noise_offset = compute_loop_offset(params.boil_speed);
    return globe;
}

#define PLASMA_TIP_OCTAVES_BASE 4.8f
#define PLASMA_TIP_OCTAVES_PER_INTENSITY 2.0f
#define PLASMA_HALO_FALLOFF 2.164f
#define PLASMA_HALO_WIDTH_BIAS 0.45f

FN PlasmaCorona prepare_plasma_corona(PlasmaSunParams params, FrameContext context) {
    PlasmaCorona corona;
    corona.color = params.corona_color;
    corona.hot_color = params.hot_color;
    corona.size = params.corona_size < 1e-6f ? 0.0f : params.corona_size;
    corona.cells = floor_(TWO_PI * (4.0f + params.flare_detail));
    corona.octaves = clamp_(params.flare_detail - 1.0f, 1.0f, 5.0f);
    corona.tip_octaves = (PLASMA_TIP_OCTAVES_BASE + PLASMA_TIP_OCTAVES_PER_INTENSITY * params.flare_intensity) *
                         (1.0f + params.flare_streaks);
    corona.intensity = params.flare_intensity;
    corona.streaks = params.flare_streaks;
    corona.radial_offset = compute_cross_fade_offsets(context.clock, params.flare_speed);
    corona.weights = compute_cross_fade_weights(context.clock, params.flare_speed.per_loop != 0.0f);
    corona.halo_strength = params.bloom_strength;
    corona.halo_falloff = PLASMA_HALO_FALLOFF / (params.bloom_size * (PLASMA_HALO_WIDTH_BIAS + params.bloom_strength));
    /* A sky view has no sprite border, so the halo fades over a larger radius. */
    corona.fade = F2(max_(0.4f, params.sun_radius), context.sprite == 1 ? 0.5f : 1.5f);
    return corona;
}

FN PlasmaSunUniforms prepare_plasma_sun_uniforms(PlasmaSunParams params, FrameContext context) {
    PlasmaSunUniforms sun;
    sun.placement = place_sprite(context, params.azimuth, params.elevation, params.angular_size, params.sun_radius);
    sun.radius = params.sun_radius;
    sun.seed = make_layer_seed(context, params.seed);
    sun.globe = prepare_plasma_globe(params, context);
    sun.corona = prepare_plasma_corona(params, context);
    return sun;
}

FN Beam compute_plasma_sun_beam(PlasmaSunParams params, FrameContext context) {
    return make_placed_beam(params.azimuth, params.elevation, params.angular_size,
                            mix3(params.hot_color, params.core_color, 0.7f), params.light_energy);
}
