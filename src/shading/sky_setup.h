/* Builds the SkyState of sky.h from a FrameContext. For use in prepare: requires LANES == 1. */
#ifndef WELKIN_SHADING_SKY_SETUP_H
#define WELKIN_SHADING_SKY_SETUP_H

#include "color.h"
#include "frame_context.h"
#include "point_spread.h"
#include "sky.h"
#include "solar_disc.h"

/* Returns the extraterrestrial illuminance, ignoring eclipses. */
FN float3 get_sun_illuminance_lx(FrameContext context) {
    float distance_au = context.celestial.sun_distance_au;
    return scale3(context.daylight.sun_tint, SUNLIGHT_AT_1_AU_LX / (distance_au * distance_au));
}

FN float3 compute_sunlight_past_moon(CelestialState celestial) {
    return compute_visible_sunlight(length3(sub3(celestial.sun, celestial.moon)), celestial.sun_radius_rad,
                                    celestial.moon_radius_rad);
}

/* The luminance of Daylight.sun_visible: exactly 1 outside an eclipse. */
FN float get_visible_sun_fraction(Daylight daylight) {
    return daylight.sun_visible.y < 1.0f ? min_(get_luminance(daylight.sun_visible), 1.0f) : 1.0f;
}

/* Returns the horizontal unit vector to the right of the view `direction`. */
FN float3 get_horizontal_right(float3 direction) { return normalize3(F3(1e-9f - direction.z, 0.0f, direction.x)); }

/* Approximates the RGB transmittance from a light at `sin_elevation` to the observer. */
FN float3 estimate_transmittance(AtmosphereState atmosphere, float sin_elevation) {
    float4 depth = compute_optical_depth(atmosphere.medium, atmosphere.refraction.height_km,
                                         max_(sin_elevation, atmosphere.refraction.horizon_sine));
    return exp3(F3(-depth.x, -depth.y, -depth.w));
}

FN PointSpread make_point_spread(AtmosphereState atmosphere, float3 apparent_direction, float radius_rad) {
    PointSpread spread;
    spread.transmittance = make_view_transmittance(atmosphere);
    spread.sin_elevation = apparent_direction.y;
    spread.radius_rad = radius_rad;
    return spread;
}

#define TWILIGHT_WIDTH_SCALE 0.528f

/* Returns twilight's e-folding width, in the sine of the sun's elevation: 0.0175 on Earth. */
FN float compute_twilight_width(AtmosphereState atmosphere) {
    return TWILIGHT_WIDTH_SCALE * sqrt_(max_(atmosphere.medium.rayleigh_height_km, atmosphere.medium.mie_height_km) /
                                        atmosphere.medium.radius_km);
}

#define MIE_HALO_DECAY 0.16f /* per unit of Mie optical depth */
#define MIE_AUREOLE_DECAY 0.7f

FN CelestialLight make_celestial_light(AtmosphereState atmosphere, float3 direction, float3 illuminance,
                                       bool is_active) {
    CelestialLight light;
    float horizontal_length = sqrt_(direction.x * direction.x + direction.z * direction.z);
    light.spectrum = scale4(convert_rgb_to_spectrum(illuminance), vselect(is_active, 1.0f, 0.0f));
    light.direction = direction;
    light.apparent_direction = refract_direction(atmosphere.refraction, direction);
    light.heading = F2(1.0f, 0.0f);
    if (horizontal_length > 1e-6f) light.heading = F2(direction.x / horizontal_length, direction.z / horizontal_length);
    light.visible_fraction = 1.0f;
    /* Delta scaling treats forward-scattered light as transmitted, but on a long path it scatters too many times to
       form a halo. */
    float mie_air_mass = rsqrt_(max_(direction.y, 0.0f) * direction.y +
                                1.1f * atmosphere.medium.mie_height_km / atmosphere.medium.radius_km);
    float mie_depth = atmosphere.medium.mie_scattering.y * mie_air_mass *
                      compute_densities(atmosphere.medium, atmosphere.refraction.height_km).y;
    light.glare = F2(exp_(-MIE_HALO_DECAY * mie_depth),
                     exp_(-MIE_AUREOLE_DECAY * mie_depth) *
                         smoothstep_(-0.03f, 0.0f, direction.y - atmosphere.refraction.horizon_sine));
    return light;
}

#define SUN_CUTOFF_WIDTHS 26.0f /* twilight widths below the horizon */
#define MOON_CUTOFF_WIDTHS 12.0f

FN SkyState make_sky_state(FrameContext context) {
    Daylight daylight = context.daylight;
    CelestialState celestial = context.celestial;
    SkyState sky;
    sky.atmosphere = daylight.atmosphere;
    sky.atmosphere.airglow = scale3(daylight.atmosphere.airglow, context.exposure);
    sky.atmosphere.city_glow = scale3(daylight.atmosphere.city_glow, context.exposure);
    sky.horizon_sine = sky.atmosphere.refraction.horizon_sine;
    sky.horizon_tangent = sky.horizon_sine / (1.0f + sqrt_(1.0f - sky.horizon_sine * sky.horizon_sine));

    /* A light is disabled where it contributes under 0.1% of the sky's radiance. */
    float3 sunlight = get_sun_illuminance_lx(context);
    float twilight_width = compute_twilight_width(sky.atmosphere);
    bool is_sun_active = celestial.sun.y - sky.horizon_sine > -SUN_CUTOFF_WIDTHS * twilight_width;
    bool is_sun_dominant = and_(celestial.sun.y > -2.0f * twilight_width, sunlight.y > 1e4f);
    bool is_moon_active =
        and_(celestial.moon.y - sky.horizon_sine > -MOON_CUTOFF_WIDTHS * twilight_width, not_(is_sun_dominant));
    sky.sun = make_celestial_light(sky.atmosphere, celestial.sun, scale3(sunlight, context.exposure), is_sun_active);
    sky.sun.visible_fraction = get_visible_sun_fraction(daylight);
    float3 moonlight = scale3(daylight.moonlight_lx, context.exposure);
    sky.moon = make_celestial_light(sky.atmosphere, celestial.moon, moonlight, is_moon_active);
    float glare = context.is_scene_referred == 1 ? 1.0f : daylight.moon_glare;
    sky.moon.glare = F2(glare * sky.moon.glare.x, glare * sky.moon.glare.y);

    sky.zenith_depth = 0.0f;
    sky.zenith_depth = compute_sky_optical_depth(sky, 1.0f);
    return sky;
}

#endif
