/* Shades the sky, and the ground below the horizon. */
#include "march.h"

FN vfloat4 shade_atmosphere_low_res(AtmosphereUniforms uniforms, Ray ray, Texture view_lut) {
    return sample_sky_view(uniforms.sky, ray.direction, ray.direction.y < uniforms.sky.horizon_sine, view_lut);
}

/* Returns 1 within `inner_rad` of `light`, falling to 0 at twice that angle. */
FN vfloat compute_aureole_weight(CelestialLight light, vfloat3 direction, float inner_rad) {
    if (!is_light_active(light)) return broadcast(0.0f);
    return sat_((dot3(direction, light.apparent_direction) - (1.0f - 2.0f * inner_rad * inner_rad)) *
                (1.0f / (1.5f * inner_rad * inner_rad)));
}

/* The low-resolution pass undersamples the horizon and the aureoles. Returns the weight of per-pixel shading. */
FN vfloat compute_full_res_weight(AtmosphereUniforms uniforms, vfloat3 direction) {
    vfloat samples_above_horizon = (direction.y - uniforms.sky.horizon_sine) * (1.0f / uniforms.spacing);
    vfloat horizon = sat_(min_(samples_above_horizon + 2.5f,
                               (uniforms.transmittance.fit_start_sine - direction.y) * (1.0f / uniforms.spacing)));
    vfloat aureoles = max_(compute_aureole_weight(uniforms.sky.sun, direction, 3.0f * uniforms.spacing),
                           compute_aureole_weight(uniforms.sky.moon, direction, 3.0f * uniforms.spacing));
    return max_(horizon, aureoles);
}

FN LayerSample shade_atmosphere(AtmosphereUniforms uniforms, Ray ray, vfloat4 low_res, Texture view_lut) {
    vfloat sky_coverage = sat_((ray.direction.y - uniforms.sky.horizon_sine) / max_(ray.footprint_rad, 1e-7f) + 0.5f);
    vmask on_edge = and_(sky_coverage > 0.0f, sky_coverage < 1.0f);
    vfloat full_res_weight = vselect(on_edge, 1.0f, compute_full_res_weight(uniforms, ray.direction));
    vfloat4 radiance = low_res;
    if (any_(full_res_weight > 0.0f)) {
        vfloat4 full_res = sample_sky_view(uniforms.sky, ray.direction, sky_coverage <= 0.0f, view_lut);
        if (any_(on_edge)) {
            vfloat4 ground = sample_sky_view(uniforms.sky, ray.direction, on_edge, view_lut);
            full_res = vselect4(on_edge, mix4(ground, full_res, sky_coverage), full_res);
        }
        radiance = mix4(low_res, full_res, full_res_weight);
    }
    vmask is_sky = sky_coverage > 0.0f;
    vfloat3 transmittance = compute_view_transmittance(uniforms.transmittance, ray.direction.y, radiance.w, is_sky);
    return make_layer_sample(xyz(radiance), vselect3(is_sky, scale3(transmittance, sky_coverage), splat3(0.0f)));
}
