/* Emission is a ground pattern times a vertical profile, and all view rays of one azimuth cross the same ground. The
   pattern is therefore integrated once per frame into a texture indexed by azimuth and distance. A view ray reads
   blocks of rows for the smooth auroral rays, and single rows for the sharp lower border in non-empty blocks. */
#include "shading/color.h"
#include "textures.h"

FN vfloat2 sample_aurora_diffuse(Texture diffuse_lut, AuroraRay ray, vfloat turns) {
    vfloat v =
        (sqrt_(0.09f + 2.8f * ray.sin_elevation / (ray.sin_elevation + ray.cos_elevation)) - 0.3f) * (1.0f / 1.4f);
    vfloat4 emission = sample_(
        diffuse_lut, (turns * to_float(AURORA_DIFFUSE_COLUMNS - 1) + 0.5f) * (1.0f / to_float(AURORA_DIFFUSE_COLUMNS)),
        (v * to_float(AURORA_DIFFUSE_ROWS - 1) + 0.5f) * (1.0f / to_float(AURORA_DIFFUSE_ROWS)));
    return R2(emission.x, emission.y);
}

/* The point at which a ray enters a block of rows. */
STRUCT(AuroraBlock) {
    vfloat index;
    vfloat column;
    vfloat ground_km;
    vfloat2 entry; /* the ray's range and height fraction */
};

FN vfloat4 accumulate_aurora_border(AuroraUniforms aurora, AuroraRay ray, AuroraBlock block, vmask active_mask,
                                    Texture ground) {
    vfloat left = floor_(block.column);
    vfloat ground_km = block.ground_km;
    vfloat2 start = block.entry;
    vfloat4 emission = splat4(0.0f);
    for (int i = 0; i < AURORA_BLOCK_ROWS; i++) {
        ground_km *= aurora.pattern.shells.row_factor;
        vfloat2 end = invert_aurora_ground_km(aurora.pattern.shells, ray, ground_km);
        vmask in_border = and_(active_mask, and_(end.y > -AURORA_BORDER_BLUR, start.y < AURORA_BORDER_TOP));
        if (any_(in_border)) {
            vfloat row = block.index * to_float(AURORA_BLOCK_ROWS) + to_float(i);
            vfloat4 moments = mix4(fetch_(ground, left, row), fetch_(ground, left + 1.0f, row), block.column - left);
            emission = add4(emission, compute_aurora_border_emission(aurora, moments, start.y, end.y,
                                                                     vselect(in_border, end.x - start.x, 0.0f)));
        }
        start = end;
    }
    return emission;
}

FN vfloat4 accumulate_aurora_blocks(AuroraUniforms aurora, AuroraRay ray, vfloat turns, Texture ground,
                                    Texture blocks) {
    AuroraShells shells = aurora.pattern.shells;
    vfloat first_km = compute_aurora_ground_km(
        ray, compute_aurora_range_km(ray, shells.bottom_km - AURORA_BORDER_BLUR * shells.depth_km));
    AuroraBlock block;
    block.index =
        (log2_(first_km) - shells.log2_first_km) * (1.0f / (shells.log2_row_factor * to_float(AURORA_BLOCK_ROWS)));
    block.index = max_(floor_(block.index), 0.0f);
    block.ground_km = get_aurora_row_km(shells, block.index * to_float(AURORA_BLOCK_ROWS));
    block.entry = invert_aurora_ground_km(shells, ray, block.ground_km);
    vfloat4 emission = splat4(0.0f);
    while (any_(block.entry.y < AURORA_RAYS_TOP)) {
        block.column = turns * get_aurora_column_count(aurora.pattern, block.ground_km);
        vfloat4 pair = fetch_(blocks, floor_(block.column), block.index);
        vfloat density = mix_(pair.x, pair.z, fract_(block.column));
        vfloat far_km = min_(block.ground_km * shells.block_factor, AURORA_PLANET_RADIUS_KM);
        vfloat2 end = invert_aurora_ground_km(shells, ray, far_km);
        vmask is_lit = and_(density > 0.0f, block.entry.y < AURORA_RAYS_TOP);
        if (any_(is_lit)) {
            vfloat height_fraction =
                mix_(block.entry.y, end.y,
                     0.5f + compute_aurora_centroid(density, mix_(pair.y, pair.w, fract_(block.column))));
            emission =
                add4(emission, compute_aurora_ray_emission(
                                   aurora, vselect(is_lit, density * (end.x - block.entry.x), 0.0f), height_fraction));
            vmask has_border = and_(is_lit, block.entry.y < AURORA_BORDER_TOP);
            if (any_(has_border))
                emission = add4(emission, accumulate_aurora_border(aurora, ray, block, has_border, ground));
        }
        block.index += 1.0f;
        block.ground_km = far_km;
        block.entry = end;
    }
    return emission;
}

/* The black level is sqrt(toe / shoulder), so that zero maps to zero. */
#define AURORA_TONE_GAIN 1.15f
#define AURORA_TONE_TOE 0.01f
#define AURORA_TONE_SHOULDER 1.01f
#define AURORA_TONE_BLACK 0.0995f

/* A saturating tone curve: returns the display value that `emission` adds to a dark sky. */
FN vfloat apply_aurora_tone_curve(vfloat emission) {
    return AURORA_TONE_GAIN *
           (sqrt_((emission + AURORA_TONE_TOE) / (emission + AURORA_TONE_SHOULDER)) - AURORA_TONE_BLACK);
}

#define AURORA_DESATURATION 0.06f
#define AURORA_COMPRESSION 0.2f
#define AURORA_HIGHLIGHT_GAIN 0.012f

/* A physical scene has its own atmosphere and tone curve, so there `emission` is only slightly desaturated and
   encoded. */
FN vfloat3 convert_aurora_to_display(AuroraUniforms aurora, AuroraRay ray, vfloat3 emission) {
    if (aurora.is_physical == 1)
        return encode_srgb(scale3(add3(emission, splat3(AURORA_DESATURATION * emission.y)),
                                  1.0f / (1.0f + AURORA_COMPRESSION * emission.y)));
    emission = mul3(emission, exp3(scale3(aurora.haze_depth, 1.0f - 1.015f / (ray.sin_elevation + 0.015f))));
    vfloat highlight_excess = AURORA_HIGHLIGHT_GAIN * emission.y * emission.y;
    return R3(apply_aurora_tone_curve(emission.x + highlight_excess),
              apply_aurora_tone_curve(emission.y + highlight_excess),
              apply_aurora_tone_curve(emission.z + highlight_excess));
}

#define AURORA_ZENITH_STEP_COUNT 24

FN vfloat4 compute_aurora_low_res(AuroraUniforms aurora, Ray view_ray, Texture ground, Texture blocks,
                                  Texture diffuse_lut) {
    vmask in_sky = view_ray.direction.y > -0.01f;
    if (aurora.pattern.curtain_count == 0 || !any_(in_sky)) return splat4(0.0f);
    AuroraRay ray = make_aurora_ray(aurora.pattern.curtain_normal, view_ray.direction);
    vfloat4 weights = splat4(0.0f);
    vfloat2 diffuse = R2(0.0f, 0.0f);
    if (aurora.step_count > 0) {
        diffuse = march_aurora_diffuse(aurora.pattern, ray, aurora.step_count);
    } else {
        vfloat turns = compute_atan2(ray.heading.y, ray.heading.x) * (1.0f / TWO_PI) + 0.5f;
        diffuse = sample_aurora_diffuse(diffuse_lut, ray, turns);
        weights = accumulate_aurora_blocks(aurora, ray, turns, ground, blocks);
    }
    vmask is_marched = ray.cos_elevation < (aurora.step_count > 0 ? 2.0f : AURORA_ZENITH_CAP_RAD);
    if (any_(is_marched))
        weights = vselect4(
            is_marched, march_aurora(aurora, ray, aurora.step_count > 0 ? aurora.step_count : AURORA_ZENITH_STEP_COUNT),
            weights);
    vfloat3 emission = add3(evaluate_aurora_gradient(aurora.gradient, weights),
                            add3(scale3(aurora.glow, diffuse.x), scale3(aurora.top_glow, diffuse.y)));
    return with_w(
        vselect3(in_sky, convert_aurora_to_display(aurora, ray, scale3(emission, aurora.brightness)), splat3(0.0f)),
        0.0f);
}

/* The ground occludes everything below the horizon. */
FN LayerSample shade_aurora(AuroraUniforms aurora, Ray view_ray, vfloat4 low_res) {
    return make_layer_sample(scale3(xyz(low_res), sat_(view_ray.direction.y / view_ray.footprint_rad)), splat3(1.0f));
}
