/* AVX-512 (F, DQ, BW and VL): sixteen lanes. */
#define LANES 16
#define LANE_INDICES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define ZIP_LOW 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define ZIP_HIGH 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#include "x86.h"

FN uint get_lane_bitmask(vmask m) { return _mm512_movepi32_mask((__m512i)m); }
FN vfloat min_lanes(vfloat a, vfloat b) { return _mm512_min_ps(a, b); }
FN vfloat max_lanes(vfloat a, vfloat b) { return _mm512_max_ps(a, b); }
FN vfloat sqrt_lanes(vfloat x) { return _mm512_sqrt_ps(x); }
FN vfloat floor_lanes(vfloat x) { return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC); }
FN vfloat subtract_nearest_lanes(vfloat x) {
    return _mm512_reduce_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
FN vuint pack_rgba8_lanes(vfloat4 v) {
    return (vuint)PACK_BYTES(_mm512, __m512i, v, _mm512_broadcast_i32x4(BYTE_ORDER_128));
}

#ifdef __clang__
FN vfloat select_lanes(vmask m, vfloat a, vfloat b) { return (vfloat)((m & (vmask)a) | (~m & (vmask)b)); }
#else
/* Any other form makes GCC 12 copy the comparison out of its mask register and back. */
FN vfloat select_lanes(vmask m, vfloat a, vfloat b) {
    vfloat result;
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++) result[lane] = m[lane] ? a[lane] : b[lane];
    return result;
}
#endif

FN vfloat rsqrt_lanes(vfloat x) {
    vfloat estimate = _mm512_rsqrt14_ps(x);
    return estimate + (0.5f * estimate) * (1.0f - x * estimate * estimate);
}

FN vfloat permute_lanes(vfloat x, vuint indices) { return _mm512_permutexvar_ps((__m512i)indices, x); }
FN vuint encode_half_lanes(vfloat x) {
    return (vuint)_mm512_cvtepu16_epi32(_mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

FN vfloat load_every_fourth_texel(const float *texels, const uint *offsets) {
    __m512 result = _mm512_castps128_ps512(_mm_loadu_ps(texels + offsets[0]));
    result = _mm512_insertf32x4(result, _mm_loadu_ps(texels + offsets[4]), 1);
    result = _mm512_insertf32x4(result, _mm_loadu_ps(texels + offsets[8]), 2);
    return _mm512_insertf32x4(result, _mm_loadu_ps(texels + offsets[12]), 3);
}

FN vfloat4 load_texels(const float *texels, vuint index) {
    SPILL_OFFSETS(offsets, index);
    vfloat a = load_every_fourth_texel(texels, offsets.lane), b = load_every_fourth_texel(texels, offsets.lane + 1);
    vfloat c = load_every_fourth_texel(texels, offsets.lane + 2), d = load_every_fourth_texel(texels, offsets.lane + 3);
    return TRANSPOSE_TEXELS(_mm512, a, b, c, d);
}
