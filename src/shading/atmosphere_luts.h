/* Parameterisation of the atmosphere's two LUTs, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere
   Rendering Technique" (2020). */
#ifndef WELKIN_SHADING_ATMOSPHERE_LUTS_H
#define WELKIN_SHADING_ATMOSPHERE_LUTS_H

#include "medium.h"

/* Delta scaling (the similarity relation): this fraction of Mie scattering is treated as unscattered, and the rest as
   isotropic. That suits an isotropic multiple-scattering LUT, and keeps a hazy horizon from darkening. */
#define FORWARD_PEAK_FRACTION 0.55f
/* The fraction of sunlight that scatters into the centre of the moon's umbra from the atmosphere outside it. */
#define UMBRA_LIGHT_FRACTION 4e-4f

FN float4 subtract_forward_peak(float4 extinction, float4 scattering) {
    return F4(extinction.x - FORWARD_PEAK_FRACTION * scattering.x, extinction.y - FORWARD_PEAK_FRACTION * scattering.y,
              extinction.z - FORWARD_PEAK_FRACTION * scattering.z, extinction.w - FORWARD_PEAK_FRACTION * scattering.w);
}

FN Medium apply_delta_scaling(Medium medium) {
    Medium scaled = medium;
    scaled.rayleigh_extinction = subtract_forward_peak(medium.rayleigh_extinction, medium.high_mie_scattering);
    scaled.mie_extinction = subtract_forward_peak(medium.mie_extinction, medium.mie_scattering);
    return scaled;
}

/* Maps 0 and 1 to the centres of the first and last texels. The next function is its inverse. */
FN vfloat convert_unit_to_texcoord(vfloat fraction, float texel_count) {
    return (0.5f + fraction * (texel_count - 1.0f)) * (1.0f / texel_count);
}
FN vfloat convert_texcoord_to_unit(vfloat coordinate, float texel_count) {
    return sat_((coordinate * texel_count - 0.5f) / (texel_count - 1.0f));
}

/* multiple_scattering_lut: the mean radiance over all directions for unit illuminance, by the light's elevation (u) and
   by height (v). It stores logarithms, which fit half floats and interpolate twilight's exponential decay. Columns are
   densest at sunset. */
#define SCATTERING_LUT_WIDTH 48
#define SCATTERING_LUT_HEIGHT 16
#define SCATTERING_LUT_LOG_BIAS 8.0f

#define SCATTERING_LUT_WARP_RANGE 1.66f
#define SCATTERING_LUT_WARP_OFFSET 0.66f

/* Returns the sine of the light's elevation at `fraction` of the LUT's width. */
FN vfloat decode_scattering_lut_elevation(vfloat fraction) {
    vfloat warped = fraction * SCATTERING_LUT_WARP_RANGE - SCATTERING_LUT_WARP_OFFSET;
    return min_(warped * (0.25f + 0.75f * abs_(warped)), 1.0f);
}

FN vfloat4 sample_multiple_scattering(Medium medium, vfloat height_km, vfloat sin_elevation, Texture scattering_lut) {
    vfloat warped = (sqrt_(0.0625f + 3.0f * abs_(sin_elevation)) - 0.25f) * (1.0f / 1.5f);
    vfloat unit_u = (vselect(sin_elevation < 0.0f, -warped, warped) + SCATTERING_LUT_WARP_OFFSET) *
                    (1.0f / SCATTERING_LUT_WARP_RANGE);
    vfloat unit_v = sqrt_(max_(height_km, 0.0f) / get_atmosphere_top_km(medium));
    vfloat4 log_radiance = sample_(scattering_lut, convert_unit_to_texcoord(unit_u, to_float(SCATTERING_LUT_WIDTH)),
                                   convert_unit_to_texcoord(unit_v, to_float(SCATTERING_LUT_HEIGHT)));
    return exp4(sub4(log_radiance, splat4(SCATTERING_LUT_LOG_BIAS)));
}

FN vfloat4 compute_direct_ground_radiance(Medium medium, vfloat sin_elevation) {
    return scale4(mul4(compute_light_transmittance(medium, broadcast(0.0f), sin_elevation), medium.ground_albedo),
                  max_(sin_elevation, 0.0f) * 0.3183099f);
}

#define SKY_MEAN_RADIANCE_RATIO 1.35f /* a clear sky's mean radiance over its irradiance / pi, approximately */

/* Includes skylight. At height 0, the LUT's value is the average of this radiance and the sky's mean radiance. */
FN vfloat4 compute_ground_radiance(Medium medium, vfloat sin_elevation, Texture scattering_lut) {
    vfloat4 direct = scale4(compute_direct_ground_radiance(medium, sin_elevation), SKY_MEAN_RADIANCE_RATIO);
    vfloat4 indirect = mul4(scale4(medium.ground_albedo, 2.0f),
                            sample_multiple_scattering(medium, broadcast(0.0f), sin_elevation, scattering_lut));
    return div4(add4(direct, indirect), add4(medium.ground_albedo, splat4(SKY_MEAN_RADIANCE_RATIO)));
}

/* sky_view_lut: radiance at the observer, by azimuth from the light (u) and by elevation (v). It has two bands of rows
   for the sun, then two for the moon. The first of each pair holds everything but single Mie scattering. The second
   holds that term without its phase function, whose peak is too narrow for a LUT. In each band, rows run from the
   horizon up and then from the horizon down. */
#define SKY_VIEW_WIDTH 32
#define SKY_VIEW_HEIGHT 384
#define SKY_VIEW_BAND_ROWS 96.0f
#define SKY_VIEW_SKY_ROWS 76.0f
#define SKY_VIEW_SUN_BAND 0.0f
#define SKY_VIEW_MOON_BAND 2.0f

FN vfloat compute_sky_view_u(vfloat cos_azimuth) {
    return convert_unit_to_texcoord(sqrt_(sat_(0.5f - 0.5f * cos_azimuth)), to_float(SKY_VIEW_WIDTH));
}

FN vfloat compute_sky_view_v(float band, vfloat row) {
    return (band * SKY_VIEW_BAND_ROWS + row + 0.5f) * (1.0f / to_float(SKY_VIEW_HEIGHT));
}

/* Rows are linear in the square root of tan(elevation / 2): dense at the horizon, and uniform near the zenith. */
FN vfloat compute_sky_view_row(vfloat3 direction, float horizon_tangent, vmask is_ground) {
    vfloat horizontal_length = sqrt_(direction.x * direction.x + direction.z * direction.z);
    vfloat tangent_offset = direction.y / (1.0f + horizontal_length) - horizon_tangent;
    vfloat fraction = sqrt_(
        sat_(tangent_offset * vselect(is_ground, -1.0f / (1.0f + horizon_tangent), 1.0f / (1.0f - horizon_tangent))));
    return vselect(is_ground, SKY_VIEW_SKY_ROWS + fraction * (SKY_VIEW_BAND_ROWS - SKY_VIEW_SKY_ROWS - 1.0f),
                   fraction * (SKY_VIEW_SKY_ROWS - 1.0f));
}

/* Returns the sine of the elevation at `row`: the inverse of compute_sky_view_row. */
FN vfloat decode_sky_view_elevation(vfloat row, float horizon_tangent) {
    vmask is_ground = row > SKY_VIEW_SKY_ROWS - 0.5f;
    vfloat fraction = vselect(is_ground, (row - SKY_VIEW_SKY_ROWS) / (SKY_VIEW_BAND_ROWS - SKY_VIEW_SKY_ROWS - 1.0f),
                              row / (SKY_VIEW_SKY_ROWS - 1.0f));
    vfloat tangent = mix_(horizon_tangent, vselect(is_ground, -1.0f, 1.0f), fraction * fraction);
    return 2.0f * tangent / (1.0f + tangent * tangent);
}

#endif
