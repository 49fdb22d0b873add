/* The ray march through the cloud shell. It accumulates a scalar weight per light source; lights.h applies their
   colours afterwards. */
#include "shape.h"

/* A ray in wind space. Planetary curvature makes its height a parabola in the distance. */
STRUCT(CloudRay) {
    vfloat3 origin;
    vfloat3 direction;
    vfloat curvature_per_km;
};

STRUCT(MarchResult) {
    vfloat transmittance;  /* of the whole ray */
    vfloat3 light_weights; /* radiance per unit of direct light, of sky ambient and of ground ambient */
    vfloat distance_km;    /* this and `height_km` are opacity-weighted sums */
    vfloat height_km;
};

/* Transmittance below which a cloud is opaque, so that it occludes the sun's disc completely. */
#define CLOUD_MIN_TRANSMITTANCE 0.004f

FN vfloat3 transform_to_wind_space(CloudsUniforms uniforms, vfloat3 direction) {
    return R3(direction.x * uniforms.downwind.x + direction.z * uniforms.downwind.y, direction.y,
              direction.z * uniforms.downwind.x - direction.x * uniforms.downwind.y);
}

FN CloudRay make_cloud_ray(CloudsUniforms uniforms, vfloat3 direction) {
    CloudRay ray;
    ray.origin = R3(0.0f, uniforms.sky.atmosphere.altitude_km, 0.0f);
    ray.direction = transform_to_wind_space(uniforms, direction);
    ray.curvature_per_km = max_(1.0f - direction.y * direction.y, 1e-6f) * (0.5f / uniforms.effective_radius_km);
    return ray;
}

FN vfloat3 get_cloud_ray_point(CloudRay ray, vfloat distance_km) {
    vfloat3 p = add3(ray.origin, scale3(ray.direction, distance_km));
    return R3(p.x, p.y + distance_km * distance_km * ray.curvature_per_km, p.z);
}

/* Returns the distances in km at which `ray` descends (x) and ascends (y) through `height_km`; x > y if it stays
   above. */
FN vfloat2 intersect_cloud_height(CloudRay ray, float height_km) {
    vfloat offset_km = ray.origin.y - height_km;
    vfloat slope = ray.direction.y;
    vfloat discriminant = slope * slope - 4.0f * ray.curvature_per_km * offset_km;
    /* This form of the quadratic formula avoids catastrophic cancellation. */
    vfloat q = -0.5f * (slope + vselect(slope < 0.0f, -1.0f, 1.0f) * sqrt_(max_(discriminant, 1e-20f)));
    vfloat first_root = q / ray.curvature_per_km;
    vfloat second_root = offset_km / q;
    return R2(vselect(discriminant > 0.0f, min_(first_root, second_root), 1e9f),
              vselect(discriminant > 0.0f, max_(first_root, second_root), -1e9f));
}

/* Returns the first interval of `ray` inside the cloud shell, in km. */
FN vfloat2 intersect_cloud_shell(CloudShape shape, CloudRay ray, vmask hits_ground) {
    float margin_km = CLOUD_MAX_DISPLACEMENT * shape.displacement_km;
    vfloat2 bottom_km = intersect_cloud_height(ray, shape.base_km - 0.6f * margin_km - shape.ramp_width_km);
    vfloat2 top_km = intersect_cloud_height(ray, shape.base_km + shape.thickness_km + margin_km + shape.ramp_width_km);
    vmask is_below = and_(bottom_km.x < 0.0f, bottom_km.y > 0.0f);
    vfloat end_km = vselect(bottom_km.x > 0.0f, min_(bottom_km.x, top_km.y), top_km.y);
    return R2(vselect(is_below, bottom_km.y, max_(top_km.x, 0.0f)), vselect(and_(is_below, hits_ground), 0.0f, end_km));
}

#define CLOUD_FIRST_SHADOW_STEP_UV 0.012f
#define CLOUD_SHADOW_STEP_RATIO 3.7f

/* Returns the optical depth from `p` towards the light, from four samples at geometrically increasing distances. */
FN vfloat compute_cloud_shadow_depth(CloudsUniforms uniforms, vfloat3 p, vfloat sdf_km, vfloat footprint_km,
                                     vmask active_mask, Texture weather_map, Texture detail_noise) {
    CloudShape shape = uniforms.shape;
    vfloat3 light_direction = transform_to_wind_space(uniforms, broadcast3(uniforms.light.direction));
    vfloat sin_elevation = light_direction.y + (p.x * light_direction.x + p.z * light_direction.z) *
                                                   (1.0f / uniforms.sky.atmosphere.medium.radius_km);
    light_direction = R3(light_direction.x, sin_elevation, light_direction.z);
    vfloat depth_km = broadcast(0.0f);
    vfloat previous_sdf_km = sdf_km;
    float previous_km = 0.0f;
    float sample_km = CLOUD_FIRST_SHADOW_STEP_UV / shape.detail_uv_per_km;
    for (int i = 0; i < 4; i++) {
        int octave_count = i == 0 ? uniforms.march.octave_count : 3 - i;
        vfloat sample_sdf_km = compute_cloud_sdf(shape, add3(p, scale3(light_direction, sample_km)), footprint_km,
                                                 octave_count, active_mask, weather_map, detail_noise);
        vfloat2 ramp = make_density_ramp(shape, footprint_km * (0.4f + 0.4f * to_float(i)) + 0.02f * previous_km);
        depth_km += (sample_km - previous_km) * compute_mean_cloud_density(evaluate_density_ramp(ramp, previous_sdf_km),
                                                                           evaluate_density_ramp(ramp, sample_sdf_km));
        previous_sdf_km = sample_sdf_km;
        previous_km = sample_km;
        sample_km = i == 2 ? uniforms.march.shadow_distance_km : CLOUD_SHADOW_STEP_RATIO * sample_km;
    }
    return depth_km * shape.extinction_per_km;
}

/* Diffuse transmittance of a slab: its value at zero optical depth, and 0.75 (1 - g). */
#define CLOUD_SLAB_TRANSMITTANCE 0.75f
#define CLOUD_SLAB_FALLOFF 0.11f
/* Weight of diffused direct light, its increase under overcast, and the optical depth that gives half the increase. */
#define CLOUD_DIFFUSION_WEIGHT 0.1f
#define CLOUD_OVERCAST_DIFFUSION_WEIGHT 0.17f
#define CLOUD_DIFFUSION_HALF_DEPTH 6.0f
/* Extinction of low-order scattering, relative to single scattering. */
#define CLOUD_LOW_ORDER_EXTINCTION 0.35f
/* Ambient visibility as a clamped linear function of concavity. */
#define CLOUD_MEAN_VISIBILITY 0.92f
#define CLOUD_OCCLUSION_SLOPE 0.55f
#define CLOUD_MIN_VISIBILITY 0.6f
#define CLOUD_MAX_VISIBILITY 1.15f

/* Returns the in-scattering at `p` per unit of direct light (x), sky ambient (y) and ground ambient (z). `phase` is the
   phase function for single (x) and low-order (y) scattering. Higher orders diffuse as through a thick slab:
   1 / (1 + 0.75 (1 - g) optical_depth), with g = 0.85. */
FN vfloat3 compute_cloud_light_weights(CloudsUniforms uniforms, vfloat3 p, vfloat sdf_km, vfloat footprint_km,
                                       vfloat2 phase, vmask active_mask, Texture weather_map, Texture detail_noise) {
    CloudShape shape = uniforms.shape;
    vfloat map_value = sample_weather_at_position(shape, p, weather_map);
    vfloat edge_distance_km = compute_cloud_edge_distance(shape, p, map_value);
    vfloat height_km = p.y - shape.base_km;
    vfloat top_km = shape.thickness_km * min_(sqrt_(max_(edge_distance_km, 0.0f) / shape.taper_km), 1.0f);
    /* Detail that protrudes from the base or a side adds optical depth between the point and the light. */
    vfloat2 base_sdf_km = compute_cloud_base_sdf(shape, p, map_value);
    vfloat base_offset =
        sat_(0.5f + base_sdf_km.y * (0.5f / (shape.base_detail_weight * shape.displacement_km + 1e-3f))) - 0.4f;
    vfloat density_scale =
        exp_(uniforms.density_variation *
             (map_value + 5.0f * base_offset * sat_(1.0f + 3.0f * base_sdf_km.y * shape.detail_uv_per_km)));
    vfloat depth_above = max_(top_km - height_km, 0.0f) * shape.extinction_per_km * density_scale;

    /* Ambient occlusion: a concavity receives less light from the sky and from nearby sunlit cloud. */
    vfloat concavity = (sdf_km - max_(base_sdf_km.x, base_sdf_km.y)) / (shape.displacement_km + 0.01f);
    vfloat ambient_visibility =
        clamp_(CLOUD_MEAN_VISIBILITY - CLOUD_OCCLUSION_SLOPE * concavity, CLOUD_MIN_VISIBILITY, CLOUD_MAX_VISIBILITY);

    vfloat direct = broadcast(0.0f);
    if (is_light_active(uniforms.light)) {
        vfloat optical_depth =
            compute_cloud_shadow_depth(uniforms, p, sdf_km, footprint_km, active_mask, weather_map, detail_noise);
        vfloat diffusion = (CLOUD_DIFFUSION_WEIGHT + CLOUD_OVERCAST_DIFFUSION_WEIGHT * uniforms.overcast *
                                                         optical_depth / (optical_depth + CLOUD_DIFFUSION_HALF_DEPTH)) /
                           (1.0f + uniforms.diffusion_falloff * optical_depth * density_scale);
        direct = phase.x * exp_(-optical_depth) +
                 (phase.y * exp_(-CLOUD_LOW_ORDER_EXTINCTION * optical_depth) + diffusion) * ambient_visibility;
    }
    /* An isolated cloud also receives sky light through its sides. */
    vfloat from_sides =
        (1.0f - uniforms.overcast) * 0.55f / (1.0f + max_(edge_distance_km, 0.0f) * (0.6f / shape.edge_scale_km));
    vfloat from_above = mix_(CLOUD_SLAB_TRANSMITTANCE / (1.0f + CLOUD_SLAB_FALLOFF * depth_above), 1.0f, from_sides);
    vfloat from_below = mix_(0.2f, 0.45f, exp_(-4.0f * max_(height_km, 0.0f))) * (1.0f - 0.9f * uniforms.overcast);
    return R3(direct, from_above * ambient_visibility, from_below);
}

/* Returns the position of a step's lighting sample, from 0 to 1. It is slightly before the mean scattering depth,
   because light falls off inward. */
FN vfloat compute_step_centroid(vfloat ramp_start, vfloat ramp_end, vfloat optical_depth) {
    vfloat span = vselect(abs_(ramp_end - ramp_start) < 1e-4f, 1e-4f, ramp_end - ramp_start);
    vfloat surface = sat_(-ramp_start / span);
    vfloat start = vselect(span > 0.0f, surface, 0.0f);
    vfloat end = vselect(span > 0.0f, 1.0f, surface);
    vfloat skew = (sat_(ramp_end) - sat_(ramp_start)) * 0.25f / max_(sat_(ramp_end) + sat_(ramp_start), 1e-4f);
    return mix_(start, end, rsqrt_(6.0f + optical_depth * (1.4f + 1.3f * optical_depth)) * (1.0f + 2.0f * skew));
}

/* A ray's progress, and the cloud segments that it has accumulated but not yet lit. */
STRUCT(MarchState) {
    vfloat distance_km;
    vfloat sdf_km;
    vfloat step_count;
    vfloat transmittance;
    vfloat3 open_segment;  /* opacity, then opacity-weighted sums of `distance_km` and `sdf_km` */
    vfloat3 ready_segment; /* the previous segment, complete and ready for lighting */
    vmask active_mask;
};

/* Step length over the SDF outside a cloud, and the limit on the SDF-based step inside. */
#define CLOUD_MIN_STEP_FACTOR 0.45f
#define CLOUD_MAX_STEP_FACTOR 0.8f
#define CLOUD_MAX_STEP_OPTICAL_DEPTH 0.7f

/* Returns the step length in km. Far from a surface it is proportional to the SDF. It grows as the step count
   approaches `max_step_count`, so that every ray reaches `end_km`. */
FN vfloat compute_cloud_step_length(CloudsUniforms uniforms, MarchState state, vfloat end_km, vfloat footprint_rad) {
    MarchSettings march = uniforms.march;
    /* Steps lengthen as transmittance falls, but by a bounded amount: more would amplify rounding errors. */
    vfloat min_step_km = march.min_step_km * (2.5f - 1.5f * state.transmittance) +
                         (1.6f + 0.015f * state.distance_km) * footprint_rad * state.distance_km;
    vfloat step_factor =
        min_(CLOUD_MIN_STEP_FACTOR + 12.0f * footprint_rad * state.distance_km * uniforms.shape.detail_uv_per_km,
             CLOUD_MAX_STEP_FACTOR);
    vfloat step_km = vselect(state.sdf_km > 0.0f, step_factor * state.sdf_km,
                             min_(-state.sdf_km, CLOUD_MAX_STEP_OPTICAL_DEPTH / uniforms.shape.extinction_per_km));
    step_km =
        max_(step_km, min_step_km) * min_(march.step_scale, 1.0f) + min_step_km * max_(march.step_scale - 1.0f, 0.0f);
    vfloat budget_used = state.step_count * (1.0f / march.max_step_count);
    budget_used *= budget_used * budget_used * budget_used;
    return vselect(state.step_count < 0.0f, 0.0f, step_km + (end_km - state.distance_km) * budget_used * budget_used);
}

FN MarchState advance_cloud_march(CloudsUniforms uniforms, CloudRay ray, MarchState state, vfloat end_km,
                                  vfloat footprint_rad, vmask active_mask, Texture weather_map, Texture detail_noise) {
    vfloat distance_km =
        vselect(active_mask,
                min_(state.distance_km + compute_cloud_step_length(uniforms, state, end_km, footprint_rad), end_km),
                state.distance_km);
    vfloat footprint_km = 2.0f * footprint_rad * distance_km;
    vfloat sdf_km = compute_cloud_sdf(uniforms.shape, get_cloud_ray_point(ray, distance_km), footprint_km,
                                      uniforms.march.octave_count, active_mask, weather_map, detail_noise);
    vfloat2 ramp = make_density_ramp(uniforms.shape, footprint_km);
    vfloat ramp_start = evaluate_density_ramp(ramp, state.sdf_km);
    vfloat ramp_end = evaluate_density_ramp(ramp, sdf_km);
    vmask is_inside = and_(active_mask, max_(ramp_start, ramp_end) > 0.0f);
    if (any_(is_inside)) {
        vfloat optical_depth = compute_mean_cloud_density(ramp_start, ramp_end) * (distance_km - state.distance_km) *
                               uniforms.shape.extinction_per_km;
        vfloat centroid_t = compute_step_centroid(ramp_start, ramp_end, optical_depth);
        vfloat opacity = vselect(is_inside, state.transmittance * sat_(1.0f - exp_(-optical_depth)), 0.0f);
        vfloat3 segment_sample =
            R3(1.0f, mix_(state.distance_km, distance_km, centroid_t), mix_(state.sdf_km, sdf_km, centroid_t));
        state.open_segment =
            vselect3(is_inside, add3(state.open_segment, scale3(segment_sample, opacity)), state.open_segment);
        state.transmittance -= opacity;
    }
    state.sdf_km = vselect(active_mask, sdf_km, state.sdf_km);
    state.distance_km = distance_km;
    state.step_count += vselect(active_mask, 1.0f, 0.0f);
    state.active_mask = and_(and_(state.active_mask, state.transmittance > CLOUD_MIN_TRANSMITTANCE),
                             and_(distance_km < end_km, state.step_count <= uniforms.march.max_step_count));
    return state;
}

/* Marches until every active lane has a segment in `state.ready_segment` or has terminated. A lane that has one starts
   on its next, which keeps lane utilization high. */
FN MarchState march_to_next_segment(CloudsUniforms uniforms, CloudRay ray, MarchState state, vfloat end_km,
                                    vfloat footprint_rad, Texture weather_map, Texture detail_noise) {
    state.ready_segment = splat3(0.0f);
    while (true) {
        vmask can_extend = and_(state.open_segment.x < uniforms.march.segment_opacity,
                                state.sdf_km < 2.0f * uniforms.shape.ramp_width_km);
        vmask is_complete = and_(state.open_segment.x > 0.0f, not_(and_(state.active_mask, can_extend)));
        vmask is_blocked = and_(is_complete, state.ready_segment.x > 0.0f);
        vmask becomes_ready = and_(is_complete, not_(is_blocked));
        state.ready_segment = vselect3(becomes_ready, state.open_segment, state.ready_segment);
        state.open_segment = vselect3(becomes_ready, splat3(0.0f), state.open_segment);
        if (!any_(and_(state.active_mask, state.ready_segment.x <= 0.0f))) break;
        state = advance_cloud_march(uniforms, ray, state, end_km, footprint_rad,
                                    and_(state.active_mask, not_(is_blocked)), weather_map, detail_noise);
    }
    return state;
}

FN MarchResult march_clouds(CloudsUniforms uniforms, CloudRay ray, vfloat2 interval_km, vfloat footprint_rad,
                            vfloat2 phase, Texture weather_map, Texture detail_noise) {
    MarchResult result;
    result.light_weights = splat3(0.0f);
    result.distance_km = broadcast(0.0f);
    result.height_km = broadcast(0.0f);
    MarchState state;
    state.distance_km = min_(interval_km.x, 2000.0f);
    state.sdf_km = broadcast(1.0f);
    state.step_count = broadcast(-1.0f); /* the first step has zero length */
    state.transmittance = broadcast(1.0f);
    state.open_segment = splat3(0.0f);
    state.ready_segment = splat3(0.0f);
    state.active_mask = interval_km.x < interval_km.y;
    /* Lighting costs as much as several steps, so all lanes evaluate it together. */
    while (any_(or_(state.active_mask, state.open_segment.x > 0.0f))) {
        state = march_to_next_segment(uniforms, ray, state, interval_km.y, footprint_rad, weather_map, detail_noise);
        vmask has_segment = state.ready_segment.x > 0.0f;
        if (!any_(has_segment)) break;
        vfloat3 mean = scale3(state.ready_segment, 1.0f / max_(state.ready_segment.x, 1e-20f));
        vfloat3 p = get_cloud_ray_point(ray, mean.y);
        vfloat3 weights = compute_cloud_light_weights(uniforms, p, mean.z, 2.0f * footprint_rad * mean.y, phase,
                                                      has_segment, weather_map, detail_noise);
        result.light_weights = vselect3(has_segment, add3(result.light_weights, scale3(weights, state.ready_segment.x)),
                                        result.light_weights);
        result.distance_km += state.ready_segment.y;
        result.height_km += state.ready_segment.x * p.y;
    }
    result.transmittance = state.transmittance;
    return result;
}
