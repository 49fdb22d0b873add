#include "visible_disc.h"

/* Leaves headroom below the half-float maximum, 65504, for the centre of the limb-darkened disc. */
#define SUN_MAX_MEAN_RADIANCE 52000.0f

FN FrameContext update_sun_context(SunParams p, FrameContext previous) {
    FrameContext context = previous;
    context.daylight.sun_tint = scale3(decode_srgb(p.color), p.brightness);
    context.exposure = context.gain / AIRLESS_WHITE_CD_M2;
    return context;
}

FN float3 compute_sunlight_rgb_lx(FrameContext context) {
    return max3(convert_spectrum_to_rgb(convert_rgb_to_spectrum(get_sun_illuminance_lx(context))), 0.0f);
}

FN ApparentDisc refract_sun(FrameContext context) {
    return refract_disc(context.daylight.atmosphere.refraction, context.celestial.sun,
                        context.celestial.sun_radius_rad);
}

FN Beam compute_sun_beam(SunParams p, FrameContext context) {
    Beam beam;
    ApparentDisc disc = refract_sun(context);
    VisibleSunDisc visible = compute_visible_sun_disc(context, disc, context.celestial.sun_radius_rad * p.size);
    beam.direction = visible.centre;
    beam.radius_rad = visible.spread.radius_rad;
    beam.color = scale3(mul3(mul3(compute_sunlight_rgb_lx(context), visible.gain), context.daylight.sun_visible),
                        disc.flattening);
    return beam;
}

/* Returns the minimum radius at which the disc's radiance fits a half float. At the default exposure the physical
   radius suffices. */
FN float compute_min_sun_radius_rad(FrameContext context, float3 illuminance, float sin_elevation) {
    float3 transmitted = mul3(illuminance, estimate_transmittance(context.daylight.atmosphere, sin_elevation + 0.005f));
    return sqrt_(get_max_channel(transmitted) / (PI * SUN_MAX_MEAN_RADIANCE));
}

FN float3 compute_enlargement_gain(SunUniforms uniforms, float radius_rad) {
    PointSpread beam = uniforms.visible_spread;
    if (beam.transmittance.height_km <= 0.0f || uniforms.radius_rad <= radius_rad) return splat3(1.0f);
    return compute_channel_gain(
        integrate_visible_disc(beam, uniforms.centre, radius_rad * uniforms.flattening),
        integrate_visible_disc(beam, uniforms.centre, uniforms.radius_rad * uniforms.flattening));
}

#define SUN_MAX_ENLARGED_RADIUS_RAD 0.2f
#define SUN_CORONA_FADE_START 0.002f /* visible fractions of the sun over which the corona fades out */
#define SUN_CORONA_FADE_END 0.02f
#define SUN_BEAD_RADIANCE 8.0f
#define SUN_CORONA_BOUNDS_RADII 14.0f
#define SUN_DISC_BOUNDS_RADII 1.5f

FN SunUniforms prepare_sun_uniforms(SunParams p, FrameContext context) {
    CelestialState celestial = context.celestial;
    ApparentDisc disc = refract_sun(context);
    float physical_radius = celestial.sun_radius_rad;
    SunUniforms uniforms;
    uniforms.centre = disc.centre;
    uniforms.right = get_horizontal_right(uniforms.centre);
    uniforms.up = cross3(uniforms.right, uniforms.centre);
    uniforms.illuminance = scale3(compute_sunlight_rgb_lx(context), context.exposure * disc.flattening);
    uniforms.flattening = disc.flattening;
    uniforms.visible = context.daylight.sun_visible;
    uniforms.visible_luminance = get_visible_sun_fraction(context.daylight);
    uniforms.radius_rad = physical_radius * p.size;
    /* Uses the eclipsed illuminance, so that the high exposure of an eclipse does not enlarge the disc many times. */
    float min_radius_rad = compute_min_sun_radius_rad(context, scale3(uniforms.illuminance, uniforms.visible_luminance),
                                                      uniforms.centre.y);
    uniforms.radius_rad =
        max_(uniforms.radius_rad, min_(min_radius_rad / sqrt_(uniforms.flattening), SUN_MAX_ENLARGED_RADIUS_RAD));

    float3 to_moon = scale3(sub3(celestial.moon, celestial.sun), 1.0f / physical_radius);
    uniforms.moon = F2(dot3(to_moon, uniforms.right), dot3(to_moon, uniforms.up));
    uniforms.moon_radius =
        vselect(uniforms.visible_luminance < 1.0f, celestial.moon_radius_rad / physical_radius, 0.0f);
    float radiance = get_luminance(uniforms.illuminance) / (PI * physical_radius * physical_radius);
    uniforms.corona = 1e-6f * radiance * p.corona *
                      (1.0f - smoothstep_(SUN_CORONA_FADE_START, SUN_CORONA_FADE_END, uniforms.visible_luminance));
    float bead_scale = -rsqrt_(uniforms.moon.x * uniforms.moon.x + uniforms.moon.y * uniforms.moon.y + 1e-12f);
    float bead_radiance = uniforms.moon_radius > 1.0f
                              ? SUN_BEAD_RADIANCE * smoothstep_(0.0f, 4e-4f, uniforms.visible_luminance) *
                                    smoothstep_(SUN_CORONA_FADE_END, SUN_CORONA_FADE_START, uniforms.visible_luminance)
                              : 0.0f;
    uniforms.bead = F3(uniforms.moon.x * bead_scale, uniforms.moon.y * bead_scale, bead_radiance * p.disc);
    uniforms.bounds_rad =
        uniforms.radius_rad * vselect(uniforms.corona > 0.0f, SUN_CORONA_BOUNDS_RADII, SUN_DISC_BOUNDS_RADII);
    VisibleSunDisc visible = compute_visible_sun_disc(context, disc, physical_radius * p.size);
    uniforms.visible_centre = visible.centre;
    uniforms.visible_gain = visible.gain;
    uniforms.visible_height = visible.height;
    uniforms.visible_spread = visible.spread;
    uniforms.disc_gain = compute_enlargement_gain(uniforms, physical_radius * p.size);
    if (p.disc < 0.5f) uniforms.illuminance = splat3(0.0f);
    return uniforms;
}
