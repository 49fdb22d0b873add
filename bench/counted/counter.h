/* welkin-counted and welkin-bench-counted hold a second build of the kernels, which counts the arithmetic that it
   executes. Nothing is timed on it. */
#ifndef WELKIN_BENCH_COUNTED_COUNTER_H
#define WELKIN_BENCH_COUNTED_COUNTER_H

#include <stdbool.h>
#include <stdint.h>

/* Vector instructions at the full width. counter.awk knows the first three by their offsets. */
typedef struct Arithmetic {
    uint64_t all;
    uint64_t multiplies; /* of floats, fused or not */
    uint64_t divides;    /* and square roots */
    uint64_t lanes;
} Arithmetic;

/* Not atomic: count on one thread. */
typedef struct Counter {
    Arithmetic arithmetic;
    bool is_on; /* whether the library uses the instrumented kernels */
} Counter;

extern Counter counter;

/* If this names a file, an instrumented program counts from startup, and writes its Arithmetic there at exit. */
#define COUNT_FILE_VARIABLE "WELKIN_COUNT_FILE"

#endif
