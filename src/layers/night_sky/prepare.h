/* Per-frame uniforms of the night sky. */
#include "shading/integrated_rate.h"

#define NIGHT_MIN_STAR_FLUX 1.5e-4f

FN NightStars prepare_night_stars(NightSkyParams params, FrameContext context) {
    NightStars stars;
    stars.cells = 0.5f * params.star_scale;
    stars.density = params.star_density;
    stars.min_flux = NIGHT_MIN_STAR_FLUX * params.star_brightness;
    stars.tint = params.star_tint;
    stars.twinkle_amount = params.twinkle_amount;
    stars.twinkle_cycles = params.twinkle_speed.per_loop * (1.0f / TWO_PI);
    stars.twinkle_fraction = params.twinkle_speed.integral / max_(params.twinkle_speed.per_loop, 1e-9f);
    /* A live export would evaluate make_layer_seed per pixel. The cell hash mixes the seed instead. */
    stars.seed = context.seed + float_as_uint(params.seed);
    float psf_radius = 1.415f * stars.cells * PSF_RADIUS_PX * context.pixel_rad; /* in cells, at the horizon */
    stars.can_splat = psf_radius < NIGHT_BLEND_RADIUS && context.quality != QUALITY_EXACT ? 1 : 0;
    return stars;
}

FN NightGalaxy prepare_night_galaxy(NightSkyParams params) {
    NightGalaxy galaxy;
    galaxy.amount = params.galaxy_brightness;
    galaxy.color = scale3(params.galaxy_color, params.galaxy_brightness);
    galaxy.pole = splat3(0.0f);
    galaxy.center = splat3(0.0f);
    if (galaxy.amount <= 0.0f) return galaxy;
    float3 horizon_direction = make_direction(params.galaxy_azimuth * DEGREE, 0.0f);
    galaxy.pole = make_direction((params.galaxy_azimuth + 90.0f) * DEGREE, -params.galaxy_tilt * DEGREE);
    galaxy.center = add3(scale3(horizon_direction, 0.88f), scale3(cross3(galaxy.pole, horizon_direction), 0.475f));
    return galaxy;
}

FN NightClouds prepare_night_clouds(NightSkyParams params, Clock clock, uint seed) {
    NightClouds clouds;
    clouds.color = params.cloud_color;
    clouds.shadow_delta = sub3(mix3(params.sky_color_b, params.sky_color_a, 0.35f), params.cloud_color);
    clouds.shading = params.cloud_shading;
    clouds.opacity = params.cloud_opacity;
    clouds.threshold = params.cloud_min;
    clouds.softness = params.cloud_max - params.cloud_min;
    clouds.scale = 4.2f * params.cloud_scale;
    clouds.swirl = (0.15f + 0.5f * params.cloud_swirl) * (1.0f / TWO_PI);
    clouds.heading = F2(sin_(params.cloud_heading * DEGREE), -cos_(params.cloud_heading * DEGREE));
    clouds.offsets = compute_cross_fade_offsets(clock, scale_integrated_rate(params.cloud_speed, 0.77f * clouds.scale));
    clouds.weights = compute_cross_fade_weights(clock, params.cloud_speed.per_loop != 0.0f);
    clouds.origin = F2(to_vfloat(seed) * 3e-8f, to_vfloat(seed << 16u) * 3e-8f);
    clouds.has_texture = to_int(params.has_cloud_noise);
    return clouds;
}

#define NIGHT_CLOUD_BASE_GRADIENT 0.45f
#define NIGHT_CLOUD_SWIRL_GRADIENT 0.42f
#define NIGHT_CLOUD_SPACING_RAD 0.005f

/* Returns the low-resolution sample spacing in radians. Smaller clouds, higher contrast and harder edges need a smaller
   spacing. Large pixels allow a larger one, since they drop the finest octaves. */
FN float compute_night_cloud_spacing(NightSkyParams params, FrameContext context) {
    if (params.cloud_opacity == 0.0f) return 1.0f;
    float contrast = params.cloud_opacity * context.gain * length3(sub3(params.cloud_color, params.sky_color_b));
    float gradient = contrast * (NIGHT_CLOUD_BASE_GRADIENT + NIGHT_CLOUD_SWIRL_GRADIENT * params.cloud_swirl) /
                     max_(params.cloud_max - params.cloud_min, 1e-6f);
    float spacing_rad = NIGHT_CLOUD_SPACING_RAD / (max_(gradient, 1.0f) * max_(params.cloud_scale, 1.0f));
    return clamp_(2.0f * context.pixel_rad, spacing_rad, 1.9f * spacing_rad);
}

FN NightSkyUniforms prepare_night_sky_uniforms(NightSkyParams params, FrameContext context) {
    NightSkyUniforms sky;
    sky.horizon_delta = sub3(params.sky_color_a, params.sky_color_b);
    sky.zenith_color = params.sky_color_b;
    sky.glow_color = params.glow_color;
    sky.stars = prepare_night_stars(params, context);
    sky.galaxy = prepare_night_galaxy(params);
    sky.clouds = prepare_night_clouds(params, context.clock, make_layer_seed(context, params.seed));
    sky.cloud_spacing = compute_night_cloud_spacing(params, context);
    return sky;
}
