/* Code common to the x86-64 SIMD widths. */
#include <immintrin.h>

#include "simd.h"

/* Arithmetic on denormals is many times slower, and the tail of every glow produces them. */
FN uint flush_denormals(void) {
    uint saved_state = _mm_getcsr();
    _mm_setcsr(saved_state | 0x8040u);
    return saved_state;
}

FN void restore_denormals(uint saved_state) { _mm_setcsr(saved_state); }

/* Transposes four vectors of RGBA texels to one vector per channel, within each 128 bits. `mm` is the intrinsic
   prefix. */
#define TRANSPOSE_TEXELS(mm, a, b, c, d) \
    ((vfloat4){mm##_shuffle_ps(mm##_unpacklo_ps(a, b), mm##_unpacklo_ps(c, d), 0x44), \
               mm##_shuffle_ps(mm##_unpacklo_ps(a, b), mm##_unpacklo_ps(c, d), 0xee), \
               mm##_shuffle_ps(mm##_unpackhi_ps(a, b), mm##_unpackhi_ps(c, d), 0x44), \
               mm##_shuffle_ps(mm##_unpackhi_ps(a, b), mm##_unpackhi_ps(c, d), 0xee)})

/* Packs each lane's x, y, z and w into four bytes, truncated and saturated to 0..255. `order` repeats
   BYTE_ORDER_128. */
#define BYTE_ORDER_128 _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)
#define PACK_BYTES(mm, type, v, order) \
    mm##_shuffle_epi8(mm##_packus_epi16(mm##_packs_epi32((type)to_vuint((v).x), (type)to_vuint((v).y)), \
                                        mm##_packs_epi32((type)to_vuint((v).z), (type)to_vuint((v).w))), \
                      order)

/* Spills to memory: loading each lane's offset is faster than extracting it, and far faster than a gather. */
#define SPILL_OFFSETS(offsets, index) \
    union { \
        vuint vector; \
        uint lane[LANES]; \
    }(offsets) = {(index) * 4u}; \
    __asm__("" : "+m"(offsets))
