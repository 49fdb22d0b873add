/* The clouds' two tiling textures: the 2D weather map and the 3D detail noise. One pass generates each, and a second
   packs the four corners of a bilinear footprint into each texel, which saves three fetches in four. */
#define CLOUD_MAP_TEXELS 512.0f
#define CLOUD_DETAIL_TEXELS 64.0f

FN vfloat wrap_cloud_index(vfloat index, float period) {
    return index - period * floor_((index + 0.5f) * (1.0f / period));
}

/* Returns three independent values in [0, 1). */
FN vfloat3 hash_to_float3(vuint hash) {
    return scale3(R3(to_vfloat(hash & 1023u), to_vfloat((hash >> 10u) & 1023u), to_vfloat(hash >> 22u)),
                  1.0f / 1024.0f);
}

/* Tiling Worley noise (Worley, 1996): the squared distance to the nearest of `cell_count`^3 feature points. */
FN vfloat sample_worley_noise(vfloat3 uvw, float cell_count, uint seed) {
    vfloat3 p = scale3(uvw, cell_count);
    vfloat3 base_cell = R3(floor_(p.x), floor_(p.y), floor_(p.z));
    vfloat min_squared = broadcast(9.0f);
    for (int i = 0; i < 27; i++) {
        vfloat3 cell = add3(base_cell, F3(to_float(i % 3 - 1), to_float(i / 3 % 3 - 1), to_float(i / 9 - 1)));
        vfloat cell_index =
            wrap_cloud_index(cell.x, cell_count) +
            cell_count * (wrap_cloud_index(cell.y, cell_count) + cell_count * wrap_cloud_index(cell.z, cell_count));
        vfloat3 offset = sub3(add3(cell, hash_to_float3(hash_u32(to_vuint(cell_index) + seed))), p);
        min_squared = min_(min_squared, dot3(offset, offset));
    }
    return min_squared;
}

/* The volume's z slices are stacked vertically in a 2D texture. */
FN vfloat4 fetch_cloud_voxel(Texture volume, vfloat x, vfloat y, vfloat z) {
    return fetch_inside_(volume, x, y + CLOUD_DETAIL_TEXELS * z);
}

FN vfloat3 get_cloud_voxel_coord(vfloat2 uv) {
    vfloat row = floor_(uv.y * (CLOUD_DETAIL_TEXELS * CLOUD_DETAIL_TEXELS));
    return R3(floor_(uv.x * CLOUD_DETAIL_TEXELS), wrap_cloud_index(row, CLOUD_DETAIL_TEXELS),
              floor_(uv.y * CLOUD_DETAIL_TEXELS));
}

#define CLOUD_WORLEY_MEAN 0.448f

/* Two octaves of Worley noise with zero mean, negative near a feature point. */
FN vfloat4 cloud_worley_noise(uint seed, vfloat2 uv) {
    vfloat3 uvw = scale3(get_cloud_voxel_coord(uv), 1.0f / CLOUD_DETAIL_TEXELS);
    vfloat value = sample_worley_noise(uvw, 6.0f, seed) + 0.5f * sample_worley_noise(uvw, 13.0f, derive_seed(seed));
    return R4(value - CLOUD_WORLEY_MEAN, 0.0f, 0.0f, 1.0f);
}

/* Packs four neighbours in y and z, so that the two texels that a trilinear sample needs are adjacent in memory. */
FN vfloat4 cloud_detail_noise(uint seed, vfloat2 uv, Texture worley_noise) {
    vfloat3 voxel = get_cloud_voxel_coord(uv);
    vfloat next_y = wrap_cloud_index(voxel.y + 1.0f, CLOUD_DETAIL_TEXELS);
    vfloat next_z = wrap_cloud_index(voxel.z + 1.0f, CLOUD_DETAIL_TEXELS);
    return R4(fetch_cloud_voxel(worley_noise, voxel.x, voxel.y, voxel.z).x,
              fetch_cloud_voxel(worley_noise, voxel.x, next_y, voxel.z).x,
              fetch_cloud_voxel(worley_noise, voxel.x, voxel.y, next_z).x,
              fetch_cloud_voxel(worley_noise, voxel.x, next_y, next_z).x);
}

FN vfloat interpolate_packed_corners(vfloat4 corners, vfloat u, vfloat v) {
    return mix_(mix_(corners.x, corners.y, u), mix_(corners.z, corners.w, u), v);
}

FN vfloat sample_cloud_detail(Texture detail_noise, vfloat3 uvw) {
    vfloat3 p = scale3(R3(fract_(uvw.x), fract_(uvw.y), fract_(uvw.z)), CLOUD_DETAIL_TEXELS - 1e-4f);
    vfloat3 cell = R3(floor_(p.x), floor_(p.y), floor_(p.z));
    vfloat4 left = fetch_cloud_voxel(detail_noise, cell.x, cell.y, cell.z);
    vfloat4 right = fetch_cloud_voxel(detail_noise, vselect(cell.x < CLOUD_DETAIL_TEXELS - 1.5f, cell.x + 1.0f, 0.0f),
                                      cell.y, cell.z);
    return interpolate_packed_corners(mix4(left, right, p.x - cell.x), p.y - cell.y, p.z - cell.z);
}

#define CLOUD_WEATHER_NORMALIZATION 1.784f

/* Sparse convolution noise with a standard deviation of 1. Each kernel's amplitude oscillates at its own phase and
   rate. */
FN vfloat sample_weather_octave(CloudWeather weather, vfloat u, vfloat v, float cell_count, uint seed) {
    vfloat x = u * cell_count;
    vfloat y = v * cell_count;
    vfloat sum = broadcast(0.0f);
    for (int i = 0; i < 9; i++) {
        vfloat column = floor_(x) + to_float(i % 3 - 1);
        vfloat row = floor_(y) + to_float(i / 3 - 1);
        vfloat3 random = hash_to_float3(hash_u32(
            to_vuint(wrap_cloud_index(column, cell_count) + cell_count * wrap_cloud_index(row, cell_count)) + seed));
        vfloat2 offset = R2(column + random.x - x, row + random.y - y);
        vfloat kernel_root = max_(1.0f - offset.x * offset.x - offset.y * offset.y, 0.0f);
        vfloat phase = TWO_PI * random.z + weather.evolution_phase.x * (0.5f + random.x) +
                       weather.evolution_phase.y * (0.5f + random.y);
        sum += kernel_root * kernel_root * sin_(phase);
    }
    return CLOUD_WEATHER_NORMALIZATION * sum;
}

FN vfloat4 cloud_weather_noise(CloudWeather weather, vfloat2 uv) {
    vfloat sum = broadcast(0.0f);
    for (int copy_index = 0; copy_index < 2; copy_index++) {
        float weight = copy_index == 0 ? weather.weights.x : weather.weights.y;
        if (weight <= 0.0f) continue;
        vfloat u = fract_(uv.x - (copy_index == 0 ? weather.offsets.x : weather.offsets.y));
        sum += weight * (0.36f * sample_weather_octave(weather, u, uv.y, 9.0f, weather.seed) +
                         0.8f * sample_weather_octave(weather, u, uv.y, 26.0f, weather.seed + 0x10000u) +
                         0.48f * sample_weather_octave(weather, u, uv.y, 67.0f, weather.seed + 0x20000u));
    }
    return R4(sum, 0.0f, 0.0f, 1.0f);
}

#define CLOUD_GOLDEN_ANGLE_RAD 2.39996323f

/* Coverage bias: the weather noise's mean over the sky of an observer at the map's centre. A few clouds fill most of
   the sky, so coverage would otherwise vary at random by a quarter. cloud_weather_map subtracts it near the observer.
 */
FN vfloat4 cloud_coverage_bias(CloudWeather weather, vfloat2 uv, Texture source) {
    vfloat sum = broadcast(0.0f);
    for (int i = 0; i < 128; i++) {
        float sin_elevation = 0.2f + 0.8f * (to_float(i) + 0.5f) / 128.0f;
        vfloat radius_uv = sqrt_(1.0f - sin_elevation * sin_elevation) * (weather.height_uv / sin_elevation);
        float azimuth_rad = CLOUD_GOLDEN_ANGLE_RAD * to_float(i);
        sum += sample_(source, 0.5f + radius_uv * cos_(azimuth_rad), 0.5f + radius_uv * sin_(azimuth_rad)).x;
    }
    return R4(sum * (1.0f / 128.0f), 0.0f, 0.0f, 1.0f);
}

FN vfloat4 cloud_weather_map(CloudWeather weather, vfloat2 uv, Texture source, Texture coverage_bias) {
    vfloat x = floor_(uv.x * CLOUD_MAP_TEXELS);
    vfloat y = floor_(uv.y * CLOUD_MAP_TEXELS);
    vfloat next_x = wrap_cloud_index(x + 1.0f, CLOUD_MAP_TEXELS);
    vfloat next_y = wrap_cloud_index(y + 1.0f, CLOUD_MAP_TEXELS);
    vfloat4 corners = R4(fetch_(source, x, y).x, fetch_(source, next_x, y).x, fetch_(source, x, next_y).x,
                         fetch_(source, next_x, next_y).x);
    vfloat radius_uv = sqrt_((uv.x - 0.5f) * (uv.x - 0.5f) + (uv.y - 0.5f) * (uv.y - 0.5f));
    vfloat bias_weight = smoothstep_(min_(0.1f + 7.0f * weather.height_uv, 0.5f), weather.height_uv, radius_uv);
    return sub4(corners, splat4(bias_weight * fetch_(coverage_bias, 0.0f, 0.0f).x));
}

FN vfloat sample_weather_map(Texture weather_map, vfloat u, vfloat v) {
    vfloat x = fract_(u) * (CLOUD_MAP_TEXELS - 1e-3f);
    vfloat y = fract_(v) * (CLOUD_MAP_TEXELS - 1e-3f);
    return interpolate_packed_corners(fetch_inside_(weather_map, floor_(x), floor_(y)), fract_(x), fract_(y));
}
