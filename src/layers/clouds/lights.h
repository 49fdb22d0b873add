/* The light incident on a cloud, and the aerial perspective in front of it. */
#include "march.h"

/* Incident light at a point on a view ray. */
STRUCT(CloudLights) {
    vfloat3 direct;
    Ambient ambient;
    vfloat sin_elevation; /* of the direct light */
};

FN CloudLights compute_cloud_lights(CloudsUniforms uniforms, vfloat3 direction, vfloat distance_km, vfloat height_km,
                                    Texture scattering_lut) {
    float radius_km = uniforms.sky.atmosphere.medium.radius_km;
    vfloat3 up =
        normalize3(R3(direction.x * distance_km, radius_km + direction.y * distance_km, direction.z * distance_km));
    CloudLights lights;
    vfloat sin_elevation = dot3(up, uniforms.light.direction);
    lights.sin_elevation = sin_elevation * uniforms.light_fade_in;
    lights.direct = compute_direct_illuminance(uniforms.sky, uniforms.light, height_km, sin_elevation);
    /* Water absorbs some red over long paths through cloud. */
    lights.direct = mul3(lights.direct, mix3(splat3(1.0f), F3(0.91f, 0.98f, 1.1f), uniforms.overcast));
    lights.ambient = compute_ambient_radiance(uniforms.sky, height_km, up, scattering_lut);
    return lights;
}

/* Returns the radiance below a fully overcast layer. */
FN vfloat3 compute_overcast_radiance(CloudShape shape, CloudLights lights) {
    float transmittance =
        CLOUD_SLAB_TRANSMITTANCE / (1.0f + CLOUD_SLAB_FALLOFF * shape.extinction_per_km * shape.thickness_km);
    return scale3(add3(scale3(lights.direct, max_(lights.sin_elevation, 0.0f) / PI), lights.ambient.above),
                  transmittance);
}

/* 3 / (16 pi). */
#define CLOUD_RAYLEIGH_PHASE_SCALE 0.0597f

/* Returns the atmosphere's source radiance (in-scattering per unit opacity) up to `distance_km`. `clear_source` is its
   cloudless value. A low sun barely lights this segment, so clouds are dark against the distant sky at sunset. */
FN vfloat3 compute_in_scattering(CloudsUniforms uniforms, CloudLights lights, vfloat3 direction, vfloat distance_km,
                                 vfloat3 clear_source) {
    vfloat cos_angle = dot3(direction, uniforms.light.apparent_direction);
    vfloat3 phase =
        add3(scale3(uniforms.rayleigh_albedo, CLOUD_RAYLEIGH_PHASE_SCALE * (1.0f + cos_angle * cos_angle)),
             mul3(uniforms.mie_albedo, evaluate_mie_phase(uniforms.sky.atmosphere, cos_angle, F2(0.3f, 0.0f))));
    vfloat3 ambient = scale3(add3(lights.ambient.above, lights.ambient.below), 0.5f);
    vfloat clear_weight =
        mix_(smoothstep_(10.0f, 160.0f, distance_km), 1.0f, 0.85f * smoothstep_(0.03f, 0.6f, lights.sin_elevation));
    return mix3(add3(mul3(scale3(lights.direct, uniforms.lit_air_fraction), phase), ambient), clear_source,
                clear_weight);
}

FN vfloat3 compute_rgb_transmittance(vfloat4 optical_depth) {
    vfloat3 white = convert_spectrum_to_rgb(splat4(1.0f));
    vfloat3 transmittance = max3(convert_spectrum_to_rgb(exp4(scale4(optical_depth, -1.0f))), 0.0f);
    return R3(transmittance.x / white.x, transmittance.y / white.y, transmittance.z / white.z);
}

/* Three-point Gauss-Legendre quadrature on [0, 1]. */
#define CLOUD_GAUSS_CENTER_WEIGHT 0.4444f
#define CLOUD_GAUSS_OUTER_WEIGHT 0.2778f
#define CLOUD_GAUSS_FIRST_NODE 0.1127f
#define CLOUD_GAUSS_NODE_SPACING 0.3873f

/* Returns the atmosphere's transmittance over `distance_km` along `ray`. */
FN vfloat3 compute_transmittance(Medium medium, CloudRay ray, vfloat distance_km) {
    vfloat2 mean_density = R2(0.0f, 0.0f);
    for (int i = 0; i < 3; i++) {
        float weight = i == 1 ? CLOUD_GAUSS_CENTER_WEIGHT : CLOUD_GAUSS_OUTER_WEIGHT;
        vfloat2 density = compute_densities(
            medium, max_(get_cloud_ray_point(ray, distance_km *
                                                      (CLOUD_GAUSS_FIRST_NODE + CLOUD_GAUSS_NODE_SPACING * to_float(i)))
                             .y,
                         0.0f));
        mean_density = R2(mean_density.x + weight * density.x, mean_density.y + weight * density.y);
    }
    return compute_rgb_transmittance(
        compute_extinction(medium, mean_density.x * distance_km * (1.0f / medium.rayleigh_height_km),
                           mean_density.y * distance_km * (1.0f / medium.mie_height_km), broadcast(0.0f)));
}

/* Returns radiance * T + source_radiance * (1 - T), where T is the transmittance over `distance_km` along `ray`. */
FN vfloat3 apply_aerial_perspective(CloudsUniforms uniforms, CloudRay ray, vfloat distance_km, vfloat3 radiance,
                                    vfloat3 source_radiance) {
    vfloat3 transmittance = min3(compute_transmittance(uniforms.sky.atmosphere.medium, ray, distance_km), 1.0f);
    return add3(mul3(radiance, transmittance), mul3(source_radiance, sub3(splat3(1.0f), transmittance)));
}

/* Returns the cloudless sky's radiance along `direction`, divided by the opacity of the whole atmosphere. */
FN vfloat3 compute_clear_source_radiance(CloudsUniforms uniforms, vfloat3 direction, Texture view_lut) {
    vfloat sin_elevation = max_(direction.y, uniforms.sky.horizon_sine);
    vfloat3 transmittance = compute_rgb_transmittance(compute_optical_depth(
        uniforms.sky.atmosphere.medium, broadcast(uniforms.sky.atmosphere.refraction.height_km), sin_elevation));
    vfloat3 opacity = max3(sub3(splat3(1.0f), transmittance), 1e-3f);
    vfloat3 sky = xyz(sample_sky_view(uniforms.sky, direction, direction.y < -2.0f, view_lut));
    return R3(sky.x / opacity.x, sky.y / opacity.y, sky.z / opacity.z);
}
