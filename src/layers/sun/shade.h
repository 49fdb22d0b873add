/* Shades the sun's disc, its occlusion by the moon, and its corona. */
#include "limb.h"
#include "shading/noise.h"

/* Above this sine the transmittance hardly changes within a pixel. */
#define MAX_EDGE_GAIN_SINE 0.1f

#define SUN_EDGE_FALLOFF_PER_PX 0.7f
#define SUN_EDGE_FALLOFF_PEAK 1e-3f
#define SUN_EDGE_FALLOFF_CUTOFF 5e-4f

/* The edge of a disc thousands of times brighter than white aliases under any filter. This falloff outside the limb,
   with under 0.3% of the disc's light, takes the edge smoothly through the display's range. */
FN vfloat evaluate_sun_edge_falloff(vfloat outside_px) {
    vfloat falloff = 1.0f / (1.0f + SUN_EDGE_FALLOFF_PER_PX * max_(outside_px, 0.0f));
    return SUN_EDGE_FALLOFF_PEAK * max_((falloff * falloff) * (falloff * falloff) - SUN_EDGE_FALLOFF_CUTOFF, 0.0f);
}

#define SUN_AXIS_COS 0.92f /* of the solar equator's tilt in the image */
#define SUN_AXIS_SIN 0.39f
#define SUN_BAUMBACH_R2_5 0.0532f /* coefficients of r^-2.5, r^-7 and r^-17 */
#define SUN_BAUMBACH_R7 1.425f
#define SUN_BAUMBACH_R17 2.565f

/* Baumbach's (1937) mean corona, in millionths of the disc's radiance, modulated by value noise into streamers that
   curve towards the equator. */
FN vfloat evaluate_baumbach_corona(vfloat2 position, vfloat radii) {
    vfloat inverse = 1.0f / max_(radii, 1.0f);
    vfloat i2 = inverse * inverse;
    vfloat i7 = i2 * i2 * i2 * inverse;
    vfloat equatorial = (SUN_AXIS_COS * position.x + SUN_AXIS_SIN * position.y) * inverse;
    vfloat polar = (SUN_AXIS_COS * position.y - SUN_AXIS_SIN * position.x) * inverse;
    vfloat warped_polar = polar * (1.0f + 0.55f * (1.0f - inverse) * equatorial * equatorial);
    vfloat broad = sample_value_noise_2d(2.3f * equatorial, 2.3f * warped_polar, 11u);
    vfloat fine = sample_value_noise_3d(R3(9.0f * equatorial, 9.0f * warped_polar, 0.25f * radii), 12u) +
                  0.6f * sample_value_noise_3d(R3(31.0f * equatorial, 31.0f * warped_polar, 0.2f * radii), 13u);
    vfloat streamers =
        exp2_((1.0f - inverse * i2) * (3.4f * broad + 2.0f * (equatorial * equatorial - 0.55f)) + 0.8f * fine);
    vfloat f_corona = SUN_BAUMBACH_R2_5 * i2 * sqrt_(inverse) * (1.0f - smoothstep_(4.0f, 14.0f, radii));
    return f_corona * (0.6f + 0.4f * streamers) +
           streamers * i7 * (SUN_BAUMBACH_R7 + SUN_BAUMBACH_R17 * i7 * i2 * inverse);
}

#define SUN_CORONA_TINT F3(1.03f, 0.97f, 1.12f)
#define SUN_PROMINENCE_COLOR F3(2.2f, 0.5f, 0.85f)

FN vfloat3 shade_eclipse_corona(SunUniforms uniforms, vfloat2 position, vfloat footprint_radii) {
    vfloat radii = sqrt_(position.x * position.x + position.y * position.y);
    vfloat corona = uniforms.corona * evaluate_baumbach_corona(position, radii);
    /* Compresses the corona's 1000:1 range, which the eye perceives at once. */
    corona = corona / sqrt_(1.0f + corona * (7.0f + 0.4f * corona));
    vfloat prominence_noise = (0.5f + sample_value_noise_2d(7.0f * position.x, 7.0f * position.y, 14u)) *
                              (0.5f + sample_value_noise_2d(23.0f * position.x, 23.0f * position.y, 15u));
    vfloat height = 0.01f + 0.16f * max_(prominence_noise - 0.25f, 0.0f);
    vfloat prominence = sat_((1.0f + height - radii) / max_(footprint_radii, 0.015f)) * min_(uniforms.corona, 1.0f);
    return mix3(scale3(SUN_CORONA_TINT, corona), SUN_PROMINENCE_COLOR, prominence);
}

/* The diamond ring effect: glare around the last Baily's bead, in the seconds next to totality. */
FN vfloat evaluate_diamond_ring(SunUniforms uniforms, vfloat2 position) {
    vfloat x = position.x - uniforms.bead.x;
    vfloat y = position.y - uniforms.bead.y;
    vfloat squared = x * x + y * y;
    return uniforms.bead.z / (1.0f + 40.0f * squared) * exp2_(-0.6f * squared);
}

/* Returns half the height of the disc's part above the horizon. */
FN float get_visible_half_height_rad(SunUniforms uniforms) {
    return uniforms.radius_rad * uniforms.flattening * uniforms.visible_height;
}

/* `aspect` is the PSF's height over its width. */
FN vfloat evaluate_sun_psf(SunUniforms uniforms, vfloat3 direction, vfloat radius, vfloat aspect) {
    vfloat3 offset = sub3(direction, uniforms.visible_centre);
    vfloat offset_x = dot3(offset, uniforms.right);
    return aspect *
           evaluate_spread_kernel(dot3(offset, offset) - offset_x * offset_x * (1.0f - aspect * aspect), radius);
}

/* Shades a disc, or its part above the horizon, that is too small to sample, as a point-spread function. */
FN vfloat3 shade_unresolved_sun(SunUniforms uniforms, Ray ray, vfloat min_radius, vfloat edge_falloff) {
    vfloat radius = max_(broadcast(get_visible_half_height_rad(uniforms)), min_radius);
    vfloat aspect = radius / max_(uniforms.radius_rad * sqrt_(broadcast(uniforms.visible_height)), min_radius);
    vfloat psf =
        evaluate_sun_psf(uniforms, ray.direction, radius, aspect) +
        evaluate_sun_psf(uniforms, reflect_in_horizon(uniforms.visible_spread, ray.direction), radius, aspect) +
        edge_falloff;
    return scale3(mul3(compute_spread_gain(uniforms.visible_spread, ray.direction.y), uniforms.visible_gain), psf);
}

/* The edge blur and falloff move light into pixels with a different transmittance. Returns the transmittance at the
   light's origin over the pixel's. `source_q` integrates the blurred edge up to `q`. */
FN vfloat3 compute_edge_gain(SunUniforms uniforms, Ray ray, vfloat q, vfloat blur) {
    PointSpread spread = uniforms.visible_spread;
    if (spread.transmittance.height_km <= 0.0f || uniforms.centre.y > MAX_EDGE_GAIN_SINE) return splat3(1.0f);
    vfloat t = sat_(0.5f + 0.5f * (q - 1.0f) / blur);
    vfloat source_q = min_(q, 1.0f + blur) - blur * t * t * t * (2.0f - t);
    vfloat source_sine = mix_(uniforms.centre.y, ray.direction.y, sqrt_(sat_(source_q / max_(q, 1e-9f))));
    return divide_channels(compute_spread_transmittance(spread, source_sine),
                           compute_spread_transmittance(spread, ray.direction.y));
}

FN vmask intersects_sun_bounds(SunUniforms uniforms, Ray ray) {
    vfloat3 offset = sub3(ray.direction, uniforms.centre);
    vfloat bounds_rad = uniforms.bounds_rad + 12.0f * ray.footprint_rad;
    return dot3(offset, offset) < bounds_rad * bounds_rad;
}

FN LayerSample shade_sun(SunUniforms uniforms, Ray ray) {
    LayerSample result = make_transparent_sample();
    vfloat3 offset = sub3(ray.direction, uniforms.centre);
    vfloat chord_squared = dot3(offset, offset);
    vmask is_in_bounds = intersects_sun_bounds(uniforms, ray);

    vfloat min_radius = compute_min_spread_radius(uniforms.visible_spread, ray.footprint_rad);
    vfloat radius = max_(uniforms.radius_rad, min_radius);
    vfloat blur = clamp_(1.7f * ray.footprint_rad / (uniforms.radius_rad * uniforms.flattening), 1e-3f, 1.0f);
    vfloat offset_y = dot3(offset, uniforms.up);
    vfloat2 position = R2(dot3(offset, uniforms.right) / radius, offset_y / (radius * uniforms.flattening));
    vfloat q = (chord_squared - offset_y * offset_y) / (radius * radius) + position.y * position.y;
    vfloat edge_falloff = evaluate_sun_edge_falloff((sqrt_(q) - 1.0f) * radius / ray.footprint_rad) *
                          max_(10.0f * uniforms.visible_luminance - 9.0f, 0.0f);
    vfloat inverse_area = 1.0f / (PI * radius * radius * uniforms.flattening);
    vfloat3 disc = mul3(scale3(add3(evaluate_limb_darkening(min_(q, 2.0f), blur), splat3(edge_falloff)), inverse_area),
                        uniforms.disc_gain);
    disc = mul3(disc, compute_edge_gain(uniforms, ray, q, blur));
    vfloat psf_weight = smoothstep_(1.65f, 1.0f, get_visible_half_height_rad(uniforms) / min_radius);
    if (any_(psf_weight > 0.0f))
        disc = vselect3(
            psf_weight > 0.0f,
            mix3(disc, shade_unresolved_sun(uniforms, ray, min_radius, edge_falloff * inverse_area), psf_weight), disc);
    result.emitted = vselect3(is_in_bounds, mul3(disc, uniforms.illuminance), splat3(0.0f));
    if (uniforms.moon_radius <= 0.0f) return result;

    vfloat2 from_moon = R2(position.x - uniforms.moon.x, position.y - uniforms.moon.y);
    vfloat past_limb = sqrt_(from_moon.x * from_moon.x + from_moon.y * from_moon.y) - uniforms.moon_radius;
    vfloat moon_transmittance =
        vselect(is_in_bounds, smoothstep_(-0.5f, 0.5f, past_limb * radius / ray.footprint_rad), 1.0f);
    /* Where the two limbs coincide their coverages subtract. A product would leak light in totality, and lose light
       from a thin annulus. An unresolved disc is dimmed uniformly. */
    vfloat moon_q =
        (from_moon.x * from_moon.x + from_moon.y * from_moon.y) / (uniforms.moon_radius * uniforms.moon_radius);
    vfloat moon_coverage = compute_edge_coverage(moon_q, blur / uniforms.moon_radius);
    vfloat uncovered = sat_(1.0f - moon_coverage / max_(compute_edge_coverage(q, blur), 1e-6f)) *
                       min_(1e5f * uniforms.visible_luminance, 1.0f);
    result.emitted = mul3(result.emitted, mix3(splat3(uncovered), uniforms.visible, smoothstep_(0.3f, 0.55f, blur)));
    if (uniforms.corona > 0.0f) {
        vfloat radius_ratio = uniforms.radius_rad / radius;
        vfloat3 glow =
            add3(scale3(shade_eclipse_corona(uniforms, position, ray.footprint_rad / radius), moon_transmittance),
                 splat3(evaluate_diamond_ring(uniforms, position)));
        result.emitted = add3(result.emitted, scale3(glow, vselect(is_in_bounds, radius_ratio * radius_ratio, 0.0f)));
    }
    result.transmittance = splat3(moon_transmittance);
    return result;
}
