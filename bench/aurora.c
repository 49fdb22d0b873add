/* Compares the aurora's LUTs with the uniform ray march of fewest steps that matches their PSNR against a converged
   march. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "bench.h"

/* PSNR is measured on every ROW_STEP-th row. The step is odd, to cover rows both on and between low-resolution
   samples. */
constexpr int ROW_STEP = 27;
constexpr int CONVERGED_STEPS = 1024;

static size_t get_sample_count(const Workload *workload) {
    return (size_t)workload->width * (size_t)(workload->height / ROW_STEP) * 4;
}

static void set_steps(welkin_scene *scene, int steps) {
    welkin_error error;
    require_ok(welkin_set(scene, "aurora.steps", steps, &error), &error);
}

static uint16_t *sample_rows(welkin_scene *scene, const Workload *workload, int steps) {
    welkin_error error;
    uint16_t *samples = allocate_zeroed(get_sample_count(workload) * sizeof *samples);
    welkin_frame *frame = welkin_frame_create();
    if (!frame) exit_with_error("out of memory");
    set_steps(scene, steps);
    welkin_shot shot = {.width = workload->width, .height = workload->height, .time_s = 3, .threads = options.threads};
    require_ok(welkin_prepare(frame, scene, &shot, &error), &error);
    for (int row = 0; row < workload->height / ROW_STEP; row++) {
        welkin_image image = {.pixels = samples + (size_t)row * (size_t)workload->width * 4,
                              .y = row * ROW_STEP + ROW_STEP / 2,
                              .width = workload->width,
                              .height = 1,
                              .format = WELKIN_RGBA16};
        require_ok(welkin_draw(frame, &image, &error), &error);
    }
    welkin_frame_destroy(frame);
    return samples;
}

static double compute_psnr_db(welkin_scene *scene, const Workload *workload, int steps, const uint16_t *converged) {
    uint16_t *samples = sample_rows(scene, workload, steps);
    double squared_error_sum = 0;
    for (size_t i = 0; i < get_sample_count(workload); i++)
        squared_error_sum += pow((samples[i] - converged[i]) / 65535.0, 2);
    free(samples);
    return -10 * log10(squared_error_sum / (0.75 * (double)get_sample_count(workload))); /* alpha never differs */
}

static void compare_with_march(Workload workload) {
    if (!matches_filters(describe_workload(&workload))) return;
    welkin_scene *scene = load_workload(&workload);
    if (!scene) return;
    uint16_t *converged = sample_rows(scene, &workload, CONVERGED_STEPS);
    double lut_db = compute_psnr_db(scene, &workload, 0, converged), march_db = 0;
    Row row = {.label = format_label("%s, %.1f dB", describe_workload(&workload).text, lut_db),
               .ms = measure_api_ms(scene, &workload, options.threads),
               .min_ratio = 10};
    int steps = 7;
    while (march_db < lut_db && steps < CONVERGED_STEPS / 2) {
        steps += steps / 5;
        march_db = compute_psnr_db(scene, &workload, steps, converged);
    }
    Label baseline = format_label("%d steps, %.1f dB", steps, march_db);
    row.baseline = baseline.text;
    row.baseline_ms = measure_api_ms(scene, &workload, options.threads);
    print_row(row);
    free(converged);
    welkin_scene_destroy(scene);
}

void bench_march(void) {
    static const char *const presets[] = {"aurora", "aurora-quiet-arc", "aurora-storm", "aurora-dusk"};
    begin_table("march", "The aurora beside an even march of equal quality");
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++)
        compare_with_march((Workload){.preset = presets[i], .width = 1920, .height = 1080});
}
