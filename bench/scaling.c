/* Thread scaling: one thread against all threads. A shared host's speed drifts, so the two measurements alternate, and
   a row reports the round with the median ratio. An embarrassingly parallel loop is interleaved with them, to show the
   machine's own scaling limit. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "peak.h"

constexpr int ROUND_COUNT = 5;

typedef struct Round {
    double serial_ms, parallel_ms;
} Round;

/* Returns the number of physical cores among the logical processors in `allowed`. */
static int count_cores(const cpu_set_t *allowed) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, allowed)) continue;
        FILE *file = fopen(format_label("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu).text, "r");
        char siblings[64];
        CPU_SET(file && fgets(siblings, sizeof siblings, file) ? strtol(siblings, nullptr, 10) : cpu, &cores);
        if (file) fclose(file);
    }
    return CPU_COUNT(&cores);
}

typedef struct Loop {
    int bursts, threads;
} Loop;

static void run_loop(void *state, double time_s) {
    (void)time_s;
    const Loop *loop = state;
    bool is_avx512 = options.simd != WELKIN_SIMD_AVX2 && welkin_simd_available(WELKIN_SIMD_AVX512);
#pragma omp parallel for schedule(dynamic) num_threads(loop->threads)
    for (int i = 0; i < loop->bursts; i++) run_burst(MULTIPLY, is_avx512);
}

/* The loop is sized to last `frame_ms`, so that thread wake-up is the same fraction of both measurements. */
static Round time_loop(double frame_ms, int threads) {
    int bursts = 1 + (int)(frame_ms / measure_median_ms(run_loop, &(Loop){1, 1}));
    Round round = {.serial_ms = measure_median_ms(run_loop, &(Loop){bursts, 1})};
    round.parallel_ms = measure_median_ms(run_loop, &(Loop){bursts, threads});
    return round;
}

static double get_speedup(const Round *round) { return round->serial_ms / round->parallel_ms; }

static int compare_speedups(const void *a, const void *b) {
    return (get_speedup(a) > get_speedup(b)) - (get_speedup(a) < get_speedup(b));
}

static Row make_median_row(const char *name, Round rounds[ROUND_COUNT]) {
    qsort(rounds, ROUND_COUNT, sizeof *rounds, compare_speedups);
    return (Row){.label = format_label("%s, rounds from %.2f to %.2f", name, get_speedup(rounds),
                                       get_speedup(rounds + ROUND_COUNT - 1)),
                 .ms = rounds[ROUND_COUNT / 2].parallel_ms,
                 .baseline = "one thread",
                 .baseline_ms = rounds[ROUND_COUNT / 2].serial_ms};
}

static void measure_scaling(Workload workload, int threads, int cores) {
    Label label = describe_workload(&workload);
    welkin_scene *scene = matches_filters(label) ? load_workload(&workload) : nullptr;
    if (!scene) return;
    bool has_loop = welkin_simd_available(WELKIN_SIMD_AVX2);
    if (!has_loop) report_skip("the perfectly parallel loop needs AVX2");
    Round frames[ROUND_COUNT], loops[ROUND_COUNT];
    for (int i = 0; i < ROUND_COUNT; i++) {
        frames[i].serial_ms = measure_api_trial_ms(scene, &workload, 1);
        frames[i].parallel_ms = measure_api_trial_ms(scene, &workload, threads);
        if (has_loop) loops[i] = time_loop(frames[i].serial_ms, threads);
    }
    Row row = make_median_row(label.text, frames);
    row.min_ratio = 0.85 * cores;
    set_api_roofline(&row, scene, &workload, cores);
    print_row(row);
    if (has_loop) print_row(make_median_row("a perfectly parallel loop beside it", loops));
    welkin_scene_destroy(scene);
}

void bench_scaling(void) {
    static const char *const presets[] = {"plasma-sun", "night-sky", "aurora", "clear-sky"};
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    int threads = CPU_COUNT(&allowed), cores = count_cores(&allowed);
    begin_table("scaling", format_label("Every core: %d threads on %d physical cores", threads, cores).text);
    for (int i = 0; i < COUNT(presets); i++) measure_scaling((Workload){SIZED(presets[i], 4096, 4096)}, threads, cores);
}
