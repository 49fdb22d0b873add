/* Composites the ground shadows, the cirrus and the marched clouds, each with aerial perspective. */
#include "cirrus.h"
#include "lights.h"

/* Composites `radiance` with `opacity` over `background`, which holds radiance in xyz and transmittance in w. */
FN vfloat4 composite_cloud_over(vfloat4 background, vfloat3 radiance, vfloat opacity) {
    return vselect4(opacity > 0.0f, with_w(mix3(xyz(background), radiance, opacity), background.w * (1.0f - opacity)),
                    background);
}

/* Phase function of cirrus: a constant plus a Henyey-Greenstein lobe. */
#define CIRRUS_ISOTROPIC_PHASE 0.085f
#define CIRRUS_LOBE_WEIGHT 0.12f
#define CIRRUS_ASYMMETRY 0.7f

/* Cirrus is lit at its own height, where the sun sets later. */
FN vfloat4 shade_cirrus(CloudsUniforms uniforms, Ray ray, CloudRay cloud_ray, vfloat3 source_radiance,
                        Texture scattering_lut) {
    vfloat2 crossings = intersect_cloud_height(cloud_ray, uniforms.cirrus.height_km);
    vfloat distance_km = vselect(crossings.x > 0.0f, crossings.x, crossings.y);
    vmask is_visible = and_(distance_km > 0.0f, distance_km < 2000.0f);
    distance_km = vselect(is_visible, distance_km, 1.0f);
    vfloat path_factor = 1.0f / (abs_(cloud_ray.direction.y + 2.0f * distance_km * cloud_ray.curvature_per_km) + 0.06f);
    vfloat optical_depth = compute_cirrus_optical_depth(uniforms.cirrus, get_cloud_ray_point(cloud_ray, distance_km),
                                                        1.5f * ray.footprint_rad * distance_km * path_factor);
    vfloat opacity = vselect(is_visible, 1.0f - exp_(-optical_depth * sqrt_(path_factor)), 0.0f);
    vfloat4 composite = R4(0.0f, 0.0f, 0.0f, 1.0f);
    if (!any_(opacity > 0.0f)) return composite;
    CloudLights lights = compute_cloud_lights(uniforms, ray.direction, distance_km,
                                              broadcast(uniforms.cirrus.height_km), scattering_lut);
    vfloat cos_angle = dot3(ray.direction, uniforms.light.apparent_direction);
    vfloat phase =
        CIRRUS_ISOTROPIC_PHASE + CIRRUS_LOBE_WEIGHT * evaluate_henyey_greenstein(cos_angle, CIRRUS_ASYMMETRY);
    vfloat3 radiance =
        add3(scale3(lights.direct, phase), scale3(add3(lights.ambient.above, lights.ambient.below), 0.5f));
    return composite_cloud_over(
        composite, apply_aerial_perspective(uniforms, cloud_ray, distance_km, radiance, source_radiance), opacity);
}

/* Returns the fraction of direct light that the clouds block from the ground at `distance_km`. Distant shadows blend to
   their mean. */
FN vfloat compute_ground_shadow(CloudsUniforms uniforms, CloudRay cloud_ray, vfloat distance_km, vfloat footprint_rad,
                                Texture weather_map) {
    CloudShape shape = uniforms.shape;
    vfloat3 light_direction = transform_to_wind_space(uniforms, broadcast3(uniforms.light.direction));
    vfloat3 p =
        add3(get_cloud_ray_point(cloud_ray, distance_km),
             scale3(light_direction, (shape.base_km + 0.2f * shape.thickness_km) / max_(light_direction.y, 0.1f)));
    vfloat2 base_sdf_km = compute_cloud_base_sdf(shape, R3(p.x, shape.base_km + 0.2f * shape.thickness_km, p.z),
                                                 sample_weather_at_position(shape, p, weather_map));
    vfloat footprint_km = 3.0f * footprint_rad * distance_km * distance_km / max_(cloud_ray.origin.y, 1e-4f);
    vfloat shadow = sat_(0.5f - base_sdf_km.x / (0.3f * shape.edge_scale_km + footprint_km));
    shadow = mix_(shadow, 1.0f - uniforms.lit_air_fraction,
                  sat_(footprint_km * (0.3f / shape.edge_scale_km) + uniforms.shadow_blend));
    return max_(shadow * (1.0f - exp_(-0.3f * shape.extinction_per_km * shape.thickness_km)), uniforms.overcast);
}

/* Returns the shadowed ground, to composite over the sunlit ground that the atmosphere layer drew. */
FN vfloat4 shade_shadowed_ground(CloudsUniforms uniforms, Ray ray, CloudRay cloud_ray, vfloat3 clear_source,
                                 Texture weather_map, Texture scattering_lut) {
    float horizon_km = -uniforms.sky.horizon_sine * uniforms.effective_radius_km;
    vfloat distance_km = clamp_(intersect_cloud_height(cloud_ray, 0.0f).x, 0.0f, horizon_km);
    CloudLights lights = compute_cloud_lights(uniforms, ray.direction, broadcast(0.0f),
                                              broadcast(0.4f * uniforms.shape.base_km), scattering_lut);
    vfloat3 source_radiance = compute_in_scattering(uniforms, lights, ray.direction, distance_km, clear_source);
    vfloat3 overcast_radiance = compute_overcast_radiance(uniforms.shape, lights);
    vfloat3 incident_radiance = mix3(scale3(lights.ambient.above, 1.3f), overcast_radiance, uniforms.overcast);
    vfloat3 ground_color =
        mul3(incident_radiance, convert_spectrum_to_rgb(broadcast4(uniforms.sky.atmosphere.medium.ground_albedo)));
    return composite_cloud_over(
        R4(0.0f, 0.0f, 0.0f, 1.0f),
        apply_aerial_perspective(uniforms, cloud_ray, distance_km, ground_color,
                                 mix3(source_radiance, overcast_radiance, uniforms.overcast)),
        compute_ground_shadow(uniforms, cloud_ray, distance_km, ray.footprint_rad, weather_map));
}

FN vfloat3 apply_cloud_light_weights(CloudLights lights, vfloat3 weights) {
    return add3(scale3(lights.direct, weights.x),
                add3(scale3(lights.ambient.above, weights.y), scale3(lights.ambient.below, weights.z)));
}

/* Single-scattering phase function: two Henyey-Greenstein lobes. */
#define CLOUD_FORWARD_WEIGHT 0.35f
#define CLOUD_FORWARD_ASYMMETRY 0.86f
#define CLOUD_BACKWARD_WEIGHT 0.4f
#define CLOUD_BACKWARD_ASYMMETRY (-0.1f)
/* Low-order phase function: a constant plus one lobe. */
#define CLOUD_LOW_ORDER_ISOTROPIC_PHASE 0.075f
#define CLOUD_LOW_ORDER_WEIGHT 0.35f
#define CLOUD_LOW_ORDER_ASYMMETRY 0.55f

/* The low-resolution pass: radiance in xyz and transmittance in w. */
FN vfloat4 compute_clouds_low_res(CloudsUniforms uniforms, Ray ray, Texture weather_map, Texture detail_noise,
                                  Texture scattering_lut, Texture view_lut) {
    CloudRay cloud_ray = make_cloud_ray(uniforms, ray.direction);
    bool is_below = uniforms.sky.atmosphere.altitude_km < uniforms.shape.base_km;
    /* Blend from sky to ground over a few pixels below the horizon: the low-resolution pass cannot resolve an edge. */
    vfloat sky_weight =
        sat_(1.5f + (ray.direction.y - uniforms.sky.horizon_sine) / (4.0f * min_(ray.footprint_rad, 0.002f)));
    vfloat cos_angle = dot3(ray.direction, uniforms.light.apparent_direction);
    vfloat2 phase = R2(CLOUD_FORWARD_WEIGHT * evaluate_henyey_greenstein(cos_angle, CLOUD_FORWARD_ASYMMETRY) +
                           CLOUD_BACKWARD_WEIGHT * evaluate_henyey_greenstein(cos_angle, CLOUD_BACKWARD_ASYMMETRY),
                       CLOUD_LOW_ORDER_ISOTROPIC_PHASE +
                           CLOUD_LOW_ORDER_WEIGHT * evaluate_henyey_greenstein(cos_angle, CLOUD_LOW_ORDER_ASYMMETRY));
    vfloat2 interval_km = intersect_cloud_shell(uniforms.shape, cloud_ray, sky_weight <= 0.0f);
    vfloat forward_weight = 1.0f / (1.0f + uniforms.forward_falloff_per_km * max_(interval_km.x - 6.0f, 0.0f));
    phase = R2(phase.x * forward_weight, mix_(min_(phase.y, 0.1f), phase.y, forward_weight));
    /* Individual clouds near the horizon are smaller than a pixel, so they fade into the haze. */
    vfloat cloud_weight =
        is_below ? sky_weight *
                       (1.0f - uniforms.horizon_fade * smoothstep_(0.42f * uniforms.horizon_distance_km,
                                                                   0.8f * uniforms.horizon_distance_km, interval_km.x))
                 : broadcast(1.0f);
    interval_km.y = vselect(cloud_weight > 0.0f, interval_km.y, 0.0f);
    MarchResult result =
        march_clouds(uniforms, cloud_ray, interval_km, ray.footprint_rad, phase, weather_map, detail_noise);
    vfloat opacity = sat_((1.0f - result.transmittance) * (1.0f / (1.0f - CLOUD_MIN_TRANSMITTANCE))) * cloud_weight;

    vfloat4 composite = R4(0.0f, 0.0f, 0.0f, 1.0f);
    vfloat3 source_radiance = compute_clear_source_radiance(uniforms, ray.direction, view_lut);
    vmask is_cirrus_visible = and_(opacity < 1.0f, sky_weight >= 1.0f);
    if (uniforms.cirrus.amount > 0.0f && any_(is_cirrus_visible))
        composite = vselect4(is_cirrus_visible, shade_cirrus(uniforms, ray, cloud_ray, source_radiance, scattering_lut),
                             composite);
    if (any_(sky_weight < 1.0f))
        composite = vselect4(
            sky_weight < 1.0f,
            shade_shadowed_ground(uniforms, ray, cloud_ray, source_radiance, weather_map, scattering_lut), composite);
    if (!any_(opacity > 0.0f)) return composite;

    vfloat inverse_opacity = 1.0f / max_(1.0f - result.transmittance, 1e-9f);
    vfloat distance_km = result.distance_km * inverse_opacity;
    vfloat height_km = max_(result.height_km * inverse_opacity, 0.0f);
    CloudLights midpoint_lights =
        compute_cloud_lights(uniforms, ray.direction, 0.5f * distance_km,
                             0.4f * (height_km + uniforms.sky.atmosphere.altitude_km), scattering_lut);
    source_radiance = compute_in_scattering(uniforms, midpoint_lights, ray.direction, distance_km, source_radiance);
    vfloat3 radiance =
        apply_cloud_light_weights(compute_cloud_lights(uniforms, ray.direction, distance_km, height_km, scattering_lut),
                                  scale3(result.light_weights, inverse_opacity));
    if (is_below)
        source_radiance =
            mix3(source_radiance, compute_overcast_radiance(uniforms.shape, midpoint_lights), uniforms.overcast);
    return composite_cloud_over(
        composite, apply_aerial_perspective(uniforms, cloud_ray, distance_km, radiance, source_radiance), opacity);
}

FN LayerSample shade_clouds(CloudsUniforms uniforms, Ray ray, vfloat4 low_res) {
    return make_layer_sample(xyz(low_res), splat3(low_res.w));
}
