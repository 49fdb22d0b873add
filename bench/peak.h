/* Bursts of independent vector instructions of one type, which run at the processor's peak throughput. */
#ifndef WELKIN_BENCH_PEAK_H
#define WELKIN_BENCH_PEAK_H

typedef enum Instruction { INTEGER_ADD, MULTIPLY, DIVIDE, INSTRUCTION_TYPE_COUNT } Instruction;

enum {
    BURST_ITERATIONS = 4096,
    INSTRUCTIONS_PER_ITERATION = 48,
    BURST_INSTRUCTIONS = BURST_ITERATIONS * INSTRUCTIONS_PER_ITERATION
};

#ifdef __x86_64__
/* `mm` is "ymm" or "zmm". Every operand is 1. */
#define BURST(mnemonic, mm) \
    __asm__ volatile("vbroadcastss %[one], %%" mm "0\n" \
                     "1: .rept %c[repeats]\n" mnemonic " %%" mm "0, %%" mm "0, %%" mm "1\n.endr\n" \
                     "dec %[iterations]\njnz 1b\nvzeroupper" \
                     : [iterations] "+r"(iterations) \
                     : [one] "m"(one), [repeats] "i"(INSTRUCTIONS_PER_ITERATION) \
                     : "xmm0", "xmm1", "cc")

/* Requires AVX2, or AVX-512 if `is_avx512`. */
static inline void run_burst(Instruction instruction, bool is_avx512) {
    const float one = 1;
    int iterations = BURST_ITERATIONS;
    if (instruction == INTEGER_ADD && is_avx512) BURST("vpaddd", "zmm");
    if (instruction == INTEGER_ADD && !is_avx512) BURST("vpaddd", "ymm");
    if (instruction == MULTIPLY && is_avx512) BURST("vmulps", "zmm");
    if (instruction == MULTIPLY && !is_avx512) BURST("vmulps", "ymm");
    if (instruction == DIVIDE && is_avx512) BURST("vdivps", "zmm");
    if (instruction == DIVIDE && !is_avx512) BURST("vdivps", "ymm");
}
#else
static inline void run_burst(Instruction instruction, bool is_avx512) { (void)instruction, (void)is_avx512; }
#endif

#endif
