/* Derives the optical depths, the scene's exposure and the LUTs' inputs from the layer's parameters. */
#include "shading/sky_setup.h"

/* Optical depths at 635, 575, 520 and 445 nm: Rayleigh at sea level, after Hansen and Travis (1974), and one Dobson
   unit of ozone, from the University of Bremen's cross sections at 233 K. */
#define EARTH_RAYLEIGH_DEPTH F4(0.05422f, 0.08116f, 0.12230f, 0.23171f)
#define DOBSON_UNIT_DEPTH F4(8.640e-5f, 1.2553e-4f, 5.027e-5f, 4.27e-6f)
#define LOG_OF_WAVELENGTH_OVER_550 F4(0.14371f, 0.04445f, -0.05609f, -0.21184f)

/* The scale height, over impact height, that gives the standard atmosphere's air mass of 38 on the horizon. */
#define EARTH_SCALE_HEIGHT_KM 7.0f
/* Relative to the Earth's sea level. A higher density would violate refraction.h's small-angle approximation. */
#define MAX_REFRACTING_DENSITY 2.0f
#define MOON_RADIUS_KM 1737.4f

#define SEA_TINT F3(0.25f, 0.56f, 1.0f)

/* A dark ground defaults to sea, the only real surface that is smooth and uniform in colour out to the horizon. */
FN float3 get_ground_tint(AtmosphereParams p) {
    if (p.has_ground_color > 0.5f) return decode_srgb(p.ground_color);
    return mix3(SEA_TINT, splat3(1.0f), smoothstep_(0.06f, 0.2f, p.ground_albedo));
}

FN Medium make_atmosphere_medium(AtmosphereParams p) {
    float4 mie_spectrum = exp4(scale4(LOG_OF_WAVELENGTH_OVER_550, -p.haze_fineness));
    float4 mie_albedo = convert_rgb_to_spectrum(decode_srgb(p.haze_color));
    float4 high_mie = scale4(mie_spectrum, p.high_haze);
    Medium medium;
    medium.rayleigh_scattering = scale4(EARTH_RAYLEIGH_DEPTH, p.air);
    medium.rayleigh_extinction = add4(medium.rayleigh_scattering, high_mie);
    medium.high_mie_scattering = mul4(high_mie, mie_albedo);
    medium.mie_extinction = scale4(mie_spectrum, p.haze);
    medium.mie_scattering = mul4(medium.mie_extinction, mie_albedo);
    medium.ozone_extinction = scale4(DOBSON_UNIT_DEPTH, p.ozone);
    medium.ground_albedo = convert_rgb_to_spectrum(min3(scale_to_luminance(get_ground_tint(p), p.ground_albedo), 1.0f));
    medium.radius_km = p.planet_radius;
    medium.rayleigh_height_km = p.air_height;
    medium.mie_height_km = p.haze_height;
    return medium;
}

#define AIRGLOW_UNIT_CD_M2 2e-4f
#define CITY_GLOW_UNIT_CD_M2 0.01f

FN AtmosphereState make_atmosphere_state(AtmosphereParams p) {
    AtmosphereState atmosphere;
    atmosphere.medium = make_atmosphere_medium(p);
    atmosphere.halo_weight = min3(scale_to_luminance(decode_srgb(p.halo_color), p.halo), 1.0f);
    atmosphere.airglow = scale_to_luminance(decode_srgb(p.airglow_color), AIRGLOW_UNIT_CD_M2 * p.airglow);
    atmosphere.city_glow = scale_to_luminance(decode_srgb(p.city_color), CITY_GLOW_UNIT_CD_M2 * p.city_glow);
    atmosphere.anisotropy = p.haze_anisotropy;
    atmosphere.altitude_km = max_(p.height, 0.1f) * 0.001f;
    float thickness = p.air_height / EARTH_SCALE_HEIGHT_KM;
    atmosphere.refraction = make_refraction(min_(p.air / thickness, MAX_REFRACTING_DENSITY), thickness, p.planet_radius,
                                            atmosphere.altitude_km);
    atmosphere.medium.mie_height_km = compute_impact_height(atmosphere.refraction, p.haze_height);
    return atmosphere;
}

#define SKY_LUMINANCE_PER_LX 0.0383f
#define SKY_LUMINANCE_DEPTH_GAIN 4.4f
#define SKY_LUMINANCE_HALF_SINE 0.27f /* the sine of the elevation at half of the asymptote */

/* Approximates the luminance of a clear sky under a 1 lx light: it rises with `sin_elevation` by day, and decays
   exponentially through twilight. */
FN float estimate_sky_luminance(AtmosphereState atmosphere, float sin_elevation) {
    float width = compute_twilight_width(atmosphere);
    float widths = (sin_elevation - atmosphere.refraction.horizon_sine) / width;
    float tail = exp_(-abs_(widths));
    float soft_elevation = width * (max_(widths, 0.0f) + tail * (6.0f + tail) / (6.0f + 4.0f * tail));
    float depth = atmosphere.medium.rayleigh_scattering.y + atmosphere.medium.high_mie_scattering.y +
                  atmosphere.medium.mie_scattering.y;
    return SKY_LUMINANCE_PER_LX * max_(SKY_LUMINANCE_DEPTH_GAIN * depth / (depth + 0.5f), 1.0f) * soft_elevation /
           (soft_elevation + SKY_LUMINANCE_HALF_SINE);
}

#define AUTO_EXPOSURE_FLOOR_CD_M2 2e-4f
#define AUTO_EXPOSURE_EXPONENT 0.8f     /* 1 would be full adaptation */
#define AUTO_EXPOSURE_WHITE_CD_M2 48.0f /* the white point under a sky of 1 cd/m^2 */

/* Partial adaptation, so that dusk is darker than day and night darker than dusk. It is a smooth, stateless function of
   the scene, so it cannot flicker. By day it also keeps the sun's disc within half-float range. */
FN float compute_auto_exposure(FrameContext context) {
    Daylight daylight = context.daylight;
    float sunlight_lx = get_luminance(get_sun_illuminance_lx(context)) *
                        (get_visible_sun_fraction(daylight) + 7.0f * UMBRA_LIGHT_FRACTION);
    float sky_luminance = sunlight_lx * estimate_sky_luminance(daylight.atmosphere, context.celestial.sun.y) +
                          0.9f * get_luminance(daylight.moonlight_lx) *
                              estimate_sky_luminance(daylight.atmosphere, context.celestial.moon.y);
    float night_luminance = AUTO_EXPOSURE_FLOOR_CD_M2 + 0.5f * get_luminance(daylight.atmosphere.airglow) +
                            2.0f * get_luminance(daylight.atmosphere.city_glow);
    return exp2_(-AUTO_EXPOSURE_EXPONENT * log2_(sky_luminance + night_luminance)) / AUTO_EXPOSURE_WHITE_CD_M2;
}

FN FrameContext update_atmosphere_context(AtmosphereParams p, FrameContext previous) {
    FrameContext context = previous;
    context.daylight.atmosphere = make_atmosphere_state(p);
    context.daylight.auto_exposure = 1.0f - p.has_white_luminance;
    context.celestial.sun_distance_au *= p.sun_distance;
    context.celestial.sun_radius_rad /= p.sun_distance;
    /* The ephemeris gives the moon at ground level. An overridden moon has no earth_radius_rad, and gets no
       parallax. */
    if (context.celestial.earth_radius_rad > 0.0f) {
        float parallax_rad =
            context.daylight.atmosphere.altitude_km * context.celestial.moon_radius_rad / MOON_RADIUS_KM;
        context.celestial.moon = apply_lift(context.celestial.moon, -parallax_rad);
    }
    if (get_luminance(context.daylight.moonlight_lx) > 0.0f)
        context.daylight.sun_visible = compute_sunlight_past_moon(context.celestial);
    context.exposure =
        context.gain * vselect(p.has_white_luminance > 0.5f, 1.0f / p.white_luminance, compute_auto_exposure(context));
    return context;
}

/* An inactive light has elevation 0, so that its motion does not invalidate the LUT. */
FN SkyViewLight make_sky_view_light(CelestialLight light) {
    SkyViewLight inputs;
    inputs.spectrum = light.spectrum;
    inputs.sin_elevation = vselect(is_light_active(light), light.direction.y, 0.0f);
    inputs.separation = 0.0f;
    inputs.occluder_radius = 0.0f;
    return inputs;
}

FN SkyViewInputs make_sky_view_inputs(SkyState sky, FrameContext context) {
    SkyViewInputs inputs;
    inputs.medium = apply_delta_scaling(sky.atmosphere.medium);
    inputs.sun = make_sky_view_light(sky.sun);
    inputs.moon = make_sky_view_light(sky.moon);
    if (sky.sun.visible_fraction < 1.0f) {
        inputs.sun.separation =
            length3(sub3(context.celestial.sun, context.celestial.moon)) / context.celestial.sun_radius_rad;
        inputs.sun.occluder_radius = context.celestial.moon_radius_rad / context.celestial.sun_radius_rad;
    }
    inputs.height_km = sky.atmosphere.refraction.height_km;
    inputs.horizon_tangent = sky.horizon_tangent;
    inputs.step_count = context.quality < QUALITY_STANDARD    ? 24.0f
                        : context.quality == QUALITY_STANDARD ? 40.0f
                                                              : 128.0f;
    return inputs;
}

FN AtmosphereUniforms prepare_atmosphere_uniforms(AtmosphereParams p, FrameContext context) {
    AtmosphereUniforms uniforms;
    uniforms.sky = make_sky_state(context);
    uniforms.view = make_sky_view_inputs(uniforms.sky, context);
    uniforms.medium = uniforms.view.medium;
    uniforms.transmittance = make_view_transmittance(uniforms.sky.atmosphere);
    uniforms.spacing = 0.0125f;
    return uniforms;
}
