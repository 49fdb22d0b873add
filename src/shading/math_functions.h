/* Interpolation and angle functions shared by all layers. */
#ifndef WELKIN_SHADING_MATH_FUNCTIONS_H
#define WELKIN_SHADING_MATH_FUNCTIONS_H

#define PI 3.14159265f
#define TWO_PI 6.28318531f
#define DEGREE 0.0174532925f

FN vfloat evaluate_hermite(vfloat t) { return t * t * (3.0f - 2.0f * t); }

/* Returns 0 at `edge0` and 1 at `edge1`, in either order. Equal edges give a step function. */
FN vfloat vlinearstep(vfloat edge0, vfloat edge1, vfloat x) {
    vfloat span = edge1 - edge0;
    return sat_((x - edge0) * (1.0f / vselect(abs_(span) < 1e-12f, 1e-12f, span)));
}

FN vfloat vsmoothstep(vfloat edge0, vfloat edge1, vfloat x) { return evaluate_hermite(vlinearstep(edge0, edge1, x)); }

/* These two take edges that are uniform across lanes. */
#define smoothstep_(edge0, edge1, x) vsmoothstep(broadcast(edge0), broadcast(edge1), x)
#define linearstep_(edge0, edge1, x) vlinearstep(broadcast(edge0), broadcast(edge1), x)

/* Requires `base` >= 0. */
FN vfloat safe_pow(vfloat base, float exponent) { return exp2_(log2_(max_(base, 1e-30f)) * exponent); }

/* Returns the angle of (x, y) from the x axis, from -pi to pi. A polynomial accurate to 3e-7 rad, because the built-in
   inverse trigonometric functions of some GPUs have a thousand times that error. */
FN vfloat compute_atan2(vfloat x, vfloat y) {
    vfloat t = min_(abs_(x), abs_(y)) / max_(max_(abs_(x), abs_(y)), 1e-30f);
    vfloat t2 = t * t;
    vfloat high = -0.13233252f + t2 * (0.07962198f + t2 * (-0.03360271f + t2 * 0.00681128f));
    vfloat angle = t * (0.99999611f + t2 * (-0.33317366f + t2 * (0.19807793f + t2 * high)));
    angle = vselect(abs_(y) > abs_(x), 0.5f * PI - angle, angle);
    angle = vselect(x < 0.0f, PI - angle, angle);
    return vselect(y < 0.0f, -angle, angle);
}

/* Azimuth runs clockwise from north, which is -Z; east is +X. */
FN vfloat3 make_direction(vfloat azimuth_rad, vfloat elevation_rad) {
    vfloat cos_elevation = cos_(elevation_rad);
    return R3(sin_(azimuth_rad) * cos_elevation, sin_(elevation_rad), -cos_(azimuth_rad) * cos_elevation);
}

FN vfloat get_azimuth(vfloat3 direction) { return compute_atan2(-direction.z, direction.x); }

FN vfloat get_elevation(vfloat3 direction) {
    return compute_atan2(sqrt_(direction.x * direction.x + direction.z * direction.z), direction.y);
}

#endif
