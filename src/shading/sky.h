/* Sky radiance and lighting, for the atmosphere layer and for layers inside it.

   Store a SkyState in the layer's uniforms, from make_sky_state in sky_setup.h. Colours are linear Rec. 709 times
   FrameContext.exposure. `scattering_lut` is multiple_scattering_lut, and `view_lut` is sky_view_lut. */
#ifndef WELKIN_SHADING_SKY_H
#define WELKIN_SHADING_SKY_H

#include "atmosphere_luts.h"
#include "daylight.h"

/* The sun or the moon as a directional light. */
STRUCT(CelestialLight) {
    float4 spectrum;           /* exposed extraterrestrial illuminance; zeros if negligibly faint or low */
    float3 direction;          /* unrefracted; its dot product with the local up is `sin_elevation` */
    float3 apparent_direction; /* refracted */
    float2 heading;            /* horizontal unit direction (x, z) */
    float visible_fraction;    /* the fraction of `spectrum` that is not eclipsed */
    float2 glare;              /* scale factors of the wide halo (x) and the aureole (y) */
};

STRUCT(SkyState) {
    AtmosphereState atmosphere; /* airglow and city_glow are multiplied by the exposure */
    CelestialLight sun;
    CelestialLight moon;
    float horizon_sine; /* sin(elevation); horizon_tangent is tan(elevation / 2) */
    float horizon_tangent;
    float zenith_depth; /* see compute_sky_optical_depth */
};

FN bool is_light_active(CelestialLight light) { return light.spectrum.y > 0.0f; }

/* Returns the illuminance at normal incidence at `height_km`, where `light` is at `sin_elevation`. */
FN vfloat3 compute_direct_illuminance(SkyState sky, CelestialLight light, vfloat height_km, vfloat sin_elevation) {
    vfloat4 spectrum =
        mul4(light.spectrum, compute_light_transmittance(sky.atmosphere.medium, height_km, sin_elevation));
    return max3(scale3(convert_spectrum_to_rgb(spectrum), light.visible_fraction), 0.0f);
}

/* The mean radiance of the upper (sky) and lower (ground) hemispheres. */
STRUCT(Ambient) {
    vfloat3 above;
    vfloat3 below;
};

FN Ambient compute_ambient_from_light(SkyState sky, CelestialLight light, vfloat height_km, vfloat sin_elevation,
                                      Texture scattering_lut) {
    Medium medium = apply_delta_scaling(sky.atmosphere.medium);
    vfloat4 ground = compute_ground_radiance(medium, sin_elevation, scattering_lut);
    vfloat4 multiple_scattering = sample_multiple_scattering(medium, height_km, sin_elevation, scattering_lut);
    vfloat4 illuminance = scale4(light.spectrum, light.visible_fraction + UMBRA_LIGHT_FRACTION);
    vfloat3 mean = max3(convert_spectrum_to_rgb(mul4(illuminance, multiple_scattering)), 0.0f);
    Ambient ambient;
    ambient.below = max3(convert_spectrum_to_rgb(mul4(illuminance, ground)), 0.0f);
    /* `mean` covers the full sphere. The lower bound applies where in-scattering dominates the lower hemisphere. */
    ambient.above = add3(scale3(mean, 0.6f), max3(sub3(mean, scale3(ambient.below, 0.8f)), 0.0f));
    return ambient;
}

/* Sums the sun, moon, airglow and light pollution at a position whose zenith is `up`. Varies slowly in space. */
FN Ambient compute_ambient_radiance(SkyState sky, vfloat height_km, vfloat3 up, Texture scattering_lut) {
    Ambient total;
    total.above = scale3(add3(sky.atmosphere.airglow, sky.atmosphere.city_glow), 1.3f);
    total.below =
        add3(scale3(total.above, sky.atmosphere.medium.ground_albedo.y), scale3(sky.atmosphere.city_glow, 8.0f));
    for (int i = 0; i < 2; i++) {
        CelestialLight light = sky.sun;
        if (i == 1) light = sky.moon;
        if (!is_light_active(light)) continue;
        Ambient contribution =
            compute_ambient_from_light(sky, light, height_km, dot3(up, light.direction), scattering_lut);
        total.above = add3(total.above, contribution.above);
        total.below = add3(total.below, contribution.below);
    }
    return total;
}

#define ISOTROPIC_PHASE 0.07957747f /* 1 / (4 pi) */

/* The Henyey-Greenstein phase function. `anisotropy` is the mean cosine, g. */
FN vfloat evaluate_henyey_greenstein(vfloat cos_angle, float anisotropy) {
    vfloat denominator = max_(1.0f + anisotropy * anisotropy - 2.0f * anisotropy * cos_angle, 1e-5f);
    return (ISOTROPIC_PHASE * (1.0f - anisotropy * anisotropy)) / (denominator * sqrt_(denominator));
}

#define MIE_HALO_WEIGHT 0.92f
#define MIE_HALO_ANISOTROPY 0.84f
#define MIE_AUREOLE_WEIGHT 0.08f
#define MIE_AUREOLE_ANISOTROPY 0.965f

/* Three Henyey-Greenstein lobes: a broad one, a wide halo scaled by glare.x, and the aureole scaled by glare.y. */
FN vfloat3 evaluate_mie_phase(AtmosphereState atmosphere, vfloat cos_angle, float2 glare) {
    vfloat halo = MIE_HALO_WEIGHT * glare.x * evaluate_henyey_greenstein(cos_angle, MIE_HALO_ANISOTROPY) +
                  MIE_AUREOLE_WEIGHT * glare.y * evaluate_henyey_greenstein(cos_angle, MIE_AUREOLE_ANISOTROPY);
    vfloat broad = evaluate_henyey_greenstein(cos_angle, atmosphere.anisotropy);
    return add3(splat3(broad), scale3(atmosphere.halo_weight, halo - broad));
}

FN vfloat3 sample_in_scattering(SkyState sky, CelestialLight light, float first_band, vfloat3 direction, vfloat row,
                                Texture view_lut) {
    vfloat inverse_horizontal = rsqrt_(max_(direction.x * direction.x + direction.z * direction.z, 1e-12f));
    vfloat u = compute_sky_view_u((direction.x * light.heading.x + direction.z * light.heading.y) * inverse_horizontal);
    vfloat3 smooth_term = xyz(sample_(view_lut, u, compute_sky_view_v(first_band, row)));
    vfloat3 mie = xyz(sample_(view_lut, u, compute_sky_view_v(first_band + 1.0f, row)));
    return add3(smooth_term,
                mul3(mie, evaluate_mie_phase(sky.atmosphere, dot3(direction, light.apparent_direction), light.glare)));
}

/* Returns the optical depth at 575 nm from the observer to space. `sin_elevation` is clamped to the horizon. */
FN vfloat compute_sky_optical_depth(SkyState sky, vfloat sin_elevation) {
    vfloat4 depth = compute_optical_depth(sky.atmosphere.medium, broadcast(sky.atmosphere.refraction.height_km),
                                          max_(sin_elevation, sky.horizon_sine));
    return depth.y;
}

#define AIRGLOW_ALTITUDE_KM 90.0f
#define NIGHT_GLOW_DEPTH_SCALE 0.7f
#define AIRGLOW_DIFFUSE_RADIANCE 1.2f /* through an optically thick atmosphere, relative to the zenith */
#define NIGHT_GLOW_GROUND_GAIN 1.4f

/* Airglow is an emitting shell, brighter at oblique angles (the van Rhijn effect). Light pollution is in-scattered
   along the view ray, whose optical depth is `depth`. */
FN vfloat3 compute_night_radiance(SkyState sky, vfloat sin_elevation, vfloat depth, vmask is_ground) {
    vfloat radius_ratio = (sky.atmosphere.medium.radius_km + broadcast(sky.atmosphere.altitude_km)) /
                          (sky.atmosphere.medium.radius_km + AIRGLOW_ALTITUDE_KM);
    vfloat van_rhijn_factor =
        rsqrt_(1.0f - min_(radius_ratio * radius_ratio, 0.98f) * (1.0f - sin_elevation * sin_elevation));
    vfloat transmittance = exp_(-NIGHT_GLOW_DEPTH_SCALE * depth);
    vfloat airglow = mix_(AIRGLOW_DIFFUSE_RADIANCE, van_rhijn_factor, transmittance);
    vfloat city = (1.0f - transmittance) / (1.0f - exp_(-NIGHT_GLOW_DEPTH_SCALE * sky.zenith_depth - 0.02f));
    vfloat reflected = broadcast(NIGHT_GLOW_GROUND_GAIN * sky.atmosphere.medium.ground_albedo.y);
    /* Aerial perspective: distant ground fades to the horizon's radiance. */
    vfloat ground_fade =
        sky.horizon_sine / min_(sin_elevation, sky.horizon_sine - 1e-6f) * min_(-40.0f * sky.horizon_sine, 1.0f);
    airglow = vselect(is_ground, mix_(reflected, airglow, ground_fade), airglow);
    city = vselect(is_ground, mix_(reflected, city, ground_fade), city);
    return add3(scale3(sky.atmosphere.airglow, airglow), scale3(sky.atmosphere.city_glow, city));
}

/* Returns the in-scattered radiance, plus the ground's where `is_ground` is set, and in w the result of
   compute_sky_optical_depth. A `direction` on the opposite side of the horizon is clamped to the horizon. */
FN vfloat4 sample_sky_view(SkyState sky, vfloat3 direction, vmask is_ground, Texture view_lut) {
    vfloat row = compute_sky_view_row(direction, sky.horizon_tangent, is_ground);
    vfloat depth = compute_sky_optical_depth(sky, direction.y);
    vfloat3 radiance = compute_night_radiance(sky, direction.y, depth, is_ground);
    if (is_light_active(sky.sun))
        radiance = add3(radiance, sample_in_scattering(sky, sky.sun, SKY_VIEW_SUN_BAND, direction, row, view_lut));
    if (is_light_active(sky.moon))
        radiance = add3(radiance, sample_in_scattering(sky, sky.moon, SKY_VIEW_MOON_BAND, direction, row, view_lut));
    return with_w(radiance, depth);
}

#endif
