/* The reference ray march, in uniform steps. Each step is integrated, so fewer steps blur the image but conserve its
   energy. */
#include "geometry.h"
#include "pattern.h"
#include "profiles.h"

FN vfloat4 march_aurora(AuroraUniforms aurora, AuroraRay ray, int step_count) {
    AuroraShells shells = aurora.pattern.shells;
    vfloat first_km = compute_aurora_range_km(ray, shells.bottom_km);
    vfloat step_km =
        (compute_aurora_range_km(ray, shells.bottom_km + shells.depth_km) - first_km) / to_float(step_count);
    vfloat near_km = compute_aurora_ground_km(ray, first_km);
    vfloat2 start = compute_aurora_position(aurora.pattern, ray.heading, near_km);
    vfloat4 emission = splat4(0.0f);
    for (int i = 1; i <= step_count; i++) {
        vfloat far_km = compute_aurora_ground_km(ray, first_km + step_km * to_float(i));
        vfloat2 end = compute_aurora_position(aurora.pattern, ray.heading, far_km);
        vfloat4 moments = integrate_aurora_curtains(aurora.pattern, start, end, near_km, far_km);
        if (any_(moments.x > 0.0f)) {
            vfloat low = invert_aurora_ground_km(shells, ray, near_km).y;
            vfloat high = invert_aurora_ground_km(shells, ray, far_km).y;
            emission = add4(emission, compute_aurora_border_emission(aurora, moments, low, high, step_km));
            emission = add4(emission, compute_aurora_ray_emission(
                                          aurora, moments.w * step_km,
                                          mix_(low, high, 0.5f + compute_aurora_centroid(moments.x, moments.y))));
        }
        near_km = far_km;
        start = end;
    }
    return emission;
}

/* Height fractions that bound the low diffuse emission. The high one starts at its top. */
#define AURORA_GLOW_BOTTOM (-0.12f)
#define AURORA_GLOW_TOP 0.3f

/* Returns the diffuse emission at low (x) and high (y) altitude. The low component starts well below the curtains,
   where it approximates atmospheric in-scattering. */
FN vfloat2 march_aurora_diffuse(AuroraPattern pattern, AuroraRay ray, int step_count) {
    AuroraShells shells = pattern.shells;
    vfloat first_km = compute_aurora_range_km(ray, 0.2f * shells.bottom_km);
    vfloat step_km =
        (compute_aurora_range_km(ray, shells.bottom_km + shells.depth_km) - first_km) / to_float(step_count);
    vfloat2 start = compute_aurora_position(pattern, ray.heading, compute_aurora_ground_km(ray, first_km));
    float min_height = -0.8f * shells.bottom_km / shells.depth_km;
    vfloat low = broadcast(min_height);
    vfloat2 emission = R2(0.0f, 0.0f);
    for (int i = 1; i <= step_count; i++) {
        vfloat ground_km = compute_aurora_ground_km(ray, first_km + step_km * to_float(i));
        vfloat2 end = compute_aurora_position(pattern, ray.heading, ground_km);
        vfloat high = invert_aurora_ground_km(shells, ray, ground_km).y;
        vfloat2 density = compute_aurora_diffuse_density(pattern, start, end);
        vfloat path_factor = step_km / (shells.depth_km * (high - low));
        emission.x += path_factor * density.x *
                      (smoothstep_(AURORA_GLOW_BOTTOM, AURORA_GLOW_TOP, high) -
                       smoothstep_(AURORA_GLOW_BOTTOM, AURORA_GLOW_TOP, low));
        emission.x += path_factor * density.y * 0.1f *
                      (smoothstep_(min_height, AURORA_GLOW_TOP, high) - smoothstep_(min_height, AURORA_GLOW_TOP, low));
        emission.y += path_factor * (density.x + 0.08f * density.y) *
                      (smoothstep_(AURORA_GLOW_TOP, 1.0f, high) - smoothstep_(AURORA_GLOW_TOP, 1.0f, low));
        start = end;
        low = high;
    }
    return emission;
}
