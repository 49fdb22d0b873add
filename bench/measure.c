/* Timing, and the loading and rendering of workloads. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "floor.h"
#include "scene/scene.h"

constexpr int MIN_RUNS = 3;
constexpr int MAX_RUNS = 999;
constexpr int LONG_RUN_MS = 1000;
constexpr double FIRST_TIME_S = 3.0;
constexpr double FRAME_S = 1 / 60.0;

void exit_with_error(const char *message) {
    fprintf(stderr, "bench: %s\n", message);
    exit(1);
}

void *allocate_zeroed(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (!memory) exit_with_error("out of memory");
    return memory;
}

double get_monotonic_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double measure_median_ms(StepFunction *step, void *state) {
    double times_ms[MAX_RUNS], elapsed_ms = 0;
    int run_count = 0;
    step(state, FIRST_TIME_S);
    do {
        double start_ms = get_monotonic_ms();
        step(state, FIRST_TIME_S + (run_count + 1) * FRAME_S);
        elapsed_ms += times_ms[run_count++] = get_monotonic_ms() - start_ms;
    } while (run_count < MAX_RUNS &&
             (elapsed_ms < 1e3 * options.seconds || (run_count < MIN_RUNS && elapsed_ms < LONG_RUN_MS)));
    qsort(times_ms, (size_t)run_count, sizeof *times_ms, compare_doubles);
    return times_ms[run_count / 2];
}

double measure_gpu_median_ms(StepFunction *step, void *state) {
    step(state, FIRST_TIME_S);
    for (double start_ms = get_monotonic_ms(); get_monotonic_ms() - start_ms < 5e3 * options.seconds;)
        step(state, FIRST_TIME_S);
    return measure_median_ms(step, state);
}

welkin_scene *load_workload(Workload *workload) {
    welkin_scene *scene;
    welkin_error error;
    if (welkin_scene_load(workload->preset, &scene, nullptr) != WELKIN_OK) {
        report_skip("there is no preset %s", workload->preset);
        return nullptr;
    }
    for (const char *const *setting = workload->settings; *setting; setting++) {
        int key_length = (int)strcspn(*setting, "=");
        require_ok(
            welkin_set_text(scene, format_label("%.*s", key_length, *setting).text, *setting + key_length + 1, &error),
            &error);
    }
    if (workload->width) return scene;
    bool is_sprite = welkin_scene_view(scene) == WELKIN_VIEW_SPRITE;
    workload->width = is_sprite ? 1024 : 1920;
    workload->height = is_sprite ? 1024 : 1080;
    return scene;
}

Label describe_workload(const Workload *workload) {
    static const char *const formats[] = {"", ", 16-bit", ", half", ", float"};
    Label label =
        format_label("%s %dx%d%s", workload->preset, workload->width, workload->height, formats[workload->format]);
    for (const char *const *setting = workload->settings; *setting; setting++)
        label = format_label("%s, %s", label.text, strchr(*setting, '.') + 1);
    return label;
}

typedef struct ApiRun {
    const welkin_scene *scene;
    welkin_frame *frame;
    welkin_shot shot;
    welkin_image image;
} ApiRun;

static void prepare_frame(ApiRun *run, double time_s) {
    welkin_error error;
    run->shot.time_s = time_s;
    require_ok(welkin_prepare(run->frame, run->scene, &run->shot, &error), &error);
}

static void draw_frame(void *state, double time_s) {
    ApiRun *run = state;
    welkin_error error;
    prepare_frame(run, time_s);
    require_ok(welkin_draw(run->frame, &run->image, &error), &error);
}

static size_t count_pixels(const Workload *workload) { return (size_t)workload->width * (size_t)workload->height; }

size_t get_image_bytes(const Workload *workload) {
    return count_pixels(workload) * welkin_pixel_bytes(workload->format);
}

static ApiRun open_run(const welkin_scene *scene, const Workload *workload, int threads) {
    void *pixels = allocate_zeroed(get_image_bytes(workload));
    return (ApiRun){
        scene,
        welkin_frame_create(),
        {.width = workload->width, .height = workload->height, .threads = threads, .simd = options.simd},
        {.pixels = pixels, .width = workload->width, .height = workload->height, .format = workload->format}};
}

static void close_run(ApiRun *run) {
    welkin_frame_destroy(run->frame);
    free(run->image.pixels);
}

double measure_api_trial_ms(const welkin_scene *scene, const Workload *workload, int threads) {
    ApiRun run = open_run(scene, workload, threads);
    double ms = measure_median_ms(draw_frame, &run);
    close_run(&run);
    return ms;
}

double measure_api_ms(const welkin_scene *scene, const Workload *workload, int threads) {
    ApiRun run = open_run(scene, workload, threads);
    double ms = measure_median_ms(draw_frame, &run);
    for (int i = 1; i < TRIAL_COUNT && ms < LONG_RUN_MS / 10.0; i++) ms = fmin(ms, measure_median_ms(draw_frame, &run));
    close_run(&run);
    return ms;
}

void set_api_roofline(Row *row, const welkin_scene *scene, const Workload *workload, int threads) {
    ApiRun run = open_run(scene, workload, 1);
    prepare_frame(&run, FIRST_TIME_S); /* builds cached textures, which are neither timed nor counted */
    Arithmetic arithmetic = count_arithmetic(draw_frame, &run, FIRST_TIME_S + FRAME_S);
    close_run(&run);
    row->roofline_ms =
        fmax(estimate_arithmetic_ms(arithmetic, threads), measure_store_ms(get_image_bytes(workload), threads));
    row->operations_per_pixel = (double)(arithmetic.all * arithmetic.lanes) / (double)count_pixels(workload);
}

int get_max_physical_draw_order(const char *preset) {
    welkin_scene *scene = load_workload(&(Workload){.preset = preset});
    int draw_order = -1;
    for (int i = FIRST_LAYER; scene && i < scene->section_count; i++) {
        const LayerDesc *desc = scene->sections[i].desc;
        for (int pass_index = 0;
             desc->traits & PHYSICAL && pass_index < MAX_LAYER_PASSES && desc->passes[pass_index].shade; pass_index++)
            if ((int)desc->passes[pass_index].draw_order > draw_order)
                draw_order = (int)desc->passes[pass_index].draw_order;
    }
    welkin_scene_destroy(scene);
    return draw_order;
}
