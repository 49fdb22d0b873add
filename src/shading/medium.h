/* A planet's atmosphere as a participating medium, at four wavelengths: 635, 575, 520 and 445 nm.

   Optical depths are in closed form, so prepare can evaluate them and a ray march needs no transmittance LUT.
   `sin_elevation` is the sine of a ray's elevation above the local horizontal. */
#ifndef WELKIN_SHADING_MEDIUM_H
#define WELKIN_SHADING_MEDIUM_H

#include "math_functions.h"

/* Three density profiles: Rayleigh (exponential, and including the well-mixed high aerosol), Mie (exponential, low
   aerosol) and an ozone shell. Extinction and scattering are vertical optical depths from the ground.
   rayleigh_height_km and mie_height_km are scale heights. */
STRUCT(Medium) {
    float4 rayleigh_extinction;
    float4 mie_extinction;
    float4 ozone_extinction;
    float4 rayleigh_scattering;
    float4 high_mie_scattering;
    float4 mie_scattering;
    float4 ground_albedo;
    float radius_km;
    float rayleigh_height_km;
    float mie_height_km;
};

FN Medium make_vacuum() {
    Medium medium;
    medium.rayleigh_extinction = F4(0.0f, 0.0f, 0.0f, 0.0f);
    medium.mie_extinction = medium.rayleigh_extinction;
    medium.ozone_extinction = medium.rayleigh_extinction;
    medium.rayleigh_scattering = medium.rayleigh_extinction;
    medium.high_mie_scattering = medium.rayleigh_extinction;
    medium.mie_scattering = medium.rayleigh_extinction;
    medium.ground_albedo = medium.rayleigh_extinction;
    medium.radius_km = 6371.0f;
    medium.rayleigh_height_km = 7.0f;
    medium.mie_height_km = 1.0f;
    return medium;
}

#define OZONE_PEAK_KM 24.0f
#define OZONE_HALF_WIDTH_KM 16.0f

/* A least-squares fit to 1,500 spectra of sunlight and skylight, from noon to dusk; the mean error in CIE xy is under
   0.001. A spectrum of ones gives the colour of extraterrestrial sunlight, at a luminance of 1. */
FN vfloat3 convert_spectrum_to_rgb(vfloat4 spectrum) {
    return R3(dot4(spectrum, F4(0.73134f, 0.84643f, -0.53742f, 0.05579f)),
              dot4(spectrum, F4(-0.04131f, 0.42055f, 0.67802f, -0.07816f)),
              dot4(spectrum, F4(-0.00624f, -0.11746f, 0.14220f, 0.92048f)));
}

/* Returns a smooth spectrum that approximates `color` as a filter. Grey gives a constant spectrum. */
FN vfloat4 convert_rgb_to_spectrum(vfloat3 color) {
    return R4(color.x, mix_(color.y, color.x, 0.42f), mix_(color.y, color.z, 0.1f), color.z);
}

FN vfloat get_atmosphere_top_km(Medium medium) {
    return broadcast(14.0f) * max_(medium.rayleigh_height_km, medium.mie_height_km);
}

/* Returns the minimum height of a ray's infinite line; negative if the line intersects the planet. */
FN vfloat compute_perigee_km(float radius_km, vfloat height_km, vfloat sin_elevation) {
    vfloat sin_squared = min_(sin_elevation * sin_elevation, 1.0f);
    return height_km - (radius_km + height_km) * sin_squared / (1.0f + sqrt_(1.0f - sin_squared));
}

#define ERFCX_FIT_CONSTANT 0.94473f
#define ERFCX_FIT_NUMERATOR 0.56253f
#define ERFCX_FIT_DENOMINATOR 1.58801f
#define CHAPMAN_SQRT_PI 1.7724539f

/* Returns the column density of an exponential profile along a ray, relative to the vertical column from the ground:
   the Chapman function, with a rational fit to exp(y^2) erfc(y) that is accurate to 0.35%. `density` is the profile's
   relative density at the ray's origin. */
FN vfloat compute_air_mass(float radius_km, vfloat height_km, vfloat sin_elevation, vfloat density,
                           float scale_height_km) {
    vfloat curvature = sqrt_((radius_km + height_km) * (0.5f / scale_height_km));
    vfloat y = abs_(sin_elevation) * curvature;
    vfloat mass = density * (ERFCX_FIT_CONSTANT + ERFCX_FIT_NUMERATOR * y) /
                  (ERFCX_FIT_CONSTANT + y * (ERFCX_FIT_DENOMINATOR + y));
    if (any_(sin_elevation < 0.0f)) {
        vfloat full_chord_mass =
            2.0f *
            exp_(min_(compute_perigee_km(radius_km, height_km, sin_elevation) * (-1.0f / scale_height_km), 20.0f));
        mass = vselect(sin_elevation < 0.0f, full_chord_mass - mass, mass);
    }
    return CHAPMAN_SQRT_PI * curvature * mass;
}

/* Per km, normalised so that the vertical column is 1. */
FN vfloat compute_ozone_density(vfloat height_km) {
    vfloat offset = (height_km - OZONE_PEAK_KM) * (1.0f / OZONE_HALF_WIDTH_KM);
    return max_(1.0f - offset * offset, 0.0f) * (0.75f / OZONE_HALF_WIDTH_KM);
}

/* Integrates the parabolic ozone profile along a line, between the distances `start` and `end` from its perigee.
   Three-point Gauss quadrature is exact here, and avoids the antiderivative's cancellation on a steep ray. */
FN vfloat integrate_ozone_profile(vfloat perigee_offset, vfloat start, vfloat end) {
    vfloat middle = 0.5f * (start + end);
    vfloat gauss_offset = 0.3872983f * (end - start);
    vfloat first = perigee_offset + (middle - gauss_offset) * (middle - gauss_offset);
    vfloat centre = perigee_offset + middle * middle;
    vfloat last = perigee_offset + (middle + gauss_offset) * (middle + gauss_offset);
    return (end - start) * (1.0f - (5.0f * (first * first + last * last) + 8.0f * centre * centre) * (1.0f / 18.0f));
}

FN vfloat compute_ozone_mass(Medium medium, vfloat height_km, vfloat sin_elevation) {
    float span_km2 = 2.0f * (medium.radius_km + OZONE_PEAK_KM) * OZONE_HALF_WIDTH_KM;
    vfloat unit_km = sqrt_(span_km2);
    vfloat from_perigee = (medium.radius_km + height_km) * sin_elevation * (1.0f / unit_km);
    vfloat offset = (height_km - OZONE_PEAK_KM) * (1.0f / OZONE_HALF_WIDTH_KM) - from_perigee * from_perigee;
    vfloat inner = sqrt_(max_(-1.0f - offset, 0.0f));
    vfloat outer = sqrt_(max_(1.0f - offset, 0.0f));
    vfloat mass = integrate_ozone_profile(offset, clamp_(abs_(from_perigee), inner, outer), outer);
    if (any_(sin_elevation < 0.0f))
        mass = vselect(sin_elevation < 0.0f, 2.0f * integrate_ozone_profile(offset, inner, outer) - mass, mass);
    return mass * unit_km * (0.75f / OZONE_HALF_WIDTH_KM);
}

/* Returns the Rayleigh (x) and Mie (y) densities, relative to the ground. */
FN vfloat2 compute_densities(Medium medium, vfloat height_km) {
    return R2(exp_(height_km * (-1.0f / medium.rayleigh_height_km)), exp_(height_km * (-1.0f / medium.mie_height_km)));
}

FN vfloat4 compute_extinction(Medium medium, vfloat rayleigh, vfloat mie, vfloat ozone) {
    vfloat4 exponential_terms = add4(scale4(medium.rayleigh_extinction, rayleigh), scale4(medium.mie_extinction, mie));
    return add4(exponential_terms, scale4(medium.ozone_extinction, ozone));
}

/* Returns the optical depth from `height_km` to space, ignoring occlusion by the ground. */
FN vfloat4 compute_optical_depth(Medium medium, vfloat height_km, vfloat sin_elevation) {
    vfloat2 density = compute_densities(medium, height_km);
    vfloat rayleigh =
        compute_air_mass(medium.radius_km, height_km, sin_elevation, density.x, medium.rayleigh_height_km);
    vfloat mie = compute_air_mass(medium.radius_km, height_km, sin_elevation, density.y, medium.mie_height_km);
    return compute_extinction(medium, rayleigh, mie, compute_ozone_mass(medium, height_km, sin_elevation));
}

#define PLANET_PENUMBRA_KM 0.8f

/* Returns the transmittance from a light to `height_km`. The edge of the planet's shadow is lowered and softened, to
   approximate refraction and the disc's angular size. */
FN vfloat4 compute_light_transmittance(Medium medium, vfloat height_km, vfloat sin_elevation) {
    vfloat shadow_factor = broadcast(1.0f);
    if (any_(sin_elevation < 0.0f))
        shadow_factor = vselect(
            sin_elevation < 0.0f,
            smoothstep_(-PLANET_PENUMBRA_KM, 0.0f, compute_perigee_km(medium.radius_km, height_km, sin_elevation)),
            1.0f);
    if (!any_(shadow_factor > 0.0f)) return splat4(0.0f);
    vfloat4 depth = compute_optical_depth(medium, height_km, sin_elevation);
    return scale4(exp4(scale4(depth, -1.0f)), shadow_factor);
}

#endif
