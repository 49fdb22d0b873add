/* RGB transmittance from space to the observer, as a function of the sine of the apparent elevation.

   Near the horizon it is computed from the four-wavelength optical depth. Higher up, each channel's optical depth is
   a quadratic in the depth at 575 nm, which the atmosphere's low-resolution pass already holds. */
#ifndef WELKIN_SHADING_TRANSMITTANCE_H
#define WELKIN_SHADING_TRANSMITTANCE_H

#include "daylight.h"

/* The range of sines over which the exact transmittance blends into the quadratic. */
#define TRANSMITTANCE_BLEND_SINE 0.0125f
/* Saturated red is outside the Rec. 709 gamut, so each channel is clamped to this fraction of the largest. */
#define MIN_CHANNEL_FRACTION 2e-3f

STRUCT(ViewTransmittance) {
    Medium medium;
    float height_km; /* 0 without an atmosphere, and so without a horizon */
    float horizon_sine;
    float fit_start_sine; /* the quadratic alone applies above it */
    float3 linear_term;
    float3 quadratic_term;
};

FN vfloat4 compute_view_optical_depth(ViewTransmittance view, vfloat sin_elevation) {
    return compute_optical_depth(view.medium, broadcast(view.height_km), max_(sin_elevation, view.horizon_sine));
}

/* Returns the RGB transmittance of sunlight, relative to its extraterrestrial colour. */
FN vfloat3 convert_depth_to_transmittance(vfloat4 depth) {
    vfloat3 white = convert_spectrum_to_rgb(splat4(1.0f));
    vfloat3 rgb = convert_spectrum_to_rgb(exp4(scale4(depth, -1.0f)));
    rgb = max3(rgb, MIN_CHANNEL_FRACTION * max_(max_(rgb.x, rgb.z), 0.0f));
    return R3(rgb.x / white.x, rgb.y / white.y, rgb.z / white.z);
}

/* `depth_575` is the y of compute_view_optical_depth. Lanes outside `is_visible` get only the quadratic. */
FN vfloat3 compute_view_transmittance(ViewTransmittance view, vfloat sin_elevation, vfloat depth_575,
                                      vmask is_visible) {
    vfloat3 fitted = exp3(scale3(add3(view.linear_term, scale3(view.quadratic_term, depth_575)), -depth_575));
    vmask is_low = and_(is_visible, sin_elevation < view.fit_start_sine);
    if (!any_(is_low)) return fitted;
    vfloat weight = sat_((view.fit_start_sine - sin_elevation) * (1.0f / TRANSMITTANCE_BLEND_SINE));
    vfloat3 exact = convert_depth_to_transmittance(compute_view_optical_depth(view, sin_elevation));
    return vselect3(is_low, add3(scale3(exact, weight), scale3(min3(fitted, 1.0f), 1.0f - weight)), fitted);
}

#if LANES == 1
/* Returns each channel's optical depth divided by the depth at 575 nm, and that depth in w. */
FN float4 compute_depth_ratios(ViewTransmittance view, float sin_elevation) {
    float4 depth = compute_view_optical_depth(view, sin_elevation);
    float min_depth = min_(min_(depth.x, depth.y), min_(depth.z, depth.w));
    float reference = max_(depth.y, 1e-4f);
    float3 relative = convert_depth_to_transmittance(sub4(depth, splat4(min_depth)));
    float3 log2_relative = F3(log2_(relative.x), log2_(relative.y), log2_(relative.z));
    return with_w(scale3(sub3(splat3(min_depth), scale3(log2_relative, 0.6931472f)), 1.0f / reference), reference);
}

/* The quadratic is exact at 20 degrees and at `fit_start_sine`. */
FN ViewTransmittance make_view_transmittance(AtmosphereState atmosphere) {
    ViewTransmittance view;
    view.medium = atmosphere.medium;
    view.height_km = atmosphere.refraction.height_km;
    view.horizon_sine = atmosphere.refraction.horizon_sine;
    view.fit_start_sine = 0.5f * view.horizon_sine + 3.0f * TRANSMITTANCE_BLEND_SINE;
    view.linear_term = splat3(0.0f);
    view.quadratic_term = splat3(0.0f);
    float4 high = compute_depth_ratios(view, 0.34f);
    float4 low = compute_depth_ratios(view, view.fit_start_sine);
    view.quadratic_term = scale3(sub3(xyz(low), xyz(high)), 1.0f / max_(low.w - high.w, 1e-4f));
    view.linear_term = sub3(xyz(high), scale3(view.quadratic_term, high.w));
    return view;
}
#endif

#endif
