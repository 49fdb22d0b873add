/* Shared by all benchmarks: options, timing, workloads and report rows. */
#ifndef WELKIN_BENCH_BENCH_H
#define WELKIN_BENCH_BENCH_H

#include <welkin/render.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

typedef struct Options {
    const char *program;            /* path of the welkin executable */
    const char *baseline_directory; /* holds the reference shaders and Blender's script */
    int threads;                    /* for every table except `scaling` */
    double seconds;                 /* minimum duration of each measurement */
    welkin_simd simd;               /* for the C API's rows */
    char **filters;                 /* terminated by nullptr */
} Options;

extern Options options;

/* The scheduler sometimes keeps all of a process's threads on one core for a whole run, so CPU measurements, of both
   Mesa and Welkin, take the lowest of this many medians. */
constexpr int TRIAL_COUNT = 3;

/* A scene and the size and format at which to render it. */
typedef struct Workload {
    const char *preset;
    int width, height;       /* 0 for the view's default size */
    const char *settings[6]; /* "key=value", terminated by nullptr */
    welkin_format format;
} Workload;

#define SIZED(name, w, h) .preset = (name), .width = (w), .height = (h)

typedef struct Label {
    char text[256];
} Label;

/* A member of 0 is unset. A row passes if it meets each of `min_ratio`, `max_ms` and `max_mib` that is set. */
typedef struct Row {
    Label label;
    double ms, mib;
    const char *baseline;
    double baseline_ms, baseline_mib;
    double roofline_ms, operations_per_pixel;
    double min_ratio, max_ms, max_mib;
} Row;

/* Starts table `name`. `heading` is printed before its first row, if there is one. */
void begin_table(const char *name, const char *heading);
/* Returns whether every filter equals the table's name or occurs in `label`. */
bool matches_filters(Label label);
void print_row(Row row);
/* Prints the reason for a skipped measurement to stderr, once per distinct message. */
__attribute__((format(printf, 1, 2))) void report_skip(const char *format, ...);
int get_miss_count(void);

__attribute__((format(printf, 1, 2))) Label format_label(const char *format, ...);
[[noreturn]] void exit_with_error(const char *message);
static inline void require_ok(welkin_status status, const welkin_error *error) {
    if (status != WELKIN_OK) exit_with_error(error->message);
}
void *allocate_zeroed(size_t bytes);

/* A callback to time or count. `time_s` is the scene time, which advances by one frame per call. */
typedef void StepFunction(void *state, double time_s);

double get_monotonic_ms(void);
/* Returns the median duration of `step`, after one warm-up call. */
double measure_median_ms(StepFunction *step, void *state);
/* Like measure_median_ms with a longer warm-up: a GPU's clock falls to a fifth while a shader compiles. */
double measure_gpu_median_ms(StepFunction *step, void *state);

/* Loads the scene and sets an unset size to its default. Returns nullptr and reports a skip if this build lacks the
   preset. */
welkin_scene *load_workload(Workload *workload);
Label describe_workload(const Workload *workload);
size_t get_image_bytes(const Workload *workload);
/* Returns the DrawOrder of the preset's frontmost physical pass, or -1 if the preset is stylised. */
int get_max_physical_draw_order(const char *preset);

/* Time welkin_prepare plus welkin_draw. The first returns one median; the second, the lowest of TRIAL_COUNT. */
double measure_api_trial_ms(const welkin_scene *scene, const Workload *workload, int threads);
double measure_api_ms(const welkin_scene *scene, const Workload *workload, int threads);
/* Sets the roofline bound of `row` for one frame: the greater of its arithmetic time and its pixel store time. */
void set_api_roofline(Row *row, const welkin_scene *scene, const Workload *workload, int threads);

void bench_reference_shaders(void);
void bench_presets(void);
void bench_march(void);
void bench_variety(void);
void bench_changes(void);
void bench_scaling(void);
void bench_programs(void);
void bench_gpu(void);
void bench_exports(void);

#endif
