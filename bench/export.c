/* Benchmarks of the glsl export's fragment shaders, including the passes that run every frame. Without a hardware GPU
   they run on Mesa, at a quarter of the width and height and with no targets. */
#include "article.h"
#include "floor.h"
#include "support/player.h"
#include "variety.h"

static void play_frame(void *player, double time_s) { render_player_frame(player, time_s); }

static double measure_export_ms(const welkin_scene *scene, const Workload *workload, Device device, bool is_frozen) {
    GlContext context;
    if (!wk_gl_open_context(&context, device == DEVICE_SOFTWARE)) exit_with_error("cannot open OpenGL for an export");
    welkin_error error;
    Player player = {};
    require_ok(open_player(&player, scene, is_frozen, workload->width, workload->height, &error), &error);
    double ms = measure_gpu_median_ms(play_frame, &player);
    wk_gl_close_context(&context);
    return ms;
}

static void run_workload(Device device, Workload workload, bool is_frozen, double min_ratio) {
    if (device == DEVICE_SOFTWARE) {
        workload.width /= 4;
        workload.height /= 4;
    }
    Row row = {.label = format_label("%s, %s", describe_workload(&workload).text, is_frozen ? "frozen" : "live"),
               .baseline = "the article's"};
    welkin_scene *scene = matches_filters(row.label) ? load_workload(&workload) : nullptr;
    if (!scene) return;
    row.ms = measure_export_ms(scene, &workload, device, is_frozen);
    row.roofline_ms = measure_gpu_store_ms(&workload, device, STAGE_FRAGMENT);
    if (min_ratio > 0) row.baseline_ms = measure_reference_ms(&workload, device, STAGE_FRAGMENT);
    if (device == DEVICE_HARDWARE) row.min_ratio = min_ratio;
    print_row(row);
    welkin_scene_destroy(scene);
}

void bench_exports(void) {
    GlContext context;
    Device device = wk_gl_open_context(&context, false) ? DEVICE_HARDWARE : DEVICE_SOFTWARE;
    if (device == DEVICE_SOFTWARE && !wk_gl_open_context(&context, true)) {
        report_skip("there is no OpenGL device for the exports");
        return;
    }
    begin_table("export", format_label("Exported fragment shaders, on %s", glGetString(GL_RENDERER)).text);
    wk_gl_close_context(&context);
    for (int is_frozen = 0; is_frozen < 2; is_frozen++) {
        run_workload(device, (Workload){.preset = "plasma-sun", .width = 4096, .height = 4096}, is_frozen, 3);
        run_workload(device, (Workload){.preset = "night-sky", .width = 4096, .height = 4096}, is_frozen, 1);
    }
    for (int i = 0; welkin_preset_at(i); i++)
        run_workload(device, (Workload){.preset = welkin_preset_at(i)->name, .width = 1920, .height = 1080}, false, 0);
    run_workload(device, (Workload){"cloudy-sky", 1920, 1080, .settings = {"scene.quality=game"}}, false, 0);
    run_workload(device, (Workload){"cloudy-sky", 1920, 1080, .settings = {"scene.quality=mobile"}}, false, 0);
    for (int i = 0; i < COUNT(varied_workloads); i++)
        if (varied_workloads[i].backends == CPU_AND_GPU) run_workload(device, varied_workloads[i].workload, false, 0);
}
