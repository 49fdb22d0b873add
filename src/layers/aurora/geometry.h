/* Ray and shell geometry. Range is the distance along a ray. The height fraction is 0 at the lower shell and 1 at the
   upper. No formula subtracts two values of the order of the planet's radius, which would lose metre precision. */

/* A direction above the horizon. */
STRUCT(AuroraRay) {
    vfloat2 heading; /* unit vector: x along the curtains, y across them */
    vfloat sin_elevation;
    vfloat cos_elevation;
};

FN AuroraRay make_aurora_ray(float2 curtain_normal, vfloat3 direction) {
    AuroraRay ray;
    ray.sin_elevation = max_(direction.y, 0.0f);
    ray.cos_elevation = max_(sqrt_(direction.x * direction.x + direction.z * direction.z), 1e-6f);
    vfloat inverse_cos = 1.0f / ray.cos_elevation;
    ray.heading = R2((direction.z * curtain_normal.x - direction.x * curtain_normal.y) * inverse_cos,
                     (direction.x * curtain_normal.x + direction.z * curtain_normal.y) * inverse_cos);
    return ray;
}

/* Returns the range at which `ray` reaches `height_km`. */
FN vfloat compute_aurora_range_km(AuroraRay ray, float height_km) {
    float squared_tangent = height_km * (2.0f * AURORA_PLANET_RADIUS_KM + height_km);
    vfloat projection_km = AURORA_PLANET_RADIUS_KM * ray.sin_elevation;
    return squared_tangent / (projection_km + sqrt_(projection_km * projection_km + squared_tangent));
}

/* Returns the ground distance of the point at `range_km`. */
FN vfloat compute_aurora_ground_km(AuroraRay ray, vfloat range_km) {
    return ray.cos_elevation * range_km / (1.0f + ray.sin_elevation * range_km * (1.0f / AURORA_PLANET_RADIUS_KM));
}

/* The inverse: returns the range (x) and the height fraction (y) of `ray` at ground distance `ground_km`. */
FN vfloat2 invert_aurora_ground_km(AuroraShells shells, AuroraRay ray, vfloat ground_km) {
    vfloat slope = ground_km * (1.0f / AURORA_PLANET_RADIUS_KM);
    vfloat range_km = ground_km / max_(ray.cos_elevation - ray.sin_elevation * slope, 1e-7f);
    vfloat slope_squared = slope * slope;
    vfloat tan_half_angle =
        slope * (0.5f + slope_squared * (0.0625f * slope_squared - 0.125f)); /* (sqrt(1 + slope^2) - 1) / slope */
    return R2(range_km, (range_km * (ray.sin_elevation + ray.cos_elevation * tan_half_angle) - shells.bottom_km) *
                            (1.0f / shells.depth_km));
}
