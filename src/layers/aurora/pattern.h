/* The aurora's density on the ground plane: straight lines, domain-warped into curtains and modulated into rays and
   patches. A position's x is along the curtains and its y is across them. */

#include "noise.h"

#define AURORA_STRAND_COUNT 2
#define AURORA_HALO_HALF_WIDTH 2.2f /* in curtain thicknesses */

/* Inverts a wave that displaces the ground along a sheared axis. Its steep sides overhang, which forms a fold. */
FN vfloat2 unwarp_aurora_wave(AuroraNoise wave, vfloat2 position, float shear, vfloat weight, uint seed) {
    vfloat displacement_km = weight * sample_aurora_noise_1d(wave, position.x - shear * position.y, seed);
    return R2(position.x - shear * displacement_km, position.y - displacement_km);
}

/* Returns the position at `distance_km` along `heading`, with the waves common to all curtains inverted. The first
   curtain is at y = 0. */
FN vfloat2 compute_aurora_position(AuroraPattern pattern, vfloat2 heading, vfloat distance_km) {
    vfloat2 position = R2(heading.x * distance_km, heading.y * distance_km - pattern.distance_km);
    position = unwarp_aurora_wave(pattern.large_wave, position, -0.5f, broadcast(1.0f), pattern.seed);
    return unwarp_aurora_wave(pattern.small_wave, position, 1.0f, broadcast(1.0f), pattern.seed + LATTICE_Z);
}

/* Inverts a row of vortices, each of which twists a straight curtain into an S shape and then into a spiral. */
FN vfloat2 unwarp_aurora_curls(AuroraNoise curls, vfloat2 position, uint seed) {
    vfloat cells = position.x * curls.cells_per_km + curls.offsets.x + to_float(seed >> 24u) * (1.0f / 256.0f);
    vfloat cell = floor_(cells);
    vfloat x = cells - cell - 0.5f;
    vfloat y = position.y * curls.cells_per_km;
    vfloat falloff = max_(1.0f - 4.0f * (x * x + y * y), 0.0f);
    if (!any_(falloff > 0.0f)) return position;
    vfloat vorticity = 0.5f + sample_aurora_lattice_1d(cell + curls.offsets.y, curls.period, seed) * LATTICE_SCALE;
    vfloat angle = curls.amplitude * vorticity * vorticity * falloff * falloff;
    vfloat cos_minus_one = cos_(angle) - 1.0f;
    vfloat sin_angle = sin_(angle);
    vfloat cell_km = vselect(falloff > 0.0f, 1.0f / curls.cells_per_km, 0.0f);
    return R2(position.x + (x * cos_minus_one + y * sin_angle) * cell_km,
              position.y + (y * cos_minus_one - x * sin_angle) * cell_km);
}

FN vfloat2 unwarp_aurora_large_folds(AuroraPattern pattern, vfloat2 position, uint seed) {
    return unwarp_aurora_curls(pattern.large_curl,
                               unwarp_aurora_wave(pattern.large_fold, position, 0.5f, broadcast(1.0f), seed),
                               seed * LATTICE_X);
}

FN vfloat2 unwarp_aurora_folds(AuroraPattern pattern, vfloat2 position, uint seed) {
    position = unwarp_aurora_large_folds(pattern, position, seed);
    vfloat weight = sat_(2.0f - 2.5f * abs_(position.y) * pattern.small_fold.cells_per_km);
    if (!any_(weight > 0.0f)) return position;
    position = unwarp_aurora_wave(pattern.small_fold, position, -0.9f, weight, seed + LATTICE_Z);
    return unwarp_aurora_curls(pattern.small_curl, position, seed * LATTICE_Y);
}

FN uint make_aurora_curtain_seed(AuroraPattern pattern, int curtain) {
    return pattern.seed + to_uint(curtain + 1) * 0x68e31da5u;
}

FN vfloat sample_aurora_patches(AuroraPattern pattern, vfloat along_km, uint seed) {
    vfloat value = max_(1.0f + 2.2f * sample_aurora_noise_1d(pattern.patches, along_km, seed + 1u), 0.0f);
    return value * value / (1.0f + 0.6f * pattern.patches.amplitude * pattern.patches.amplitude);
}

/* Coefficients of the quartic kernel's antiderivative. */
#define AURORA_KERNEL_LINEAR 0.9375f
#define AURORA_KERNEL_CUBIC 0.625f
#define AURORA_KERNEL_QUINTIC 0.1875f

/* Returns the mean, from `start` to `end`, of the quartic kernel (15/16) (1 - x^2)^2, which has unit area on [-1,
   1]. */
FN vfloat average_aurora_kernel(vfloat start, vfloat end) {
    vfloat midpoint = 0.5f * (start + end);
    vfloat half_width = max_(0.5f * abs_(end - start), 0.01f);
    vfloat a = clamp_(midpoint - half_width, -1.0f, 1.0f);
    vfloat b = clamp_(midpoint + half_width, -1.0f, 1.0f);
    vfloat area = b * (AURORA_KERNEL_LINEAR + b * b * (AURORA_KERNEL_QUINTIC * b * b - AURORA_KERNEL_CUBIC)) -
                  a * (AURORA_KERNEL_LINEAR + a * a * (AURORA_KERNEL_QUINTIC * a * a - AURORA_KERNEL_CUBIC));
    return vselect(b > a, max_(area, 0.0f) * 0.5f / half_width, 0.0f);
}

/* Returns the density of the lower border (x) and of the auroral rays (y), filtered over `footprint_km`. */
FN vfloat2 sample_aurora_rays(AuroraPattern pattern, vfloat2 position, vfloat footprint_km, uint seed) {
    vfloat strand = max_(1.0f + 1.3f * sample_aurora_noise_1d(pattern.strands, position.x, seed), 0.0f);
    vfloat bundle = 1.0f + 0.8f * sample_aurora_noise_2d(pattern.bundles, position, footprint_km, pattern.seed + 1u);
    vfloat ray = 1.0f + sample_aurora_noise_2d(pattern.rays, position, footprint_km, pattern.seed + 2u);
    vfloat flicker = 1.0f + sample_aurora_noise_2d(pattern.flicker, position, footprint_km, pattern.seed + 3u);
    vfloat border = 0.33f * strand * strand * bundle * ray * flicker;
    return R2(border, border * bundle * bundle * ray);
}

/* A ground segment's moments are the lower border's mean density (x), its first (y) and second (z) moments about the
   midpoint in segment lengths, and the auroral rays' mean density (w). Converts `moments` to those of a longer segment,
   of which theirs covers the fraction `size` around `centroid_t`. */
FN vfloat4 transform_aurora_moments(vfloat4 moments, vfloat centroid_t, vfloat size) {
    vfloat second_moment =
        size * (size * moments.z + 2.0f * centroid_t * moments.y) + centroid_t * centroid_t * moments.x;
    return scale4(R4(moments.x, size * moments.y + centroid_t * moments.x, second_moment, moments.w), size);
}

/* A segment short enough to be straight both before and after the folds are unwarped. */
STRUCT(AuroraSegment) {
    vfloat2 midpoint;
    vfloat2 delta;
    vfloat start_km; /* y of each endpoint, unwarped */
    vfloat end_km;
    vfloat range_km; /* from the observer */
};

#define AURORA_WIDTH_PER_RANGE 0.006f

/* Returns km. The width grows with `range_km`, so that a thin fold seen edge-on cannot fall between texture columns. */
FN vfloat compute_aurora_half_width(AuroraPattern pattern, float thickness_factor, vfloat range_km) {
    return thickness_factor * pattern.thickness_km + AURORA_WIDTH_PER_RANGE * range_km;
}

FN vfloat2 sample_aurora_strand(AuroraPattern pattern, AuroraSegment segment, vfloat centroid_t, vfloat size,
                                uint seed) {
    vfloat2 position =
        R2(segment.midpoint.x + segment.delta.x * centroid_t, segment.midpoint.y + segment.delta.y * centroid_t);
    vfloat path_km = size * sqrt_(segment.delta.x * segment.delta.x + segment.delta.y * segment.delta.y);
    return sample_aurora_rays(
        pattern, position, max_(segment.range_km * (1.3f * TWO_PI / to_float(AURORA_COLUMNS)), 0.22f * path_km), seed);
}

/* An unwarped curtain is a few thin strands in a faint halo. Each is integrated analytically, so no step misses it. */
FN vfloat4 integrate_aurora_strands(AuroraPattern pattern, AuroraSegment segment, uint seed) {
    vfloat4 sum = splat4(0.0f);
    vfloat span_km = segment.end_km - segment.start_km;
    vfloat inverse_span = 1.0f / vselect(abs_(span_km) < 1e-4f, 1e-4f, span_km);
    for (int strand = 0; strand <= AURORA_STRAND_COUNT; strand++) {
        bool is_halo = strand == AURORA_STRAND_COUNT;
        float offset_km =
            is_halo ? 0.0f
                    : pattern.thickness_km * (to_float(strand) - 0.5f * to_float(AURORA_STRAND_COUNT - 1)) * 0.6f;
        vfloat half_width_km = compute_aurora_half_width(
            pattern, is_halo ? AURORA_HALO_HALF_WIDTH : 0.1f + 0.1f * to_float(strand), segment.range_km);
        vfloat inverse_width = 1.0f / half_width_km;
        vfloat kernel_mean = average_aurora_kernel((segment.start_km - offset_km) * inverse_width,
                                                   (segment.end_km - offset_km) * inverse_width);
        seed = derive_seed(seed);
        if (any_(kernel_mean > 0.0f)) {
            vfloat t_enter = sat_((offset_km - half_width_km - segment.start_km) * inverse_span);
            vfloat t_exit = sat_((offset_km + half_width_km - segment.start_km) * inverse_span);
            vfloat centroid_t = 0.5f * (t_enter + t_exit - 1.0f);
            vfloat size = abs_(t_exit - t_enter);
            vfloat2 density = R2(0.3f, 0.55f);
            if (!is_halo) density = sample_aurora_strand(pattern, segment, centroid_t, size, seed);
            vfloat4 moments = R4(density.x, density.x * centroid_t,
                                 density.x * (centroid_t * centroid_t + size * size * (1.0f / 12.0f)), density.y);
            sum = add4(sum, scale4(moments, kernel_mean * inverse_width));
        }
    }
    return sum;
}

/* Returns the maximum distance in km from a curtain's axis to its emission, with only the small folds applied. A vortex
   displaces nothing outside its radius. */
FN vfloat compute_small_fold_extent(AuroraPattern pattern, vfloat range_km) {
    return max_(compute_aurora_half_width(pattern, AURORA_HALO_HALF_WIDTH, range_km),
                0.5f / pattern.small_curl.cells_per_km) +
           pattern.small_fold.amplitude;
}

/* Returns the moments of one curtain, integrated over `segment_count` straight segments. */
FN vfloat4 integrate_aurora_curtain(AuroraPattern pattern, vfloat2 start, vfloat2 end, vfloat segment_count,
                                    vfloat range_km, uint seed) {
    vfloat4 sum = splat4(0.0f);
    vfloat size = 1.0f / segment_count;
    vfloat halo_km = compute_aurora_half_width(pattern, AURORA_HALO_HALF_WIDTH, range_km);
    vfloat2 segment_start = unwarp_aurora_folds(pattern, start, seed);
    AuroraSegment segment;
    segment.delta = R2((end.x - start.x) * size, (end.y - start.y) * size);
    segment.range_km = range_km;
    for (float index = 1.0f; any_(index <= segment_count); index += 1.0f) {
        vfloat2 segment_end = unwarp_aurora_folds(
            pattern, R2(start.x + segment.delta.x * index, start.y + segment.delta.y * index), seed);
        vmask intersects = and_(index <= segment_count, and_(min_(segment_start.y, segment_end.y) < halo_km,
                                                             max_(segment_start.y, segment_end.y) > -halo_km));
        if (any_(intersects)) {
            segment.midpoint =
                R2(start.x + segment.delta.x * (index - 0.5f), start.y + segment.delta.y * (index - 0.5f));
            segment.start_km = segment_start.y;
            segment.end_km = segment_end.y;
            vfloat patch_weight = vselect(
                intersects, sample_aurora_patches(pattern, 0.5f * (segment_start.x + segment_end.x), seed), 0.0f);
            sum = add4(sum,
                       transform_aurora_moments(scale4(integrate_aurora_strands(pattern, segment, seed), patch_weight),
                                                (index - 0.5f) * size - 0.5f, size));
        }
        segment_start = segment_end;
    }
    return sum;
}

/* Returns the maximum distance in km from a curtain's axis to its emission, with all folds applied. */
FN vfloat compute_aurora_fold_extent(AuroraPattern pattern, vfloat range_km) {
    return max_(compute_small_fold_extent(pattern, range_km), 0.5f / pattern.large_curl.cells_per_km) +
           pattern.large_fold.amplitude;
}

/* Conservative test: false if no curtain can lie between `near_km` and `far_km` along `heading`. */
FN vmask intersects_aurora_bounds(AuroraPattern pattern, vfloat2 heading, vfloat near_km, vfloat far_km) {
    float center_km = 0.5f * to_float(pattern.curtain_count - 1) * pattern.spacing_km;
    vfloat extent_km = compute_aurora_fold_extent(pattern, far_km) +
                       (pattern.large_wave.amplitude + pattern.small_wave.amplitude + center_km);
    return abs_(heading.y * near_km - (pattern.distance_km + center_km)) < extent_km + (far_km - near_km);
}

#define AURORA_SEGMENTS_PER_CURL 14.0f
#define AURORA_MAX_SEGMENT_COUNT 8.0f

/* Returns the moments of all curtains from `near_km` to `far_km`. `start` and `end` are the corresponding results of
   compute_aurora_position. */
FN vfloat4 integrate_aurora_curtains(AuroraPattern pattern, vfloat2 start, vfloat2 end, vfloat near_km, vfloat far_km) {
    vfloat range_km = 0.5f * (near_km + far_km);
    vfloat segment_count =
        min_(floor_((far_km - near_km) * AURORA_SEGMENTS_PER_CURL * pattern.small_curl.cells_per_km) + 1.0f,
             AURORA_MAX_SEGMENT_COUNT);
    vfloat4 sum = splat4(0.0f);
    vfloat extent_km = compute_aurora_fold_extent(pattern, range_km);
    vfloat2 half_delta = R2(0.5f * (end.x - start.x), 0.5f * (end.y - start.y));
    vfloat cull_distance_km = compute_small_fold_extent(pattern, range_km) +
                              pattern.max_fold_slope * sqrt_(half_delta.x * half_delta.x + half_delta.y * half_delta.y);
    for (int curtain = 0; curtain < pattern.curtain_count; curtain++) {
        float axis_km = to_float(curtain) * pattern.spacing_km;
        vmask is_near = and_(min_(start.y, end.y) < axis_km + extent_km, max_(start.y, end.y) > axis_km - extent_km);
        if (!any_(is_near)) continue;
        uint seed = make_aurora_curtain_seed(pattern, curtain);
        vfloat2 midpoint =
            unwarp_aurora_large_folds(pattern, R2(start.x + half_delta.x, start.y + half_delta.y - axis_km), seed);
        is_near = and_(is_near, abs_(midpoint.y) < cull_distance_km);
        if (any_(is_near))
            sum =
                add4(sum, integrate_aurora_curtain(pattern, R2(start.x, start.y - axis_km), R2(end.x, end.y - axis_km),
                                                   vselect(is_near, segment_count, 0.5f), range_km, seed));
    }
    return sum;
}

/* Half-widths of the diffuse emission around a curtain. */
#define AURORA_NARROW_GLOW_KM 55.0f
#define AURORA_WIDE_GLOW_KM 200.0f

/* Returns the mean density of the diffuse emission from `start` to `end`: its narrow (x) and wide (y) components. */
FN vfloat2 compute_aurora_diffuse_density(AuroraPattern pattern, vfloat2 start, vfloat2 end) {
    vfloat2 sum = R2(0.0f, 0.0f);
    float inverse_width = 1.0f / (AURORA_NARROW_GLOW_KM + pattern.thickness_km);
    for (int curtain = 0; curtain < pattern.curtain_count; curtain++) {
        float axis_km = to_float(curtain) * pattern.spacing_km;
        vfloat patch_weight =
            sample_aurora_patches(pattern, 0.5f * (start.x + end.x), make_aurora_curtain_seed(pattern, curtain));
        vfloat offset = (0.5f * (start.y + end.y) - axis_km) * (1.0f / AURORA_WIDE_GLOW_KM);
        sum.x += patch_weight *
                 average_aurora_kernel((start.y - axis_km) * inverse_width, (end.y - axis_km) * inverse_width);
        sum.y += (0.5f + 0.5f * patch_weight) / (1.0f + offset * offset);
    }
    return sum;
}
