/* One lane: a vfloat is a float. Prepare is compiled at this width, so it can call any shading function. */
#include <math.h>

#define LANES 1
typedef float vfloat;
typedef uint32_t vuint;
typedef bool vmask;
typedef float2 vfloat2;
typedef float3 vfloat3;
typedef float4 vfloat4;

#define broadcast(x) (x)
#define broadcast3(v) (v)
#define broadcast4(v) (v)
#define broadcast_uint(x) (x)
#define and_(a, b) ((a) && (b))
#define or_(a, b) ((a) || (b))
#define not_(a) (!(a))
#define any_(m) (m)
#define vselect(m, a, b) ((m) ? (a) : (b))
#define vselect_uint vselect
#define to_vuint(x) to_uint(x)
#define to_vfloat(b) ((float)(int32_t)(b))
#define min_ fminf
#define max_ fmaxf
#define abs_ fabsf
#define floor_ floorf
#define round_ rintf
#define sqrt_ sqrtf
#define rsqrt_(x) (1.0f / sqrtf(x))
#define exp2_ exp2f
#define log2_ log2f
#define sin_ sinf
#define cos_ cosf
#define fast_sin_turns_(turns) sinf(6.28318531f * (turns))
#define srgb_pow_(x) powf(x, 2.4f)
#define srgb_root_(x) powf(x, 1.0f / 2.4f)

FN vuint float_as_uint(vfloat x) {
    vuint bit_pattern;
    memcpy(&bit_pattern, &x, sizeof bit_pattern);
    return bit_pattern;
}

FN vfloat4 load_texels(const float *texels, vuint index) {
    vfloat4 texel;
    memcpy(&texel, texels + 4 * (size_t)index, sizeof texel);
    return texel;
}
