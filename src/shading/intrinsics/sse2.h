/* SSE2: four lanes, on every x86-64. */
#define LANES 4
#define LANE_INDICES 0, 1, 2, 3
#define ZIP_LOW 0, 4, 1, 5
#define ZIP_HIGH 2, 6, 3, 7
#include "x86.h"

FN uint get_lane_bitmask(vmask m) { return (uint)_mm_movemask_ps((__m128)m); }
FN vfloat select_lanes(vmask m, vfloat a, vfloat b) { return (vfloat)((m & (vmask)a) | (~m & (vmask)b)); }
FN vfloat min_lanes(vfloat a, vfloat b) { return _mm_min_ps(a, b); }
FN vfloat max_lanes(vfloat a, vfloat b) { return _mm_max_ps(a, b); }
FN vfloat sqrt_lanes(vfloat x) { return _mm_sqrt_ps(x); }

FN vfloat floor_lanes(vfloat x) {
    vfloat truncated = to_vfloat(to_vuint(x));
    return vselect(abs_(x) < 8388608.0f, truncated + to_vfloat(truncated > x), x);
}

FN vfloat subtract_nearest_lanes(vfloat x) { return x - floor_lanes(x + 0.5f); }
FN vfloat rsqrt_lanes(vfloat x) { return 1.0f / sqrt_lanes(x); }

/* SSE2 cannot shuffle bytes. */
FN vuint pack_rgba8_lanes(vfloat4 v) {
    __m128i xz = _mm_packs_epi32((__m128i)to_vuint(v.x), (__m128i)to_vuint(v.z));
    __m128i yw = _mm_packs_epi32((__m128i)to_vuint(v.y), (__m128i)to_vuint(v.w));
    __m128i xy = _mm_unpacklo_epi16(xz, yw), zw = _mm_unpackhi_epi16(xz, yw);
    return (vuint)_mm_packus_epi16(_mm_unpacklo_epi32(xy, zw), _mm_unpackhi_epi32(xy, zw));
}

FN vfloat permute_lanes(vfloat x, vuint indices) {
    return (vfloat){x[indices[0] & 3u], x[indices[1] & 3u], x[indices[2] & 3u], x[indices[3] & 3u]};
}

/* For x from 0 to 65504. Adding a power of two 13 bits above x rounds it to a half float's mantissa. */
FN vuint encode_half_lanes(vfloat x) {
    vuint exponent = (vuint)max_(x, 0x1p-14f) & 0x7f800000u;
    vuint mantissa = (vuint)(x + (vfloat)(exponent + (13u << 23))) & 0xfffu;
    return ((exponent - (113u << 23)) >> 13) + mantissa;
}

FN vfloat4 load_texels(const float *texels, vuint index) {
    SPILL_OFFSETS(offsets, index);
    __m128 a = _mm_loadu_ps(texels + offsets.lane[0]), b = _mm_loadu_ps(texels + offsets.lane[1]);
    __m128 c = _mm_loadu_ps(texels + offsets.lane[2]), d = _mm_loadu_ps(texels + offsets.lane[3]);
    return TRANSPOSE_TEXELS(_mm, a, b, c, d);
}
