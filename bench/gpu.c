/* Benchmarks of the GPU back end. Without a hardware GPU they run on Mesa, at a quarter of the width and height and
   with no targets. A row's roofline bound is the time of a shader that only stores its pixels. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include <welkin/gpu.h>

#include "article.h"
#include "floor.h"
#include "layers/layer_desc.h"
#include "variety.h"

typedef struct GpuRun {
    welkin_gpu *gpu;
    const welkin_scene *scene;
    welkin_image image;
} GpuRun;

static void draw_frame(void *state, double time_s) {
    const GpuRun *run = state;
    welkin_error error;
    welkin_shot shot = {.width = run->image.width, .height = run->image.height, .time_s = time_s};
    require_ok(welkin_gpu_prepare(run->gpu, run->scene, &shot, &error), &error);
    require_ok(welkin_gpu_draw(run->gpu, &run->image, &error), &error);
}

/* Read-back is measured second, while the GPU's clock is still high from the first measurement's warm-up. */
static void time_frames(welkin_gpu *gpu, const welkin_scene *scene, const Workload *workload, Row *on_device,
                        Row *read_back) {
    GpuRun run = {gpu, scene, {.width = workload->width, .height = workload->height, .format = workload->format}};
    on_device->ms = measure_gpu_median_ms(draw_frame, &run);
    run.image.pixels = allocate_zeroed(get_image_bytes(workload));
    read_back->ms = measure_median_ms(draw_frame, &run);
    free(run.image.pixels);
}

/* Read-back copies on all threads. */
static double measure_copy_ms(size_t bytes) {
    cpu_set_t allowed;
    int threads = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return measure_store_ms(bytes, threads);
}

/* The caller sets the targets in `row`. */
static void run_workload(welkin_gpu *gpu, Device device, Workload workload, Row row) {
    if (device == DEVICE_SOFTWARE) {
        workload.width /= 4;
        workload.height /= 4;
    }
    row.label = describe_workload(&workload);
    welkin_scene *scene = matches_filters(row.label) ? load_workload(&workload) : nullptr;
    if (!scene) return;
    Row read_back = {.label = format_label("%s, read back", row.label.text)};
    time_frames(gpu, scene, &workload, &row, &read_back);
    row.roofline_ms = measure_gpu_store_ms(&workload, device, STAGE_COMPUTE);
    read_back.roofline_ms = row.roofline_ms + measure_copy_ms(get_image_bytes(&workload));
    row.baseline = "the article's";
    if (row.min_ratio > 0) row.baseline_ms = measure_reference_ms(&workload, device, STAGE_COMPUTE);
    if (device == DEVICE_SOFTWARE) row.min_ratio = row.max_ms = 0;
    print_row(row);
    print_row(read_back);
    welkin_scene_destroy(scene);
}

void bench_gpu(void) {
    welkin_gpu *gpu;
    welkin_error error;
    Device device = welkin_gpu_open(false, &gpu, nullptr) == WELKIN_OK ? DEVICE_HARDWARE : DEVICE_SOFTWARE;
    if (device == DEVICE_SOFTWARE && welkin_gpu_open(true, &gpu, &error) != WELKIN_OK) {
        report_skip("%s", error.message);
        return;
    }
    begin_table("gpu", format_label("The GPU back end, on %s", welkin_gpu_name(gpu)).text);
    run_workload(gpu, device, (Workload){.preset = "plasma-sun", .width = 4096, .height = 4096}, (Row){.min_ratio = 3});
    run_workload(gpu, device, (Workload){.preset = "night-sky", .width = 4096, .height = 4096}, (Row){.min_ratio = 1});
    for (int i = 0; welkin_preset_at(i); i++) {
        const char *preset = welkin_preset_at(i)->name;
        Row row = {.max_ms = get_max_physical_draw_order(preset) == DRAW_ORDER_CLOUDS ? 4 : 1};
        run_workload(gpu, device, (Workload){.preset = preset, .width = 3840, .height = 2160}, row);
    }
    run_workload(gpu, device, (Workload){"clear-sky", 16384, 8192, {"scene.view=equirect"}, WELKIN_RGBA_HALF}, (Row){});
    for (int i = 0; i < COUNT(varied_workloads); i++)
        if (varied_workloads[i].backends == CPU_AND_GPU)
            run_workload(gpu, device, varied_workloads[i].workload, (Row){});
    welkin_gpu_close(gpu);
}
