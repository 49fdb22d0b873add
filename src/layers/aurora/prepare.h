/* Computes the aurora's per-frame uniforms. */
#include "shading/integrated_rate.h"

/* Noise periods, in cells. */
#define AURORA_MIN_SCROLL_PERIOD 12.0f
#define AURORA_OSCILLATION_PERIOD 4096.0f

/* The two samples scroll in opposite directions through noise whose period is one loop's travel. If the loop is too
   short for that, they oscillate 90 degrees out of phase, so that one always moves. Neither case cross-fades. */
FN AuroraNoise prepare_aurora_noise(float cell_km, float amplitude, IntegratedRate rate, float cells_per_s) {
    IntegratedRate cells = scale_integrated_rate(rate, cells_per_s);
    AuroraNoise pattern;
    pattern.cells_per_km = 1.0f / cell_km;
    pattern.amplitude = amplitude;
    if (cells.per_loop >= AURORA_MIN_SCROLL_PERIOD) {
        pattern.period = floor_(cells.per_loop + 0.5f);
        float travel = cells.integral * (pattern.period / cells.per_loop);
        pattern.offsets = F2(travel, -travel);
    } else {
        pattern.period = AURORA_OSCILLATION_PERIOD;
        cells.integral += cells.per_loop * fract_(137.3f * cells_per_s); /* so that noises reverse at different times */
        pattern.offsets = compute_loop_offset(cells);
    }
    return pattern;
}

FN AuroraShells prepare_aurora_shells(AuroraParams p) {
    float horizon_km = sqrt_(p.top_height * (2.0f * AURORA_PLANET_RADIUS_KM + p.top_height));
    AuroraShells shells;
    shells.bottom_km = p.bottom_height;
    shells.depth_km = p.top_height - p.bottom_height;
    shells.log2_first_km = log2_(0.95f * AURORA_ZENITH_CAP_RAD * p.bottom_height);
    shells.log2_row_factor = (log2_(horizon_km) - shells.log2_first_km) / to_float(AURORA_ROWS);
    shells.row_factor = exp2_(shells.log2_row_factor);
    shells.block_factor = exp2_(shells.log2_row_factor * to_float(AURORA_BLOCK_ROWS));
    return shells;
}

/* Half the columns suffice if each is still no wider than a pixel. Fewer would lose folds that are seen edge-on. */
FN float select_aurora_column_count(FrameContext context) {
    float full_count = to_float(AURORA_COLUMNS - 1);
    bool is_coarse = context.quality <= QUALITY_STANDARD && 0.5f * full_count * context.pixel_rad >= TWO_PI;
    return is_coarse ? 0.5f * full_count : full_count;
}

FN AuroraPattern prepare_aurora_pattern(AuroraParams p, FrameContext context) {
    AuroraPattern pattern;
    pattern.shells = prepare_aurora_shells(p);
    pattern.seed = make_layer_seed(context, p.seed);
    pattern.curtain_count = to_int(p.curtains);
    pattern.curtain_normal = F2(sin_(p.azimuth * DEGREE), -cos_(p.azimuth * DEGREE));
    pattern.distance_km = p.ground_distance;
    pattern.spacing_km = p.spacing;
    pattern.thickness_km = p.thickness;
    pattern.max_column_count = select_aurora_column_count(context);
    pattern.max_fold_slope = 1.0f + p.folds;
    pattern.large_wave = prepare_aurora_noise(2.3f * p.wave_size, 0.6f * p.waves * p.wave_size, p.wave_speed, 0.0036f);
    pattern.small_wave = prepare_aurora_noise(p.wave_size, 0.5f * p.waves * p.wave_size, p.wave_speed, 0.009f);
    pattern.large_fold = prepare_aurora_noise(0.8f * p.fold_size, 0.25f * p.folds * p.fold_size, p.wave_speed, 0.03f);
    pattern.large_curl = prepare_aurora_noise(p.fold_size, 3.6f * p.folds, p.wave_speed, 0.02f);
    pattern.small_fold = prepare_aurora_noise(0.22f * p.fold_size, 0.05f * p.folds * p.fold_size, p.wave_speed, 0.09f);
    pattern.small_curl = prepare_aurora_noise(0.21f * p.fold_size, 1.7f * p.folds, p.wave_speed, 0.13f);
    pattern.patches = prepare_aurora_noise(p.patch_size, p.patches, p.patch_speed, 0.03f);
    pattern.strands = prepare_aurora_noise(0.3f * p.patch_size, 0.5f + 0.5f * p.patches, p.patch_speed, 0.08f);
    pattern.bundles = prepare_aurora_noise(9.0f * p.ray_size, p.rays, p.flicker_speed, 0.2f);
    pattern.rays = prepare_aurora_noise(2.8f * p.ray_size, p.rays, p.flicker_speed, 0.7f);
    pattern.flicker = prepare_aurora_noise(p.ray_size, p.rays, p.flicker_speed, 2.3f);
    return pattern;
}

FN AuroraGradient prepare_aurora_gradient(AuroraParams p) {
    AuroraGradient gradient;
    gradient.fringe_color = mul3(p.fringe_color, p.fringe_color);
    gradient.main_color = mul3(p.main_color, p.main_color);
    gradient.upper_color = mul3(p.upper_color, p.upper_color);
    gradient.top_color = mul3(p.top_color, p.top_color);
    float upper = max_(p.upper_level, p.main_level);
    float top = max_(p.top_level, upper);
    gradient.slopes =
        F3(1.0f / max_(p.main_level, 1e-3f), 1.0f / max_(upper - p.main_level, 1e-3f), 1.0f / max_(top - upper, 1e-3f));
    gradient.intercepts = mul3(F3(p.main_level, upper, top), gradient.slopes);
    return gradient;
}

FN float get_aurora_spacing_rad(int quality) {
    if (quality < QUALITY_STANDARD) return 0.006f;
    return quality == QUALITY_STANDARD ? 0.003f : 0.0015f;
}

#define AURORA_MIN_EXPOSED_LUMINANCE 2e-5f

/* Disables an aurora that is invisible in daylight. With no curtains and no motion, its textures are not recomputed. */
FN AuroraParams cull_aurora_in_daylight(AuroraParams original, FrameContext context) {
    AuroraParams p = original;
    float luminance = p.has_luminance > 0.5f ? p.luminance : AURORA_LUMINANCE_CD_M2;
    bool is_in_daylight = context.daylight.atmosphere.altitude_km > 0.0f && context.celestial.sun.y >= 0.0f;
    if (!is_in_daylight || luminance * context.exposure > AURORA_MIN_EXPOSED_LUMINANCE) return p;
    p.curtains = 0.0f;
    p.wave_speed.integral = 0.0f;
    p.flicker_speed.integral = 0.0f;
    p.patch_speed.integral = 0.0f;
    return p;
}

#define AURORA_EXACT_STEP_COUNT 512

FN AuroraUniforms prepare_aurora_uniforms(AuroraParams original, FrameContext context) {
    AuroraParams p = cull_aurora_in_daylight(original, context);
    AuroraUniforms aurora;
    aurora.pattern = prepare_aurora_pattern(p, context);
    aurora.gradient = prepare_aurora_gradient(p);
    aurora.glow = scale3(mix3(aurora.gradient.main_color, aurora.gradient.upper_color, 0.4f), 0.035f * p.glow);
    aurora.top_glow = scale3(aurora.gradient.top_color, 0.02f * p.top_glow);
    aurora.haze_depth = scale3(F3(0.08f, 0.1f, 0.17f), p.haze);
    aurora.brightness = p.brightness;
    aurora.is_physical = context.physical;
    aurora.ray_height = p.ray_height;
    aurora.step_count = p.steps == 0.0f && context.quality == QUALITY_EXACT ? AURORA_EXACT_STEP_COUNT : to_int(p.steps);
    aurora.low_res_spacing_rad = aurora.step_count > 0 ? 0.0f : get_aurora_spacing_rad(context.quality);
    return aurora;
}
