/* Animation that repeats every loop with no discontinuity. For use in prepare. */
#ifndef WELKIN_SHADING_INTEGRATED_RATE_H
#define WELKIN_SHADING_INTEGRATED_RATE_H

#include "frame_context.h"

/* Integrates a constant `rate`, in units per second, that has no scene parameter. */
FN IntegratedRate integrate_constant_rate(Clock clock, float rate) {
    IntegratedRate integrated;
    integrated.per_loop = rate * clock.loop_s;
    integrated.integral = integrated.per_loop * clock.phase;
    return integrated;
}

FN IntegratedRate scale_integrated_rate(IntegratedRate integrated, float factor) {
    integrated.integral *= factor;
    integrated.per_loop *= factor;
    return integrated;
}

/* Returns true if `cycles.per_loop` is within 10% of an integer. */
FN bool is_near_integer_cycles(IntegratedRate cycles) {
    return abs_(floor_(cycles.per_loop + 0.5f) - cycles.per_loop) <= 0.1f * abs_(cycles.per_loop);
}

/* Returns the phase, from 0 to 1, with `cycles.per_loop` rounded to an integer: at least 1, unless the rate is 0. */
FN float compute_cycle_phase(IntegratedRate cycles) {
    float count = abs_(cycles.per_loop);
    return fract_(count < 1e-6f ? cycles.integral : cycles.integral * (max_(floor_(count + 0.5f), 1.0f) / count));
}

/* Maps the integral onto a circle that closes once per loop. For noise that evolves with no preferred direction. */
FN float2 compute_loop_offset(IntegratedRate integrated) {
    float circumference = max_(abs_(integrated.per_loop), 1e-3f);
    float radius = circumference * (1.0f / TWO_PI);
    float angle = TWO_PI * fract_(integrated.integral / circumference);
    return F2(radius * sin_(angle), radius * (1.0f - cos_(angle)));
}

/* Variance-preserving cross-fade, which makes translating noise loop. The primary pattern restarts at the loop's
   midpoint, while a secondary pattern with another seed replaces it. Returns the primary's weight in x and the
   secondary's in y. Their squares sum to 1, so zero-mean noise keeps its variance. Blend before any threshold, and skip
   the secondary while y is 0. */
FN float2 compute_cross_fade_weights(Clock clock, bool is_moving) {
    float fade_s = min_(0.5f * clock.loop_s, 20.0f);
    float from_midpoint_s = abs_(clock.phase - 0.5f) * clock.loop_s;
    if (!is_moving || from_midpoint_s >= fade_s) return F2(1.0f, 0.0f);
    float primary_fraction = from_midpoint_s / fade_s;
    return F2(sin_(primary_fraction * (0.25f * TWO_PI)), sin_((1.0f - primary_fraction) * (0.25f * TWO_PI)));
}

/* Returns the offsets of the primary (x) and secondary (y) patterns. */
FN float2 compute_cross_fade_offsets(Clock clock, IntegratedRate integrated) {
    return F2(clock.phase < 0.5f ? integrated.integral : integrated.integral - integrated.per_loop,
              integrated.integral - 0.5f * integrated.per_loop);
}

#endif
