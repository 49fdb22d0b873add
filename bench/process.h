/* Times child processes, which write to a scratch directory. */
#ifndef WELKIN_BENCH_PROCESS_H
#define WELKIN_BENCH_PROCESS_H

#include "bench.h"

void create_scratch_directory(void);
void remove_scratch_directory(void);

/* Sets the time, peak memory and roofline bound of `welkin render ARGUMENTS -o FILE` in `row`. `arguments` is
   space-separated. Returns false and reports a skip if the command fails. The bound is the start-up time plus the
   greater of two times that may overlap: the kernels' arithmetic, and writing as many bytes as the output. */
bool measure_render(const char *arguments, const char *file, Row *row);

/* Sets the baseline of `row` to Blender's clear 4096x2048 sky, or reports a skip. */
void set_blender_baseline(Row *row);

#endif
