/* Polynomial approximations of the functions that a GPU has built in and CPU SIMD lacks. */

/* Relative error under 3e-7. Saturates at 2^-126 and 2^127. */
FN vfloat exp2_lanes(vfloat x) {
    x = min_(max_(x, -126.0f), 127.0f);
    vfloat integer_part = floor_(x), f = x - integer_part, f2 = f * f;
    vfloat high = (0.24015361f + f * 0.05582631f) + f2 * (0.00898934f + f * 0.00187758f);
    return (vfloat)((vuint)((1.0f + f * 0.69315308f) + f2 * high) + (to_vuint(integer_part) << 23));
}

/* For x > 0. Absolute error under 3e-6, and proportional to the result near x = 1. */
FN vfloat log2_lanes(vfloat x) {
    vuint exponent = ((vuint)x - 0x3f3504f3u) & 0xff800000u; /* range reduction at sqrt(0.5) */
    vfloat m = (vfloat)((vuint)x - exponent) - 1.0f, m2 = m * m;
    vfloat high = (0.47934732f + m * -0.36749127f) + m2 * (0.32216289f + m * -0.20659623f);
    return to_vfloat(exponent) * 0x1p-23f + m * ((1.44271349f + m * -0.72113177f) + m2 * high);
}

/* Returns sin(2 pi turns). Error under 4e-7, and exactly 0 at multiples of 0.5. */
FN vfloat sin_turns_lanes(vfloat turns) {
    vfloat t = subtract_nearest_lanes(turns), t2 = t * t, t4 = t2 * t2;
    return t * (0.25f - t2) *
           ((25.1327304f + t2 * -64.834681f) + t4 * (67.043899f + t2 * -38.123200f + t4 * 12.233309f));
}

/* Returns sin(2 pi turns) to 3e-4, in half the time. */
FN vfloat fast_sin_turns_lanes(vfloat turns) {
    vfloat t = subtract_nearest_lanes(turns), t2 = t * t;
    return t * (0.25f - t2) * (25.112275f + t2 * (-63.835824f + t2 * 55.522865f));
}

/* Returns 2^(floor(log2(x)) * exponent), for a constant `exponent` and x from 2^-15 to 2^48. The exponent field of x
   indexes LUTs, DIGIT_BITS at a time, which compilers fold to constants. */
FN vfloat compute_binade_power(vfloat x, float exponent) {
    enum { DIGIT_BITS = __builtin_ctz(LANES) };
    vfloat result = broadcast(1.0f), lut;
#pragma GCC unroll 3
    for (int low = 0; low < 6; low += DIGIT_BITS) {
#pragma GCC unroll 16
        for (int n = 0; n < LANES; n++) {
            int binade = low + DIGIT_BITS < 6 ? n << low : ((n << low) + 16) % 64 - 15;
            lut[n] = __builtin_exp2f((float)binade * exponent);
        }
        result *= permute_lanes(lut, (vuint)x >> (23 + low));
    }
    return result;
}

FN vfloat get_mantissa(vfloat x) { return (vfloat)(((vuint)x & 0x7fffffu) | 0x3f800000u); }

/* Returns x^2.4 for x from 2^-15 to 2^48. Relative error under 9e-5, and 0 at powers of two. */
FN vfloat srgb_pow_lanes(vfloat x) {
    vfloat m = get_mantissa(x);
    return compute_binade_power(x, 2.4f) * ((0.12257893f + m * -0.46224833f) + m * m * (1.15935146f + m * 0.18031794f));
}

/* Returns x^(1/2.4) over the same range. Relative error under 2e-5, and 0 at powers of two. */
FN vfloat srgb_root_lanes(vfloat x) {
    vfloat m = get_mantissa(x), m2 = m * m;
    return compute_binade_power(x, 1.0f / 2.4f) *
           ((0.40966492f + m * 0.83290799f) + m2 * (-0.32210586f + m * 0.09059312f + m2 * -0.01106016f));
}
