/* Shades the moon as a rough sphere, lit by the sun and by earthshine. */
#include "eclipse.h"
#include "face.h"
#include "shading/color.h"

/* The Lommel-Seeliger law for regolith, normalised to 1 over the entire disc at full phase. */
FN vfloat evaluate_lommel_seeliger(MoonUniforms uniforms, vfloat3 normal, vfloat3 slope, vfloat cos_view,
                                   vfloat footprint) {
    vfloat cos_incidence = dot3(normal, uniforms.local_sun);
    vfloat3 sun_tangent = sub3(uniforms.local_sun, scale3(normal, cos_incidence));
    vfloat bumped_cosine = cos_incidence - dot3(slope, sun_tangent) * smoothstep_(-0.07f, 0.1f, cos_incidence) *
                                               min_(3.0f * cos_view, 1.0f);
    /* The terminator is at least one pixel wide. */
    vfloat softness = 0.5f * footprint * cos_view + 0.004f;
    vfloat knee = clamp_(bumped_cosine + softness, 0.0f, 2.0f * softness);
    vfloat soft_cosine = max_(bumped_cosine, knee * knee / (4.0f * softness));
    return 2.0f * soft_cosine / (soft_cosine + cos_view);
}

FN vfloat3 compute_lunar_eclipse_factor(MoonUniforms uniforms, vfloat3 normal) {
    if (uniforms.earth_radius_rad <= uniforms.sun_radius_rad) return splat3(1.0f);
    vfloat3 light = compute_sunlight_at_normal(normal, uniforms.local_sun, uniforms.local_earth,
                                               uniforms.sun_radius_rad, uniforms.earth_radius_rad);
    vfloat luminance = get_luminance(light);
    return scale3(light, safe_pow(luminance / uniforms.max_sunlight, uniforms.shadow_contrast) / luminance);
}

#define MOON_PSF_ROW_COUNT 32
#define MOON_PSF_COLUMN_COUNT 12

/* Returns the physical radiance of an unresolved moon. Pixels would undersample a crescent, so this sums the
   point-spread functions of a grid of points on the lit side. */
FN vfloat3 shade_unresolved_moon(MoonUniforms uniforms, Ray ray) {
    vfloat3 offset = sub3(ray.direction, uniforms.centre);
    vfloat3 mirrored_offset = sub3(reflect_in_horizon(uniforms.spread, ray.direction), uniforms.centre);
    vfloat radius = compute_min_spread_radius(uniforms.spread, ray.footprint_rad);
    vfloat sum = broadcast(0.0f);
    vfloat total_weight = broadcast(0.0f);
    for (int i = 0; i < MOON_PSF_ROW_COUNT * MOON_PSF_COLUMN_COUNT; i++) {
        float row_offset = (to_float(i / MOON_PSF_COLUMN_COUNT) + 0.5f) * (2.0f / to_float(MOON_PSF_ROW_COUNT)) - 1.0f;
        float past_terminator = (to_float(i % MOON_PSF_COLUMN_COUNT) + 0.5f) / to_float(MOON_PSF_COLUMN_COUNT);
        vfloat width = sqrt_(broadcast(1.0f - row_offset * row_offset));
        vfloat sunward_offset = width * mix_(-uniforms.phase_cosine, 1.0f, past_terminator);
        vfloat3 position =
            add3(scale3(uniforms.right, sunward_offset * uniforms.sunward.x - row_offset * uniforms.sunward.y),
                 scale3(uniforms.up,
                        uniforms.flattening * (sunward_offset * uniforms.sunward.y + row_offset * uniforms.sunward.x)));
        vfloat3 direct = sub3(offset, scale3(position, uniforms.radius_rad));
        vfloat3 mirrored = sub3(mirrored_offset, scale3(position, uniforms.radius_rad));
        vfloat weight = width * mix_(past_terminator, 1.0f, 0.5f + 0.5f * uniforms.phase_cosine);
        sum += weight * (evaluate_spread_kernel(dot3(direct, direct), radius) +
                         evaluate_spread_kernel(dot3(mirrored, mirrored), radius));
        total_weight += weight;
    }
    return scale3(mul3(uniforms.illuminance, compute_spread_gain(uniforms.spread, ray.direction.y)),
                  sum / total_weight);
}

FN vmask intersects_moon_bounds(MoonUniforms uniforms, Ray ray) {
    vfloat3 offset = sub3(ray.direction, uniforms.centre);
    vfloat bounds_rad = uniforms.radius_rad + 4.5f * ray.footprint_rad;
    return dot3(offset, offset) < bounds_rad * bounds_rad;
}

#define MOON_FULL_MIN_RADIUS_PX 14.0f
#define MOON_CRESCENT_MIN_RADIUS_PX 40.0f

FN LayerSample shade_moon(MoonUniforms uniforms, Ray ray) {
    LayerSample result = make_transparent_sample();
    vfloat3 offset = sub3(ray.direction, uniforms.centre);
    vmask is_in_bounds = intersects_moon_bounds(uniforms, ray);

    /* A moon too small to sample is enlarged, conserving energy. */
    vfloat radius = max_(uniforms.radius_rad, 1.2f * ray.footprint_rad);
    vfloat footprint = ray.footprint_rad / radius;
    vfloat x = dot3(offset, uniforms.right) / radius;
    vfloat y = dot3(offset, uniforms.up) / (radius * uniforms.flattening);
    vfloat q = x * x + y * y;
    vfloat radius_ratio = uniforms.radius_rad / radius;
    vfloat edge = 1.0f - smoothstep_(-1.0f, 1.0f, (q - 1.0f) / clamp_(1.4f * footprint, 1e-4f, 1.0f));
    vfloat coverage = vselect(is_in_bounds, edge * uniforms.opacity, 0.0f);

    /* A pixel on the limb samples the surface slightly inside it. */
    vfloat inset = min_(1.0f, (1.0f - 0.25f * footprint) * rsqrt_(q + 1e-9f));
    vfloat cos_view = sqrt_(max_(1.0f - q * inset * inset, 1e-6f));
    vfloat3 tangential = add3(scale3(uniforms.local_right, x * inset), scale3(uniforms.local_up, y * inset));
    vfloat3 normal = add3(tangential, scale3(uniforms.local_eye, cos_view));
    MoonSurface surface = sample_moon_surface(normal, footprint * rsqrt_(max_(cos_view, 0.15f)));

    vfloat unresolved_gain = mix_(1.0f, uniforms.headroom, linearstep_(0.005f, 0.4f, footprint));
    vfloat3 sunlight = scale3(mul3(uniforms.sunlit, compute_lunar_eclipse_factor(uniforms, normal)), unresolved_gain);
    vfloat3 light =
        add3(scale3(sunlight, evaluate_lommel_seeliger(uniforms, normal, surface.slope, cos_view, footprint)),
             uniforms.earthlit);
    result.emitted = scale3(mul3(light, surface.albedo), coverage * radius_ratio * radius_ratio);
    result.transmittance = splat3(1.0f - coverage * radius_ratio * radius_ratio);

    /* Resolving a thin crescent takes more pixels than resolving a full moon. */
    vfloat min_radius_px =
        mix_(MOON_FULL_MIN_RADIUS_PX, MOON_CRESCENT_MIN_RADIUS_PX, sat_(broadcast(-uniforms.phase_cosine)));
    vfloat psf_weight =
        vselect(is_in_bounds, smoothstep_(1.0f, 0.7f, uniforms.radius_rad / (ray.footprint_rad * min_radius_px)), 0.0f);
    if (uniforms.illuminance.x + uniforms.illuminance.y + uniforms.illuminance.z > 0.0f && any_(psf_weight > 0.0f)) {
        vfloat3 unresolved = scale3(shade_unresolved_moon(uniforms, ray), uniforms.opacity);
        result.emitted = vselect3(psf_weight > 0.0f, mix3(result.emitted, unresolved, psf_weight), result.emitted);
    }
    return result;
}
