/* The lighting state that the atmosphere, sun and moon layers write to FrameContext, for each other and other
   layers. */
#ifndef WELKIN_SHADING_DAYLIGHT_H
#define WELKIN_SHADING_DAYLIGHT_H

#include "refraction.h"

#define SUNLIGHT_AT_1_AU_LX 133200.0f

STRUCT(AtmosphereState) {
    Medium medium;
    float3 halo_weight; /* the fraction of Mie scattering in the halo and aureole lobes */
    float3 airglow;     /* at the zenith, in cd/m^2 */
    float3 city_glow;
    float anisotropy;      /* of the broad Mie lobe */
    float altitude_km;     /* the observer's, geometric; 0 without an atmosphere */
    Refraction refraction; /* its height_km is the observer's height in `medium` */
};

STRUCT(Daylight) {
    AtmosphereState atmosphere;
    float3 sun_tint;         /* colour and brightness, relative to the real sun */
    float3 sun_visible;      /* the fraction of sunlight that the moon does not occlude */
    float3 moonlight_lx;     /* extraterrestrial, relative to sunlight's colour; 0 without a moon layer */
    float3 moon_sunlit;      /* the factor by which a lunar eclipse has scaled moonlight_lx */
    float moon_occluder_rad; /* the radius within which the rendered moon occludes stars */
    float auto_exposure;     /* 1 unless the scene fixes its exposure */
    float moon_glare;        /* scales the moon's halo in display-referred output, which dims the disc */
};

#if LANES == 1
/* Returns the defaults, before any layer's update_context: the real sun, no moon and no atmosphere. */
FN Daylight make_airless_daylight() {
    Daylight airless;
    airless.atmosphere.medium = make_vacuum();
    airless.atmosphere.halo_weight = splat3(0.0f);
    airless.atmosphere.airglow = splat3(0.0f);
    airless.atmosphere.city_glow = splat3(0.0f);
    airless.atmosphere.anisotropy = 0.0f;
    airless.atmosphere.altitude_km = 0.0f;
    airless.atmosphere.refraction = make_refraction(0.0f, 1.0f, airless.atmosphere.medium.radius_km, 0.0f);
    airless.sun_tint = splat3(1.0f);
    airless.sun_visible = splat3(1.0f);
    airless.moonlight_lx = splat3(0.0f);
    airless.moon_sunlit = splat3(1.0f);
    airless.moon_occluder_rad = 0.0f;
    airless.auto_exposure = 1.0f;
    airless.moon_glare = 1.0f;
    return airless;
}
#endif

#endif
