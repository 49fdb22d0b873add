/* GPU-only shading code, mostly for exports: the time evaluation that the host does in doubles for the back ends.
   `time.x` is the start of the current loop and `time.y` the offset from it, both in seconds. */

FN float get_seconds_since(float2 time, float start_s) { return (time.x - start_s) + time.y; }

/* The interpolation weight between two keyframes. `curve` is 0 for linear and 1 for Hermite interpolation. */
FN float compute_keyframe_weight(float2 time, float from_s, float to_s, float curve) {
    float t = sat_(get_seconds_since(time, from_s) / (to_s - from_s));
    return mix_(t, evaluate_hermite(t), curve);
}

/* The intersection of [from_s, to_s] with the elapsed part of the loop, in seconds since the loop's start. */
FN float2 compute_keyframe_overlap(float2 time, float from_s, float to_s) {
    return F2(clamp_(from_s - time.x, 0.0f, time.y), clamp_(to_s - time.x, 0.0f, time.y));
}

FN float integrate_held_segment(float2 time, float from_s, float to_s, float rate) {
    float2 overlap = compute_keyframe_overlap(time, from_s, to_s);
    return rate * (overlap.y - overlap.x);
}

/* Integrates an interpolated rate by Simpson's rule, which is exact for both curves. */
FN float integrate_eased_segment(float2 time, float from_s, float to_s, float curve, float from_rate, float to_rate) {
    float2 overlap = compute_keyframe_overlap(time, from_s, to_s);
    float weights = compute_keyframe_weight(F2(time.x, overlap.x), from_s, to_s, curve) +
                    4.0f * compute_keyframe_weight(F2(time.x, 0.5f * (overlap.x + overlap.y)), from_s, to_s, curve) +
                    compute_keyframe_weight(F2(time.x, overlap.y), from_s, to_s, curve);
    return mix_(from_rate, to_rate, weights / 6.0f) * (overlap.y - overlap.x);
}

FN IntegratedRate make_integrated_rate(float travel, float per_loop) {
    IntegratedRate rate;
    rate.integral = travel;
    rate.per_loop = per_loop;
    return rate;
}

/* The fraction of a day elapsed at a constant `time_lapse`. Each component of `time` wraps separately, for
   precision. */
FN float compute_elapsed_days(float2 time, float time_lapse) {
    float days_per_s = time_lapse * (1.0f / 86400.0f);
    return fract_(fract_(time.x * days_per_s) + time.y * days_per_s);
}

FN Clock make_playback_clock(float2 time, float loop_s, float elapsed_days) {
    Clock clock;
    clock.phase = time.y / loop_s;
    clock.loop_s = loop_s;
    clock.elapsed_days = elapsed_days;
    return clock;
}

FN Beam make_empty_beam() {
    Beam beam;
    beam.direction = F3(0.0f, 1.0f, 0.0f);
    beam.color = splat3(0.0f);
    beam.radius_rad = 0.0f;
    return beam;
}

/* `to_pixel` converts `other.color` to the units of `brightest.color`. */
FN Beam select_brighter_beam(Beam brightest, Beam other, float to_pixel) {
    other.color = scale3(other.color, to_pixel);
    if (get_luminance(other.color) < get_luminance(brightest.color)) return brightest;
    return other;
}

FN float4 fetch_packed_texel(Texture source, float index) { return fetch_inside_(source, index, 0.0f); }

/* Quantized to 8 bits, the result matches `welkin render`. The alpha dither folds away if alpha is a constant 1. */
FN float4 apply_dither(float4 color, float2 pixel) {
    float offset = (compute_dither_offset(to_vuint(pixel.x), to_vuint(pixel.y)) - 0.5f) * (1.0f / 255.0f);
    return with_w(add3(xyz(color), splat3(offset)), color.w < 1.0f ? color.w + offset : 1.0f);
}
