/* AVX2 with FMA and F16C: eight lanes. */
#define LANES 8
#define LANE_INDICES 0, 1, 2, 3, 4, 5, 6, 7
#define ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#include "x86.h"

FN uint get_lane_bitmask(vmask m) { return (uint)_mm256_movemask_ps((__m256)m); }
FN vfloat select_lanes(vmask m, vfloat a, vfloat b) { return _mm256_blendv_ps(b, a, (__m256)m); }
FN vfloat min_lanes(vfloat a, vfloat b) { return _mm256_min_ps(a, b); }
FN vfloat max_lanes(vfloat a, vfloat b) { return _mm256_max_ps(a, b); }
FN vfloat sqrt_lanes(vfloat x) { return _mm256_sqrt_ps(x); }
FN vfloat floor_lanes(vfloat x) { return _mm256_floor_ps(x); }
FN vfloat subtract_nearest_lanes(vfloat x) {
    return x - _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
FN vfloat rsqrt_lanes(vfloat x) { return 1.0f / sqrt_lanes(x); } /* rsqrtps differs between vendors */
FN vuint pack_rgba8_lanes(vfloat4 v) {
    return (vuint)PACK_BYTES(_mm256, __m256i, v, _mm256_broadcastsi128_si256(BYTE_ORDER_128));
}
FN vfloat permute_lanes(vfloat x, vuint indices) { return _mm256_permutevar8x32_ps(x, (__m256i)indices); }
FN vuint encode_half_lanes(vfloat x) {
    return (vuint)_mm256_cvtepu16_epi32(_mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

FN vfloat load_every_fourth_texel(const float *texels, const uint *offsets) {
    return _mm256_loadu2_m128(texels + offsets[4], texels + offsets[0]);
}

FN vfloat4 load_texels(const float *texels, vuint index) {
    SPILL_OFFSETS(offsets, index);
    vfloat a = load_every_fourth_texel(texels, offsets.lane), b = load_every_fourth_texel(texels, offsets.lane + 1);
    vfloat c = load_every_fourth_texel(texels, offsets.lane + 2), d = load_every_fourth_texel(texels, offsets.lane + 3);
    return TRANSPOSE_TEXELS(_mm256, a, b, c, d);
}
