/* The clouds' approximate signed distance field (SDF), in km, negative inside. The march takes its step length from it
   and locates the surface between two samples, so it needs no jitter and shows no slicing artefacts. */
#include "textures.h"

/* Maximum outward displacement by the detail noise, as a multiple of `displacement_km`. */
#define CLOUD_MAX_DISPLACEMENT 0.6f

/* Returns the horizontal distance in km from `p` to the cloud's side at base height, positive inside. */
FN vfloat compute_cloud_edge_distance(CloudShape shape, vfloat3 p, vfloat map_value) {
    return shape.edge_scale_km * (map_value - shape.threshold - clamp_(p.x * shape.front_per_km, -3.0f, 4.0f));
}

FN vfloat sample_weather_at_position(CloudShape shape, vfloat3 p, Texture weather_map) {
    return sample_weather_map(weather_map, p.x * shape.map_uv_per_km + 0.5f, p.z * shape.map_uv_per_km + 0.5f);
}

FN vfloat sample_advected_detail(CloudShape shape, vfloat3 uvw, float primary_offset, float secondary_offset,
                                 Texture detail_noise) {
    vfloat value = broadcast(0.0f);
    for (int copy_index = 0; copy_index < (shape.weights.y > 0.0f ? 2 : 1); copy_index++) {
        vfloat3 advected_uvw = R3(uvw.x - (copy_index == 0 ? primary_offset : secondary_offset), uvw.y, uvw.z);
        value +=
            (copy_index == 0 ? shape.weights.x : shape.weights.y) * sample_cloud_detail(detail_noise, advected_uvw);
    }
    return value;
}

/* Returns the SDF without detail noise: to the sides and top in x, and to the base in y. */
FN vfloat2 compute_cloud_base_sdf(CloudShape shape, vfloat3 p, vfloat map_value) {
    vfloat height_km = p.y - shape.base_km;
    vfloat height_fraction = max_(height_km * (1.0f / shape.thickness_km), 0.0f);
    vfloat side_km = shape.taper_km * height_fraction * (0.1f + 0.9f * height_fraction) -
                     compute_cloud_edge_distance(shape, p, map_value);
    return R2(max_(side_km, height_km - shape.thickness_km), -height_km);
}

/* Returns the coefficients of the density ramp, x - sdf_km * y, which runs from 0 to 1 across a surface; density is its
   square. The ramp widens inward with `footprint_km`, which antialiases distant silhouettes. */
FN vfloat2 make_density_ramp(CloudShape shape, vfloat footprint_km) {
    vfloat filter_km = min_(footprint_km, 0.02f * shape.thickness_km + 0.1f * shape.displacement_km);
    vfloat slope_per_km = 1.0f / (shape.ramp_width_km + 7.0f * filter_km);
    return R2((0.6667f * shape.ramp_width_km + 3.5f * filter_km) * slope_per_km, slope_per_km);
}

FN vfloat evaluate_density_ramp(vfloat2 ramp, vfloat sdf_km) { return ramp.x - sdf_km * ramp.y; }

#define CLOUD_DETAIL_SHEAR_X 0.23f
#define CLOUD_DETAIL_SHEAR_Z 0.37f
/* Amplitude ratios: of the second octave to the first, and of each later octave to the previous one. */
#define CLOUD_FIRST_OCTAVE_GAIN 0.4f
#define CLOUD_OCTAVE_GAIN 0.28f
/* At full erosion: the extra amplitude of the finer octaves, and the reduction of the interior distance. */
#define CLOUD_EROSION_DETAIL_GAIN 0.4f
#define CLOUD_EROSION_THINNING 0.68f

/* Returns the SDF at `p`. Octaves finer than `footprint_km` fade out. The result is unspecified in lanes outside
   `active_mask`. */
FN vfloat compute_cloud_sdf(CloudShape shape, vfloat3 p, vfloat footprint_km, int octave_count, vmask active_mask,
                            Texture weather_map, Texture detail_noise) {
    vfloat map_value = sample_weather_at_position(shape, p, weather_map);
    vfloat2 base_sdf_km = compute_cloud_base_sdf(shape, p, map_value);
    vfloat upper_km = base_sdf_km.x;
    vfloat lower_km = base_sdf_km.y;
    /* Erosion applies to the evaporating lower part of a cloud, not to its growing top. */
    vfloat erosion = shape.erosion * sat_(1.0f + lower_km * (5.0f * shape.detail_uv_per_km));

    vfloat3 uvw = scale3(p, shape.detail_uv_per_km);
    /* Shear the lookup, so that a horizontal layer intersects each period of the noise at a different height. */
    uvw = R3(uvw.x, uvw.y + CLOUD_DETAIL_SHEAR_X * uvw.x + CLOUD_DETAIL_SHEAR_Z * uvw.z - shape.evolution_offset.x,
             uvw.z + shape.evolution_offset.y + 0.04f * map_value);
    vfloat footprint_uv = footprint_km * shape.detail_uv_per_km;
    float amplitude_km = shape.displacement_km;
    for (int octave = 0; octave < octave_count; octave++) {
        /* An octave contributes only near the surface that the coarser octaves define. */
        vfloat surface_km = abs_(max_(upper_km, lower_km)) - 0.6f * shape.ramp_width_km;
        vfloat weight = sat_(2.4f - surface_km * (1.5f / (amplitude_km + 1e-6f))) * sat_(1.5f - 12.0f * footprint_uv);
        if (!any_(and_(active_mask, weight > 0.0f))) break;
        float primary_offset = octave == 0   ? shape.primary_offsets.x
                               : octave == 1 ? shape.primary_offsets.y
                                             : shape.primary_offsets.z;
        float secondary_offset = octave == 0   ? shape.secondary_offsets.x
                                 : octave == 1 ? shape.secondary_offsets.y
                                               : shape.secondary_offsets.z;
        vfloat displacement_km =
            amplitude_km * weight * sample_advected_detail(shape, uvw, primary_offset, secondary_offset, detail_noise);
        upper_km += octave == 0 ? displacement_km : displacement_km * (1.0f + CLOUD_EROSION_DETAIL_GAIN * erosion);
        lower_km += displacement_km * (octave == 0 ? shape.base_detail_weight : 0.5f + 0.5f * shape.base_detail_weight);
        uvw = R3(CLOUD_LACUNARITY * uvw.x, CLOUD_LACUNARITY * (0.8f * uvw.y - 0.6f * uvw.z),
                 CLOUD_LACUNARITY * (0.6f * uvw.y + 0.8f * uvw.z));
        footprint_uv *= CLOUD_LACUNARITY;
        amplitude_km *= octave == 0 ? CLOUD_FIRST_OCTAVE_GAIN : CLOUD_OCTAVE_GAIN;
    }
    vfloat interior_km = min_(upper_km - 0.6667f * shape.ramp_width_km, 0.0f);
    return max_(upper_km - CLOUD_EROSION_THINNING * erosion * interior_km, lower_km);
}

/* Returns the mean density over a step along which the density ramp is linear from `ramp_start` to `ramp_end`. */
FN vfloat compute_mean_cloud_density(vfloat ramp_start, vfloat ramp_end) {
    vfloat low = min_(ramp_start, ramp_end);
    vfloat high = max_(ramp_start, ramp_end) + 1e-3f;
    vfloat start = sat_(low);
    vfloat end = sat_(high);
    return ((end - start) * (end * end + end * start + start * start) * (1.0f / 3.0f) +
            max_(high - max_(low, 1.0f), 0.0f)) /
           (high - low);
}
