/* The shading intrinsics on the CPU, at the SIMD width that the build selects. docs/contributing.md lists them. */
#ifndef WELKIN_SHADING_INTRINSICS_CPU_H
#define WELKIN_SHADING_INTRINSICS_CPU_H

#include <stdint.h>
#include <string.h>

#define FN static inline __attribute__((always_inline, unused))
#define STRUCT(name) \
    typedef struct name name; \
    struct name

typedef uint32_t uint;
STRUCT(float2) { float x, y; };
STRUCT(float3) { float x, y, z; };
STRUCT(float4) { float x, y, z, w; };
#define F2(x, y) ((float2){x, y})
#define F3(x, y, z) ((float3){x, y, z})
#define F4(x, y, z, w) ((float4){x, y, z, w})
#define unlikely(condition) __builtin_expect(condition, 0)
#define to_float(integer) ((float)(integer))
#define to_int(number) ((int)(number))
#define to_uint(number) ((uint)(int)(number))

/* RGBA32F, row-major. */
STRUCT(Texture) {
    const float *texels;
    int width, height;
};

#if defined(SIMD_avx512)
#include "avx512.h"
#elif defined(SIMD_avx2)
#include "avx2.h"
#elif defined(SIMD_sse2)
#include "sse2.h"
#elif defined(SIMD_neon)
#include "neon.h"
#else
#include "scalar.h"
#endif

#if LANES > 1
#include "simd_math.h"
#endif
#include "vector_functions.h"

#endif
