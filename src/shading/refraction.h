/* Astronomical refraction for an observer at any altitude.

   A refracted ray keeps n r cos(elevation) constant (Bouguer's invariant), so it is straight if the radius r is
   replaced by n r. Heights measured in that coordinate are impact heights. The atmosphere is defined over impact
   height, which makes the straight-ray formulas of medium.h give the refracted horizon and air mass. The bending
   angle is then a column integral of the refractivity gradient: one Chapman function for each exponential term.

   A `lift` is the tangent of the bending angle, divided by the cosine of the elevation. */
#ifndef WELKIN_SHADING_REFRACTION_H
#define WELKIN_SHADING_REFRACTION_H

#include "medium.h"

/* n - 1 at 575 nm, 1013.25 hPa and 15 C. */
#define SEA_LEVEL_REFRACTIVITY 2.77e-4f
/* Density over impact height as two exponentials, fitted to ray traces of the US Standard Atmosphere 1976 from 0 to
   60 km. The bending angle is within 0.2 arcminutes at sea level, and 2.4 on rays that graze the tropopause. */
#define REFRACTION_TERM_WEIGHTS F2(4.0f, -3.0f)
#define REFRACTION_TERM_SCALES_KM F2(6.0901f, 5.5345f)
#define REFRACTION_SOLVER_ITERATIONS 5

STRUCT(Refraction) {
    float2 refractivity; /* of each term, on the ground; zeros in a vacuum */
    float2 scale_km;
    float2 density; /* of each term at the observer, relative to the ground */
    float radius_km;
    float height_km;    /* the observer's impact height */
    float horizon_sine; /* apparent */
};

/* The lift of the ray that arrives at `apparent_sine`. Below the horizon it is the horizon's. */
FN vfloat compute_apparent_lift(Refraction refraction, vfloat apparent_sine) {
    vfloat sin_elevation = max_(apparent_sine, refraction.horizon_sine);
    vfloat height_km = broadcast(refraction.height_km);
    vfloat first = compute_air_mass(refraction.radius_km, height_km, sin_elevation, broadcast(refraction.density.x),
                                    refraction.scale_km.x);
    vfloat second = compute_air_mass(refraction.radius_km, height_km, sin_elevation, broadcast(refraction.density.y),
                                     refraction.scale_km.y);
    return refraction.refractivity.x * first + refraction.refractivity.y * second;
}

/* Rotates `direction` towards the zenith; a negative `lift` rotates it away. */
FN vfloat3 apply_lift(vfloat3 direction, vfloat lift) {
    vfloat scale = 1.0f - lift * direction.y;
    return normalize3(R3(direction.x * scale, direction.y * scale + lift, direction.z * scale));
}

#if LANES == 1
FN float2 compute_term_densities(float2 scale_km, float height_km) {
    return F2(exp_(-height_km / scale_km.x), exp_(-height_km / scale_km.y));
}

FN float get_observer_refractivity(Refraction refraction) {
    return refraction.refractivity.x * refraction.density.x + refraction.refractivity.y * refraction.density.y;
}

/* Solves height + radius * (N(0) - N(height)) = altitude_km by Newton's method, where N is the refractivity. */
FN float compute_impact_height(Refraction refraction, float altitude_km) {
    float2 offset_km =
        F2(refraction.radius_km * refraction.refractivity.x, refraction.radius_km * refraction.refractivity.y);
    float height_km = 0.0f;
    for (int i = 0; i < 4; i++) {
        float2 density = compute_term_densities(refraction.scale_km, height_km);
        float residual = height_km + offset_km.x * (1.0f - density.x) + offset_km.y * (1.0f - density.y) - altitude_km;
        height_km -= residual / (1.0f + offset_km.x * density.x / refraction.scale_km.x +
                                 offset_km.y * density.y / refraction.scale_km.y);
    }
    return height_km;
}

/* `ground_density` and `thickness` are relative to the Earth's atmosphere. */
FN Refraction make_refraction(float ground_density, float thickness, float radius_km, float altitude_km) {
    float2 weights = REFRACTION_TERM_WEIGHTS;
    float2 scales_km = REFRACTION_TERM_SCALES_KM;
    float refractivity = SEA_LEVEL_REFRACTIVITY * ground_density;
    Refraction refraction;
    refraction.refractivity = F2(refractivity * weights.x, refractivity * weights.y);
    refraction.scale_km = F2(thickness * scales_km.x, thickness * scales_km.y);
    refraction.radius_km = radius_km;
    refraction.density = F2(1.0f, 1.0f);
    refraction.height_km = 0.0f;
    refraction.horizon_sine = 0.0f;
    float height_km = compute_impact_height(refraction, altitude_km);
    refraction.height_km = height_km;
    refraction.density = compute_term_densities(refraction.scale_km, height_km);
    /* Factored, because the difference of the squared radii would lose a small height_km to cancellation. */
    refraction.horizon_sine = -sqrt_(height_km * (2.0f * radius_km + height_km)) / (radius_km + height_km);
    return refraction;
}

FN float compute_lifted_sine(float sin_elevation, float lift) {
    float cosine_squared = max_(1.0f - sin_elevation * sin_elevation, 0.0f);
    return (sin_elevation + lift * cosine_squared) * rsqrt_(1.0f + lift * lift * cosine_squared);
}

/* The sine of the airless elevation of a source that appears on the horizon. */
FN float compute_airless_horizon_sine(Refraction refraction) {
    return compute_lifted_sine(refraction.horizon_sine, -compute_apparent_lift(refraction, refraction.horizon_sine));
}

/* Inverts compute_apparent_lift by the secant method. A source below the horizon gets the horizon's lift. */
FN float solve_airless_lift(Refraction refraction, float airless_sine) {
    float sin_elevation = clamp_(airless_sine, compute_airless_horizon_sine(refraction), 1.0f);
    float lift = max_(refraction.horizon_sine - sin_elevation, 0.0f);
    float previous_lift = lift;
    float previous_residual = 0.0f;
    for (int i = 0; i < REFRACTION_SOLVER_ITERATIONS; i++) {
        float residual = lift - compute_apparent_lift(refraction, compute_lifted_sine(sin_elevation, lift)) *
                                    (1.0f - sin_elevation * lift);
        float change = lift - previous_lift;
        float slope = abs_(change) > 1e-8f ? max_((residual - previous_residual) / change, 1.0f) : 1.0f;
        previous_lift = lift;
        previous_residual = residual;
        lift -= residual / slope;
    }
    return lift;
}

/* The apparent direction of a point source. */
FN float3 refract_direction(Refraction refraction, float3 airless) {
    return apply_lift(airless, solve_airless_lift(refraction, airless.y));
}

/* Refraction conserves radiance, so `flattening` also scales the disc's illuminance. */
STRUCT(ApparentDisc) {
    float3 centre;
    float flattening; /* height over width */
};

/* The ellipse that matches the refracted disc at its upper limb and at its lowest point above the horizon. */
FN ApparentDisc refract_disc(Refraction refraction, float3 airless, float radius_rad) {
    float low_sine = max_(airless.y - radius_rad, compute_airless_horizon_sine(refraction));
    float high_sine = max_(airless.y + radius_rad, low_sine + 1e-3f);
    float high_lift = solve_airless_lift(refraction, high_sine);
    float compression = (solve_airless_lift(refraction, low_sine) - high_lift) / (high_sine - low_sine);
    ApparentDisc disc;
    disc.centre = apply_lift(airless, high_lift + compression * min_(high_sine - airless.y, 2.0f * radius_rad + 1e-3f));
    disc.flattening = clamp_(1.0f - compression * (1.0f - airless.y * airless.y), 0.05f, 1.0f);
    return disc;
}
#endif

#endif
