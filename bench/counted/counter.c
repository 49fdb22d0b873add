#include "counter.h"

#include <stdio.h>
#include <stdlib.h>

#include "backends/cpu/kernels.h"

extern const Kernels wk_kernels_avx2_, wk_kernels_avx512_, wk_kernels_counted_avx2_, wk_kernels_counted_avx512_;

/* The linker sends the library's calls of wk_get_kernels to the second. */
const Kernels *get_uninstrumented_kernels(welkin_simd simd) __asm__("__real_wk_get_kernels");
const Kernels *select_kernels(welkin_simd simd) __asm__("__wrap_wk_get_kernels");

Counter counter;

const Kernels *select_kernels(welkin_simd simd) {
    const Kernels *uninstrumented = get_uninstrumented_kernels(simd);
    bool is_avx512 = uninstrumented == &wk_kernels_avx512_;
    if (!counter.is_on || (!is_avx512 && uninstrumented != &wk_kernels_avx2_)) return uninstrumented;
    counter.arithmetic.lanes = is_avx512 ? 16 : 8;
    return is_avx512 ? &wk_kernels_counted_avx512_ : &wk_kernels_counted_avx2_;
}

static FILE *count_file;

__attribute__((constructor)) static void begin_count(void) {
    const char *path = getenv(COUNT_FILE_VARIABLE);
    count_file = path ? fopen(path, "wb") : NULL;
    counter.is_on = count_file;
}

__attribute__((destructor)) static void end_count(void) {
    if (!count_file) return;
    fwrite(&counter.arithmetic, sizeof counter.arithmetic, 1, count_file);
    fclose(count_file);
}
