/* Chooses the widest kernels that the processor can run. */
#include "kernels.h"

#ifdef __x86_64__
extern const Kernels wk_kernels_sse2_, wk_kernels_avx2_, wk_kernels_avx512_;

const Kernels *wk_get_kernels(welkin_simd simd) {
    bool best = simd == WELKIN_SIMD_BEST;
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (has_avx512 && (best || simd == WELKIN_SIMD_AVX512)) return &wk_kernels_avx512_;
    if (has_avx2 && (best || simd == WELKIN_SIMD_AVX2)) return &wk_kernels_avx2_;
    return best || simd == WELKIN_SIMD_SSE2 ? &wk_kernels_sse2_ : nullptr;
}
#else
extern const Kernels wk_kernels_neon_;

const Kernels *wk_get_kernels(welkin_simd simd) {
    return simd == WELKIN_SIMD_BEST || simd == WELKIN_SIMD_NEON ? &wk_kernels_neon_ : nullptr;
}
#endif

int welkin_simd_available(welkin_simd simd) { return wk_get_kernels(simd) != nullptr; }
