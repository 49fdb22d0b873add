/* Roofline bounds: the minimum time to store a workload's bytes and to execute its arithmetic. */
#ifndef WELKIN_BENCH_FLOOR_H
#define WELKIN_BENCH_FLOOR_H

#include "article.h"
#include "counted/counter.h"

/* Returns the time to store `bytes`, on one thread or on `threads`, whichever is faster. */
double measure_store_ms(size_t bytes, int threads);
/* Returns measure_store_shader_ms, cached across consecutive calls with the same size, device and stage. */
double measure_gpu_store_ms(const Workload *workload, Device device, Stage stage);

/* Returns false and reports a skip if this executable or processor cannot count arithmetic instructions. */
bool can_count_arithmetic(void);
/* Counts the kernels' instructions in one call of `step`, which must use one thread. Returns zeros if counting is
   unavailable. */
Arithmetic count_arithmetic(StepFunction *step, void *state, double time_s);
/* Returns the time to execute `arithmetic` on `threads` threads at this machine's peak throughput. */
double estimate_arithmetic_ms(Arithmetic arithmetic, int threads);

#endif
