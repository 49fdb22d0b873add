/* Benchmarks of the C API on the CPU. A row's roofline bound is the greater of its arithmetic time and its pixel store
   time. */
#include <stdio.h>
#include <string.h>

#include "article.h"
#include "floor.h"
#include "variety.h"

#define DAY "scene.date=2025-06-21T12:00Z"
#define TIME_LAPSE "scene.time_lapse=600"

/* Measures `workload` into `row`. Returns false if a filter excludes it or its preset is missing. */
static bool measure_workload(Workload workload, Row *row) {
    if (workload.width && !matches_filters(describe_workload(&workload))) return false;
    welkin_scene *scene = load_workload(&workload);
    row->label = describe_workload(&workload);
    bool is_measured = scene && matches_filters(row->label);
    if (is_measured) {
        row->ms = measure_api_ms(scene, &workload, options.threads);
        set_api_roofline(row, scene, &workload, options.threads);
    }
    welkin_scene_destroy(scene);
    return is_measured;
}

void bench_reference_shaders(void) {
    static const char *const presets[] = {"plasma-sun", "night-sky"};
    static const int sizes[][2] = {{256, 256}, {1024, 1024}, {1920, 1080}, {3840, 2160}};
    begin_table("articles", "The C API beside the articles' shaders on Mesa");
    for (int i = 0; i < COUNT(presets) * COUNT(sizes); i++) {
        Workload workload = {.preset = presets[i / COUNT(sizes)],
                             .width = sizes[i % COUNT(sizes)][0],
                             .height = sizes[i % COUNT(sizes)][1]};
        Row row = {.min_ratio = 4};
        if (!measure_workload(workload, &row)) continue;
        row.baseline_ms = measure_reference_ms(&workload, DEVICE_SOFTWARE, STAGE_FRAGMENT);
        double compute_ms = measure_reference_ms(&workload, DEVICE_SOFTWARE, STAGE_COMPUTE);
        Label baseline = format_label("as compute %.3g ms, as fragment", compute_ms);
        row.baseline = baseline.text;
        print_row(row);
    }
    if (!get_last_device_name()[0]) return;
    printf("\nMesa is %s. In a wide image the reference shader stretches its sun, while Welkin's stays round and so "
           "covers fewer pixels: the square rows are the like-for-like ones.\n",
           get_last_device_name());
}

static double measure_plasma_sun_ms(void) {
    Workload workload = {.preset = "plasma-sun"};
    welkin_scene *scene = load_workload(&workload);
    double ms = scene ? measure_api_ms(scene, &workload, options.threads) : 0;
    welkin_scene_destroy(scene);
    return ms;
}

void bench_presets(void) {
    static const struct {
        Workload workload;
        double fps;
    } fps_targets[] = {
        {{.preset = "clear-sky", .settings = {DAY, TIME_LAPSE}}, 60},
        {{.preset = "clear-sky", .settings = {NIGHT, TIME_LAPSE}}, 60},
        {{SIZED("cloudy-sky", 1280, 720)}, 10},
    };
    static const Workload simple_suns[] = {{SIZED("layered-sun", 1024, 1024)}, {SIZED("painted-sun", 1024, 1024)}};
    begin_table("presets", "Every preset through the C API");
    for (int i = 0; welkin_preset_at(i); i++) {
        const char *name = welkin_preset_at(i)->name;
        Row row = {.max_ms = strcmp(name, "aurora") == 0 ? 1000 / 60.0 : 0};
        if (measure_workload((Workload){.preset = name}, &row)) print_row(row);
    }
    for (int i = 0; i < COUNT(simple_suns); i++) {
        Row row = {.baseline = "plasma-sun", .min_ratio = 1};
        if (!measure_workload(simple_suns[i], &row)) continue;
        row.baseline_ms = measure_plasma_sun_ms();
        print_row(row);
    }
    for (int i = 0; i < COUNT(fps_targets); i++) {
        Row row = {.max_ms = 1000 / fps_targets[i].fps};
        if (measure_workload(fps_targets[i].workload, &row)) print_row(row);
    }
}

void bench_variety(void) {
    begin_table("variety", "Other sizes, views, formats and parameters");
    for (int i = 0; i < COUNT(varied_workloads); i++) {
        Row row = {};
        if (measure_workload(varied_workloads[i].workload, &row)) print_row(row);
    }
}

typedef struct ParameterChange {
    const char *preset, *key;
    double values[2];
} ParameterChange;

typedef struct ChangeRun {
    const ParameterChange *change;
    welkin_scene *scene;
    welkin_frame *frame; /* nullptr to create a new frame in each iteration */
    int threads, iteration;
} ChangeRun;

static void change_and_prepare(void *state, double time_s) {
    (void)time_s;
    ChangeRun *run = state;
    welkin_error error;
    welkin_frame *frame = run->frame ? run->frame : welkin_frame_create();
    require_ok(welkin_set(run->scene, run->change->key, run->change->values[run->iteration++ % 2], &error), &error);
    require_ok(
        welkin_prepare(frame, run->scene,
                       &(welkin_shot){.width = 1920, .height = 1080, .threads = run->threads, .simd = options.simd},
                       &error),
        &error);
    if (!run->frame) welkin_frame_destroy(frame);
}

void bench_changes(void) {
    static const ParameterChange changes[] = {
        {"plasma-sun", "plasma_sun.sun_radius", {0.25, 0.3}},
        {"aurora", "camera.yaw", {0, 10}},
        {"clear-sky", "camera.yaw", {0, 10}},
        {"clear-sky", "scene.sun_elevation", {20, 30}},
        {"clear-sky", "atmosphere.haze", {1, 0.5}},
        {"cloudy-sky", "clouds.coverage", {0.3, 0.6}},
    };
    begin_table("changes", "Changing one parameter and preparing again");
    for (const ParameterChange *change = changes; change < changes + COUNT(changes); change++) {
        Row row = {.label = format_label("%s, %s", change->preset, change->key), .baseline = "a new frame"};
        ChangeRun run = {change,
                         matches_filters(row.label) ? load_workload(&(Workload){.preset = change->preset}) : nullptr,
                         nullptr, options.threads, 0};
        if (!run.scene) continue;
        row.baseline_ms = measure_median_ms(change_and_prepare, &run);
        run.frame = welkin_frame_create();
        row.ms = measure_median_ms(change_and_prepare, &run);
        run.threads = 1;
        row.roofline_ms = estimate_arithmetic_ms(count_arithmetic(change_and_prepare, &run, 0), options.threads);
        print_row(row);
        welkin_frame_destroy(run.frame);
        welkin_scene_destroy(run.scene);
    }
}
