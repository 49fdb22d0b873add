/* Derives the clouds' shape, motion and lighting uniforms from their parameters. */
#include "shading/integrated_rate.h"
#include "shading/sky_setup.h"

FN float select_by_cloud_kind(CloudsParams p, float stratus, float stratocumulus, float cumulus, float storm) {
    int kind = to_int(p.kind);
    return kind == CLOUD_STRATUS         ? stratus
           : kind == CLOUD_STRATOCUMULUS ? stratocumulus
           : kind == CLOUD_CUMULUS       ? cumulus
                                         : storm;
}

/* Variance-preserving cross-fade weights for two copies of a pattern that alternate over the loop, half its travel
   apart. The weights sum to 1 for correlated copies; their squares sum to 1 for uncorrelated copies. */
FN float2 compute_cloud_fade_weights(Clock clock, float features_per_loop) {
    float blend = abs_(1.0f - 2.0f * clock.phase);
    float2 weights = F2(evaluate_hermite(blend), 1.0f - evaluate_hermite(blend));
    float correlation = exp_(-features_per_loop * features_per_loop);
    float scale = rsqrt_(1.0f - 2.0f * (1.0f - correlation) * weights.x * weights.y);
    return F2(weights.x * scale, weights.y * scale);
}

/* Tukey's approximation of the normal distribution's quantile function. */
#define CLOUD_QUANTILE_SCALE 4.91f
#define CLOUD_QUANTILE_EXPONENT 0.14f
/* Threshold bias for occlusion by cloud sides, from their aspect ratio; fitted to renders. */
#define CLOUD_SIDE_BIAS_SCALE 0.6f
#define CLOUD_MIN_SIDE_BIAS 0.03f

/* Returns the weather map threshold at which clouds cover `p.coverage` of the sky. From the ground, cloud sides occlude
   the sky as well as cloud bases. */
FN float compute_coverage_threshold(CloudsParams p, float width_km) {
    float coverage = clamp_(p.coverage, 1e-5f, 1.0f - 1e-5f);
    float quantile = CLOUD_QUANTILE_SCALE *
                     (safe_pow(1.0f - coverage, CLOUD_QUANTILE_EXPONENT) - safe_pow(coverage, CLOUD_QUANTILE_EXPONENT));
    float side_bias = CLOUD_SIDE_BIAS_SCALE * sqrt_(0.001f * p.thickness / width_km) + CLOUD_MIN_SIDE_BIAS;
    /* Low, wide clouds expose a small area of the map, which has a smaller standard deviation. */
    float deviation = 1.0f - 0.75f * exp_(-0.0018f * (p.base_height + 0.15f * p.thickness) / width_km);
    return deviation * quantile + side_bias +
           4.0f * (smoothstep_(0.04f, 0.0f, coverage) - smoothstep_(0.96f, 1.0f, coverage));
}

/* Periods of the weather map in cloud widths, and of the detail noise in detail widths. */
#define CLOUD_MAP_PERIOD 48.0f
#define CLOUD_DETAIL_PERIOD 3.0f

FN CloudShape prepare_cloud_shape(CloudsParams p, FrameContext context) {
    float width_km = p.size * select_by_cloud_kind(p, 2.0f, 0.6f, 1.0f, 2.4f);
    float detail_width_km = p.size * select_by_cloud_kind(p, 1.5f, 0.85f, 1.0f, 2.6f);
    CloudShape shape;
    shape.base_km = 0.001f * p.base_height;
    shape.thickness_km = 0.001f * p.thickness;
    shape.map_uv_per_km = 1.0f / (CLOUD_MAP_PERIOD * width_km);
    shape.threshold = compute_coverage_threshold(p, width_km);
    shape.front_per_km = 0.5f * p.front / width_km;
    shape.edge_scale_km = 0.42f * width_km;
    shape.taper_km = width_km * select_by_cloud_kind(p, 0.9f, 0.8f, 0.75f, 0.6f);
    shape.displacement_km = p.billow * detail_width_km * select_by_cloud_kind(p, 0.1f, 0.3f, 0.36f, 0.32f);
    shape.base_detail_weight = select_by_cloud_kind(p, 0.5f, 0.5f, 0.26f, 0.4f);
    shape.ramp_width_km =
        min_(detail_width_km * select_by_cloud_kind(p, 0.2f, 0.11f, 0.055f, 0.035f), 0.5f * shape.thickness_km);
    shape.erosion = min_(p.billow, 1.0f);
    shape.extinction_per_km = p.density;
    shape.detail_uv_per_km = 1.0f / (CLOUD_DETAIL_PERIOD * detail_width_km);

    IntegratedRate first_octave = scale_integrated_rate(p.wind, 0.001f * shape.detail_uv_per_km);
    IntegratedRate second_octave = scale_integrated_rate(first_octave, CLOUD_LACUNARITY);
    IntegratedRate third_octave = scale_integrated_rate(second_octave, CLOUD_LACUNARITY);
    float2 offsets = compute_cross_fade_offsets(context.clock, first_octave);
    float3 ratios = F3(1.0f, CLOUD_LACUNARITY, CLOUD_LACUNARITY * CLOUD_LACUNARITY);
    shape.primary_offsets = scale3(ratios, offsets.x);
    shape.secondary_offsets = scale3(ratios, offsets.y);
    shape.weights = compute_cloud_fade_weights(context.clock, 8.0f * first_octave.per_loop);
    if (is_near_integer_cycles(first_octave)) {
        shape.primary_offsets = F3(compute_cycle_phase(first_octave), compute_cycle_phase(second_octave),
                                   compute_cycle_phase(third_octave));
        shape.weights = F2(1.0f, 0.0f);
    }
    shape.evolution_offset = compute_loop_offset(scale_integrated_rate(p.evolution, 0.0015f * shape.detail_uv_per_km));
    return shape;
}

/* Mean period of a cloud's growth and decay at `evolution` 1. */
#define CLOUD_LIFE_CYCLE_S 1500.0f

FN CloudWeather prepare_cloud_weather(CloudsParams p, FrameContext context, CloudShape shape) {
    IntegratedRate advection_uv = scale_integrated_rate(p.wind, 0.001f * shape.map_uv_per_km);
    CloudWeather weather;
    weather.offsets = compute_cross_fade_offsets(context.clock, advection_uv);
    weather.weights = compute_cloud_fade_weights(context.clock, 18.0f * advection_uv.per_loop);
    weather.height_uv = min_((shape.base_km + 0.15f * shape.thickness_km) * shape.map_uv_per_km, 0.08f);
    weather.evolution_phase = compute_loop_offset(scale_integrated_rate(p.evolution, TWO_PI / CLOUD_LIFE_CYCLE_S));
    weather.seed = make_layer_seed(context, p.seed);
    return weather;
}

#define CLOUD_STANDARD_STEP_COUNT 160.0f

FN MarchSettings prepare_cloud_march(CloudsUniforms uniforms, int quality) {
    MarchSettings march;
    march.step_scale = quality == QUALITY_MOBILE     ? 2.0f
                       : quality == QUALITY_GAME     ? 1.5f
                       : quality == QUALITY_STANDARD ? 1.0f
                       : quality == QUALITY_FINAL    ? 0.5f
                                                     : 0.125f;
    march.max_step_count = floor_(CLOUD_STANDARD_STEP_COUNT / march.step_scale);
    march.min_step_km = clamp_(1.0f / uniforms.shape.extinction_per_km, 0.004f / uniforms.shape.detail_uv_per_km,
                               0.0055f / uniforms.shape.detail_uv_per_km);
    march.segment_opacity = 0.1f * min_(march.step_scale, 1.0f);
    march.octave_count = quality == QUALITY_MOBILE ? 2 : 3;
    /* Under full overcast the shadow ray must extend to the top of the layer. */
    float slant_path_km = uniforms.shape.thickness_km / max_(uniforms.light.direction.y, 0.08f);
    float local_path_km = 0.6f / uniforms.shape.detail_uv_per_km;
    march.shadow_distance_km = mix_(local_path_km, max_(1.2f * slant_path_km, local_path_km), uniforms.overcast);
    return march;
}

FN Cirrus prepare_cirrus(CloudsParams p, FrameContext context) {
    IntegratedRate advection_km = scale_integrated_rate(p.wind, 0.002f); /* twice the wind speed, in km */
    Cirrus cirrus;
    cirrus.amount = p.cirrus;
    cirrus.height_km = 0.001f * max_(p.cirrus_height, p.base_height + p.thickness + 500.0f);
    cirrus.offsets_km = compute_cross_fade_offsets(context.clock, advection_km);
    cirrus.weights = compute_cloud_fade_weights(context.clock, 0.2f * advection_km.per_loop);
    cirrus.seed = derive_seed(make_layer_seed(context, p.seed));
    return cirrus;
}

/* Sines of the sun's elevation between which moonlight fades in. */
#define CLOUD_MOON_FADE_START (-0.12f)
#define CLOUD_MOON_FADE_END (-0.15f)

/* Selects the one light that is marched. Moonlight fades in once the sun has set for the cirrus too. */
FN CelestialLight select_cloud_light(SkyState sky) {
    if (sky.sun.direction.y > CLOUD_MOON_FADE_START && is_light_active(sky.sun)) return sky.sun;
    CelestialLight moon = sky.moon;
    if (is_light_active(sky.sun))
        moon.visible_fraction *= smoothstep_(CLOUD_MOON_FADE_START, CLOUD_MOON_FADE_END, sky.sun.direction.y);
    return moon;
}

/* Shifts the ambient spectrum towards blue at dusk. Mean sky radiance is then dominated by the orange horizon, which
   clouds occlude from each other, so they are lit by the zenith. */
FN float4 compute_dusk_ambient_spectrum(CelestialLight sun) {
    float dusk = smoothstep_(0.08f, -0.04f, sun.direction.y);
    return mul4(sun.spectrum, mix4(splat4(1.0f), F4(0.92f, 0.92f, 1.0f, 1.22f), dusk));
}

FN float compute_overcast(CloudsParams p) {
    return (1.0f - exp_(-0.0003f * p.density * p.thickness)) * smoothstep_(0.4f, 1.0f, p.coverage);
}

/* Exposure compensation. Sunlit cloud has several times the luminance of clear sky, which lowers the exposure; an
   optically thick overcast raises it. */
FN FrameContext update_clouds_context(CloudsParams p, FrameContext previous) {
    float overcast_stops = 0.4f * log2_(0.6f + 0.000011f * p.density * p.thickness) +
                           1.5f * smoothstep_(0.6f, 0.0f, previous.celestial.sun.y);
    float sin_elevation = previous.celestial.sun.y;
    float sunlit_stops = 0.35f * smoothstep_(-0.12f, -0.04f, sin_elevation) +
                         0.4f * smoothstep_(0.0f, 0.12f, sin_elevation) -
                         0.35f * smoothstep_(0.1f, 0.5f, sin_elevation);
    float stops = mix_(-sunlit_stops * smoothstep_(0.0f, 0.25f, p.coverage + 0.3f * p.cirrus), overcast_stops,
                       compute_overcast(p) * compute_overcast(p));
    FrameContext context = previous;
    context.exposure *= exp2_(stops * context.daylight.auto_exposure);
    return context;
}

/* Returns `scattering_per_km` over the extinction coefficient of the atmosphere below the clouds, as RGB. */
FN float3 compute_scattering_albedo(Medium medium, float4 scattering_per_km) {
    float4 extinction_per_km =
        compute_extinction(medium, 1.0f / medium.rayleigh_height_km, 0.6f / medium.mie_height_km, 0.0f);
    return max3(convert_spectrum_to_rgb(div4(scattering_per_km, add4(extinction_per_km, splat4(1e-9f)))), 0.0f);
}

/* Compensation per unit of `step_scale` above that of the exact quality. */
#define CLOUD_STEP_THRESHOLD_BIAS 0.018f
#define CLOUD_STEP_LIGHT_GAIN 0.016f

FN CloudsUniforms prepare_clouds_uniforms(CloudsParams p, FrameContext context) {
    CloudsUniforms uniforms;
    uniforms.sky = make_sky_state(context);
    uniforms.light = select_cloud_light(uniforms.sky);
    uniforms.sky.sun.spectrum = compute_dusk_ambient_spectrum(uniforms.sky.sun);
    /* The atmosphere in front of a cloud is mostly shadowed, so it has no aureole. */
    uniforms.sky.sun.glare = F2(0.3f * uniforms.sky.sun.glare.x, 0.0f);
    uniforms.sky.moon.glare = F2(0.3f * uniforms.sky.moon.glare.x, 0.0f);
    uniforms.downwind = F2(-sin_(p.wind_from * DEGREE), cos_(p.wind_from * DEGREE));
    uniforms.shape = prepare_cloud_shape(p, context);
    uniforms.weather = prepare_cloud_weather(p, context, uniforms.shape);
    Medium medium = uniforms.sky.atmosphere.medium;
    uniforms.rayleigh_albedo =
        compute_scattering_albedo(medium, scale4(medium.rayleigh_scattering, 1.0f / medium.rayleigh_height_km));
    uniforms.mie_albedo = compute_scattering_albedo(medium, scale4(medium.mie_scattering, 0.6f / medium.mie_height_km));
    uniforms.overcast = compute_overcast(p);
    /* Moonlight replaces a sun that has set, so its elevation counts as low until it has faded in. */
    uniforms.light_fade_in =
        vselect(uniforms.sky.sun.direction.y > CLOUD_MOON_FADE_START, 1.0f, uniforms.light.visible_fraction);
    float sin_elevation = uniforms.light.direction.y * uniforms.light_fade_in;
    uniforms.lit_air_fraction = exp_(-p.coverage * p.coverage * 0.8f / max_(sin_elevation, 0.15f));
    uniforms.shadow_blend = smoothstep_(0.15f, 0.03f, sin_elevation);
    /* At grazing angles, light escapes through a cloud's top and base before it diffuses through. */
    uniforms.diffusion_falloff = 0.11f + 0.6f * smoothstep_(0.25f, -0.02f, uniforms.light.direction.y);
    uniforms.forward_falloff_per_km = 0.5f * p.coverage * smoothstep_(0.3f, 0.05f, uniforms.light.direction.y);
    uniforms.density_variation = p.billow * select_by_cloud_kind(p, 0.16f, 0.3f, 0.3f, 0.35f);
    uniforms.effective_radius_km =
        medium.radius_km * uniforms.sky.atmosphere.altitude_km / uniforms.sky.atmosphere.refraction.height_km;
    uniforms.horizon_distance_km = sqrt_(2.0f * uniforms.effective_radius_km * uniforms.shape.base_km);
    uniforms.horizon_fade = smoothstep_(0.95f, 0.6f, p.coverage);
    uniforms.march = prepare_cloud_march(uniforms, context.quality);
    /* Long steps miss thin features and bright edges; slightly more coverage and light compensate for the bias. */
    float step_bias = (uniforms.march.step_scale - 0.125f) * p.billow;
    uniforms.shape.threshold -= CLOUD_STEP_THRESHOLD_BIAS * step_bias;
    uniforms.light.visible_fraction *= 1.0f + CLOUD_STEP_LIGHT_GAIN * step_bias;
    uniforms.cirrus = prepare_cirrus(p, context);
    uniforms.detail_seed = 0x51ed270bu;
    /* Sample every second pixel, up to the spacing at which interpolation becomes visible. */
    float max_spacing_rad = context.quality < QUALITY_STANDARD    ? 0.008f
                            : context.quality == QUALITY_STANDARD ? 0.0034f
                                                                  : 0.0008f;
    uniforms.low_res_spacing_rad =
        min_(max_spacing_rad, (context.quality == QUALITY_MOBILE ? 4.5f : 2.5f) * context.pixel_rad);
    return uniforms;
}
