/* The point-spread function of a sun or moon that is too small to sample. It conserves illuminance at the observer.

   Near the horizon, its pixels have a very different transmittance from the physical disc's, or hit the ground. The
   kernel is therefore mirrored at the horizon, and each pixel compensates for the transmittance composited over it. */
#ifndef WELKIN_SHADING_POINT_SPREAD_H
#define WELKIN_SHADING_POINT_SPREAD_H

#include "transmittance.h"

/* The physical disc, and the transmittance along the view ray. */
STRUCT(PointSpread) {
    ViewTransmittance transmittance;
    float sin_elevation; /* apparent, of the disc's centre */
    float radius_rad;
};

/* Returns the minimum radius that a pixel grid integrates accurately. It is larger near the zenith, where a panorama's
   rows converge. */
FN vfloat compute_min_spread_radius(PointSpread spread, vfloat footprint_rad) {
    return footprint_rad *
           (2.7f -
            smoothstep_(2.0f, 5.0f, sqrt_(broadcast(2.0f - 2.0f * min_(spread.sin_elevation, 1.0f))) / footprint_rad));
}

/* Returns the kernel in 1/sr. Its support is 1.6 * `radius`, its peak equals that of a uniform disc of `radius`, and it
   sums to 1 within 0.3% at any offset on a pixel grid. */
FN vfloat evaluate_spread_kernel(vfloat chord_squared, vfloat radius) {
    vfloat inverse_square = 0.4f / (radius * radius);
    vfloat falloff = max_(1.0f - chord_squared * inverse_square, 0.0f);
    return falloff * falloff * falloff * (4.0f - 3.0f * falloff) * inverse_square * (2.5f / PI);
}

/* Mirrors `direction` in the horizon. Without a horizon, returns a vector far from every unit vector. */
FN vfloat3 reflect_in_horizon(PointSpread spread, vfloat3 direction) {
    if (spread.transmittance.height_km <= 0.0f) return splat3(9.0f);
    vfloat sin_elevation = max_(2.0f * spread.transmittance.horizon_sine - direction.y, -1.0f);
    vfloat horizontal_scale =
        sqrt_(max_(1.0f - sin_elevation * sin_elevation, 0.0f) / max_(1.0f - direction.y * direction.y, 1e-6f));
    return R3(direction.x * horizontal_scale, sin_elevation, direction.z * horizontal_scale);
}

/* The result is never 0, so it is safe as a divisor. */
FN vfloat3 compute_spread_transmittance(PointSpread spread, vfloat sin_elevation) {
    vfloat4 depth = compute_view_optical_depth(spread.transmittance, sin_elevation);
    return max3(compute_view_transmittance(spread.transmittance, sin_elevation, depth.y, sin_elevation > -2.0f),
                1e-22f);
}

FN vfloat3 divide_channels(vfloat3 numerator, vfloat3 denominator) {
    return R3(numerator.x / denominator.x, numerator.y / denominator.y, numerator.z / denominator.z);
}

/* Returns the disc's mean transmittance, including occlusion by the horizon, over that of a ray at `sin_elevation`. */
FN vfloat3 compute_spread_gain(PointSpread spread, vfloat sin_elevation) {
    if (spread.transmittance.height_km <= 0.0f) return splat3(1.0f);
    vfloat3 sum = splat3(0.0f);
    /* Gauss quadrature over a disc, on seven strips. Each fades at the horizon over half a radius, as the beam's rays
       do. */
    for (int strip = 1; strip < 8; strip++) {
        vfloat strip_y = cos_(broadcast(0.125f * PI * to_float(strip)));
        vfloat strip_sine = spread.sin_elevation + spread.radius_rad * strip_y;
        vfloat visible_fraction =
            sat_((strip_sine - spread.transmittance.horizon_sine) * (2.0f / spread.radius_rad) + 0.5f);
        sum = add3(sum, scale3(compute_spread_transmittance(spread, strip_sine),
                               0.25f * (1.0f - strip_y * strip_y) * visible_fraction));
    }
    return divide_channels(sum, compute_spread_transmittance(spread, sin_elevation));
}

#endif
