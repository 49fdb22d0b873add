/* NEON on 64-bit Arm: four lanes. */
#include <arm_neon.h>

#define LANES 4
#define LANE_INDICES 0, 1, 2, 3
#define ZIP_LOW 0, 4, 1, 5
#define ZIP_HIGH 2, 6, 3, 7
#include "simd.h"

FN uint get_lane_bitmask(vmask m) { return vaddvq_u32((uint32x4_t)(m & (vmask){1, 2, 4, 8})); }
FN vfloat select_lanes(vmask m, vfloat a, vfloat b) {
    return (vfloat)vbslq_f32((uint32x4_t)m, (float32x4_t)a, (float32x4_t)b);
}
FN vfloat min_lanes(vfloat a, vfloat b) { return (vfloat)vminnmq_f32((float32x4_t)a, (float32x4_t)b); }
FN vfloat max_lanes(vfloat a, vfloat b) { return (vfloat)vmaxnmq_f32((float32x4_t)a, (float32x4_t)b); }
FN vfloat sqrt_lanes(vfloat x) { return (vfloat)vsqrtq_f32((float32x4_t)x); }
FN vfloat floor_lanes(vfloat x) { return (vfloat)vrndmq_f32((float32x4_t)x); }
FN vuint encode_half_lanes(vfloat x) { return (vuint)vmovl_u16(vreinterpret_u16_f16(vcvt_f16_f32((float32x4_t)x))); }

FN vfloat subtract_nearest_lanes(vfloat x) { return x - (vfloat)vrndnq_f32((float32x4_t)x); }
FN vfloat rsqrt_lanes(vfloat x) { return 1.0f / sqrt_lanes(x); }
FN vuint saturate_to_byte(vfloat x) { return (vuint)vminq_u32(vcvtq_u32_f32((float32x4_t)x), vdupq_n_u32(255)); }
FN vuint pack_rgba8_lanes(vfloat4 v) {
    return saturate_to_byte(v.x) | saturate_to_byte(v.y) << 8u | saturate_to_byte(v.z) << 16u |
           saturate_to_byte(v.w) << 24u;
}

FN vfloat permute_lanes(vfloat x, vuint indices) {
    return (vfloat)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)((indices & 3u) * 0x04040404u + 0x03020100u));
}

FN vfloat4 load_texels(const float *texels, vuint index) {
    vfloat a = load_lanes(texels + 4 * (size_t)index[0]), b = load_lanes(texels + 4 * (size_t)index[1]);
    vfloat c = load_lanes(texels + 4 * (size_t)index[2]), d = load_lanes(texels + 4 * (size_t)index[3]);
    vfloat xy_ac = zip_low(a, c), xy_bd = zip_low(b, d), zw_ac = zip_high(a, c), zw_bd = zip_high(b, d);
    return (vfloat4){zip_low(xy_ac, xy_bd), zip_high(xy_ac, xy_bd), zip_low(zw_ac, zw_bd), zip_high(zw_ac, zw_bd)};
}

/* Denormal numbers run at full speed on Arm. */
FN uint flush_denormals(void) { return 0; }
FN void restore_denormals(uint) {}
