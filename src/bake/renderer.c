#include "bake/renderer.h"

#include <math.h>
#include <unistd.h>

#include "scene/scene.h"

/* Approximate costs on a desktop machine. Compile times assume a cold driver shader cache. */
static constexpr double GPU_STARTUP_S = 0.2;
static constexpr double COMPILE_STYLISED_PASS_S = 0.2;
static constexpr double COMPILE_PHYSICAL_PASS_S = 0.5;
static constexpr double GPU_FRAME_S = 0.3e-3;
static constexpr double READBACK_NS_PER_BYTE = 0.25;

/* Single-core time for one pixel of one pass. Ray-marched volumes dominate. */
static constexpr double CLOUD_PIXEL_NS = 80;
static constexpr double AURORA_PIXEL_NS = 10;
static constexpr double DEFAULT_PIXEL_NS = 1.3;

static double estimate_pixel_cost_ns(const LayerDesc *layer, DrawOrder draw_order) {
    if (draw_order == DRAW_ORDER_CLOUDS && layer->traits & PHYSICAL) return CLOUD_PIXEL_NS;
    return draw_order == DRAW_ORDER_AURORA ? AURORA_PIXEL_NS : DEFAULT_PIXEL_NS;
}

bool wk_is_gpu_faster(const ResolvedBakeJob *resolved, int core_count) {
    double pixel_ns = 0, startup_s = GPU_STARTUP_S;
    for (int i = FIRST_LAYER; i < resolved->scene->section_count; i++) {
        const LayerDesc *layer = resolved->scene->sections[i].desc;
        for (int pass = 0; pass < MAX_LAYER_PASSES && layer->passes[pass].shade; pass++) {
            pixel_ns += estimate_pixel_cost_ns(layer, layer->passes[pass].draw_order);
            startup_s += layer->traits & PHYSICAL ? COMPILE_PHYSICAL_PASS_S : COMPILE_STYLISED_PASS_S;
        }
    }
    welkin_shot shot = make_job_shot(resolved, 0);
    double saved_ns = pixel_ns / core_count - READBACK_NS_PER_BYTE * (double)welkin_pixel_bytes(resolved->pixel_format);
    return resolved->total_frame_count * (1e-9 * saved_ns * shot.width * shot.height - GPU_FRAME_S) > startup_s;
}

welkin_status wk_renderer_open(Renderer *renderer, const ResolvedBakeJob *resolved, welkin_backend backend,
                               welkin_error *error) {
    *renderer =
        (Renderer){.resolved = resolved, .frame = welkin_frame_create(), .frame_time_s = NAN, .gpu_time_s = NAN};
    if (!renderer->frame) return wk_fail_no_memory(error);
    if (backend == WELKIN_BACKEND_GPU) return welkin_gpu_open(true, &renderer->gpu, error);
    /* Uses the machine's core count, not job.threads, so that --threads never changes the output. */
    if (backend == WELKIN_BACKEND_CPU || !wk_is_gpu_faster(resolved, (int)sysconf(_SC_NPROCESSORS_ONLN)))
        return WELKIN_OK;
    if (welkin_gpu_open(false, &renderer->gpu, nullptr) == WELKIN_OK &&
        wk_renderer_prepare(renderer, wk_get_frame_time_s(resolved, 0), nullptr) == WELKIN_OK)
        return WELKIN_OK;
    welkin_gpu_close(renderer->gpu);
    renderer->gpu = nullptr;
    return WELKIN_OK;
}

void wk_renderer_close(Renderer *renderer) {
    welkin_gpu_close(renderer->gpu);
    welkin_frame_destroy(renderer->frame);
}

welkin_status wk_renderer_prepare_cpu_frame(Renderer *renderer, double time_s, welkin_error *error) {
    if (renderer->frame_time_s == time_s) return WELKIN_OK;
    welkin_shot shot = make_job_shot(renderer->resolved, time_s);
    TRY(welkin_prepare(renderer->frame, renderer->resolved->scene, &shot, error));
    renderer->frame_time_s = time_s;
    return WELKIN_OK;
}

welkin_status wk_renderer_prepare(Renderer *renderer, double time_s, welkin_error *error) {
    if (!renderer->gpu) return wk_renderer_prepare_cpu_frame(renderer, time_s, error);
    if (renderer->gpu_time_s == time_s) return WELKIN_OK;
    welkin_shot shot = make_job_shot(renderer->resolved, time_s);
    TRY(welkin_gpu_prepare(renderer->gpu, renderer->resolved->scene, &shot, error));
    renderer->gpu_time_s = time_s;
    return WELKIN_OK;
}

welkin_status wk_renderer_draw(Renderer *renderer, double time_s, const welkin_image *image, welkin_error *error) {
    TRY(wk_renderer_prepare(renderer, time_s, error));
    return renderer->gpu ? welkin_gpu_draw(renderer->gpu, image, error) : welkin_draw(renderer->frame, image, error);
}
