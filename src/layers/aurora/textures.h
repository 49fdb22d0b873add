/* The passes that integrate the ground pattern once per frame. Each row extends slightly past 360 degrees, so that
   interpolation between columns never wraps. */
#include "march.h"

FN vfloat2 make_aurora_heading(vfloat turns) { return R2(-sin_(TWO_PI * turns), -cos_(TWO_PI * turns)); }

FN vfloat get_aurora_row_km(AuroraShells shells, vfloat row) {
    return exp2_(shells.log2_first_km + shells.log2_row_factor * row);
}

#define AURORA_MIN_COLUMN_COUNT 48.0f
#define AURORA_COLUMNS_PER_KM 20.0f

/* Returns the columns per 360 degrees in the block that starts at `block_km`. Near blocks need fewer. */
FN vfloat get_aurora_column_count(AuroraPattern pattern, vfloat block_km) {
    return min_(AURORA_MIN_COLUMN_COUNT + AURORA_COLUMNS_PER_KM * block_km, pattern.max_column_count);
}

FN vfloat get_aurora_row_column_count(AuroraPattern pattern, vfloat v) {
    vfloat block = floor_(v * to_float(AURORA_ROWS / AURORA_BLOCK_ROWS));
    return get_aurora_column_count(pattern, get_aurora_row_km(pattern.shells, block * to_float(AURORA_BLOCK_ROWS)));
}

FN vfloat aurora_ground_used(AuroraPattern pattern, vfloat v) {
    return floor_(get_aurora_row_column_count(pattern, v)) + 3.0f;
}

/* Each texel holds the moments of one row's ground segment at one azimuth. */
FN vfloat4 aurora_ground(AuroraPattern pattern, vfloat2 uv) {
    vfloat column = floor_(uv.x * to_float(AURORA_COLUMNS));
    vmask is_used = column < aurora_ground_used(pattern, uv.y);
    if (!any_(is_used)) return splat4(0.0f);
    vfloat2 heading = make_aurora_heading(column / get_aurora_row_column_count(pattern, uv.y));
    vfloat near_km = get_aurora_row_km(pattern.shells, floor_(uv.y * to_float(AURORA_ROWS)));
    vfloat far_km = near_km * pattern.shells.row_factor;
    if (!any_(intersects_aurora_bounds(pattern, heading, near_km, far_km))) return splat4(0.0f);
    vfloat2 start = compute_aurora_position(pattern, heading, near_km);
    vfloat2 end = compute_aurora_position(pattern, heading, far_km);
    return vselect4(is_used, integrate_aurora_curtains(pattern, start, end, near_km, far_km), splat4(0.0f));
}

/* Returns the auroral rays' mean density in a block of rows (x), and its first moment (y). */
FN vfloat2 integrate_aurora_block(AuroraShells shells, vfloat column, vfloat first_row, Texture ground) {
    float size = (shells.row_factor - 1.0f) / (shells.block_factor - 1.0f);
    float start = -0.5f;
    vfloat2 sum = R2(0.0f, 0.0f);
    for (int row = 0; row < AURORA_BLOCK_ROWS; row++) {
        vfloat4 moments = fetch_(ground, column, first_row + to_float(row));
        sum.x += moments.w * size;
        sum.y += moments.w * size * (start + size * (0.5f + compute_aurora_centroid(moments.x, moments.y)));
        start += size;
        size *= shells.row_factor;
    }
    return sum;
}

FN vfloat aurora_blocks_used(AuroraPattern pattern, vfloat v) { return aurora_ground_used(pattern, v) - 1.0f; }

/* A texel holds the blocks of its column and of the next, so that one fetch suffices to interpolate them. */
FN vfloat4 aurora_blocks(AuroraPattern pattern, vfloat2 uv, Texture ground) {
    vfloat column = floor_(uv.x * to_float(AURORA_COLUMNS));
    vfloat first_row = floor_(uv.y * to_float(AURORA_ROWS / AURORA_BLOCK_ROWS)) * to_float(AURORA_BLOCK_ROWS);
    if (!any_(column < aurora_blocks_used(pattern, uv.y))) return splat4(0.0f);
    vfloat2 current = integrate_aurora_block(pattern.shells, column, first_row, ground);
    vfloat2 next = integrate_aurora_block(pattern.shells, column + 1.0f, first_row, ground);
    return R4(current.x, current.y, next.x, next.y);
}

#define AURORA_DIFFUSE_STEP_COUNT 16

/* LUT of the diffuse emission by azimuth and elevation. Rows are denser near the horizon, where the emission is
   concentrated. */
FN vfloat4 aurora_diffuse_lut(AuroraPattern pattern, vfloat2 uv) {
    vfloat v = (uv.y * to_float(AURORA_DIFFUSE_ROWS) - 0.5f) * (1.0f / to_float(AURORA_DIFFUSE_ROWS - 1));
    vfloat slope = v * (0.3f + 0.7f * v);
    vfloat scale = rsqrt_(slope * slope + (1.0f - slope) * (1.0f - slope));
    AuroraRay ray;
    ray.heading = make_aurora_heading(floor_(uv.x * to_float(AURORA_DIFFUSE_COLUMNS)) *
                                      (1.0f / to_float(AURORA_DIFFUSE_COLUMNS - 1)));
    ray.sin_elevation = slope * scale;
    ray.cos_elevation = max_((1.0f - slope) * scale, 1e-6f);
    vfloat2 emission = march_aurora_diffuse(pattern, ray, AURORA_DIFFUSE_STEP_COUNT);
    return R4(emission.x, emission.y, 0.0f, 0.0f);
}
