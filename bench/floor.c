#include "floor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "peak.h"

#pragma weak counter /* defined only in welkin-bench-counted */

typedef struct StoreRun {
    char *memory;
    size_t bytes_per_thread;
    int threads;
} StoreRun;

static void store_bytes(void *state, double time_s) {
    const StoreRun *run = state;
#pragma omp parallel for num_threads(run->threads)
    for (int i = 0; i < run->threads; i++)
        memset(run->memory + (size_t)i * run->bytes_per_thread, (int)time_s, run->bytes_per_thread);
}

double measure_store_ms(size_t bytes, int threads) {
    char *memory = allocate_zeroed(bytes);
    double seconds = options.seconds;
    options.seconds /= 10; /* the variance is low */
    double serial_ms = measure_median_ms(store_bytes, &(StoreRun){memory, bytes, 1});
    double parallel_ms = measure_median_ms(store_bytes, &(StoreRun){memory, bytes / (size_t)threads, threads});
    options.seconds = seconds;
    free(memory);
    return fmin(serial_ms, parallel_ms);
}

double measure_gpu_store_ms(const Workload *workload, Device device, Stage stage) {
    static int cached_key[4];
    static double ms;
    int key[4] = {workload->width, workload->height, device, stage};
    if (memcmp(key, cached_key, sizeof key) != 0) ms = measure_store_shader_ms(workload, device, stage);
    memcpy(cached_key, key, sizeof key);
    return ms;
}

bool can_count_arithmetic(void) {
    if (&counter && welkin_simd_available(WELKIN_SIMD_AVX2)) return true;
    report_skip("floors count bytes alone; arithmetic needs welkin-bench-counted, and AVX2 or AVX-512");
    return false;
}

Arithmetic count_arithmetic(StepFunction *step, void *state, double time_s) {
    if (!can_count_arithmetic()) return (Arithmetic){};
    counter = (Counter){.is_on = true};
    step(state, time_s);
    counter.is_on = false;
    return counter.arithmetic;
}

/* Returns the single-thread time per instruction in the fastest burst so far, so timing noise can only lower a
   bound. */
static double measure_instruction_ms(Instruction instruction, bool is_avx512) {
    constexpr int RUN_COUNT = 20;
    static double min_ms[2][INSTRUCTION_TYPE_COUNT];
    double *ms = &min_ms[is_avx512][instruction];
    for (int i = 0; i < RUN_COUNT; i++) {
        double start_ms = get_monotonic_ms();
        run_burst(instruction, is_avx512);
        double run_ms = get_monotonic_ms() - start_ms;
        *ms = *ms > 0 ? fmin(*ms, run_ms) : run_ms;
    }
    return *ms / BURST_INSTRUCTIONS;
}

/* Execution ports run in parallel, so the busiest instruction class sets the bound. Integer adds can use every vector
   port. */
double estimate_arithmetic_ms(Arithmetic arithmetic, int threads) {
    if (arithmetic.all == 0) return 0;
    bool is_avx512 = arithmetic.lanes == 16;
    double all_ms = (double)arithmetic.all * measure_instruction_ms(INTEGER_ADD, is_avx512);
    double multiplies_ms = (double)arithmetic.multiplies * measure_instruction_ms(MULTIPLY, is_avx512);
    double divides_ms = (double)arithmetic.divides * measure_instruction_ms(DIVIDE, is_avx512);
    return fmax(all_ms, fmax(multiplies_ms, divides_ms)) / threads;
}
