/* A common interface to the CPU and GPU back ends. */
#ifndef WELKIN_BAKE_RENDERER_H
#define WELKIN_BAKE_RENDERER_H

#include <welkin/gpu.h>

#include "bake/resolve_job.h"

typedef struct Renderer {
    const ResolvedBakeJob *resolved;
    welkin_frame *frame;             /* draws if `gpu` is nullptr; always used for light queries */
    welkin_gpu *gpu;                 /* or nullptr */
    double frame_time_s, gpu_time_s; /* the time for which each is prepared, or NaN */
} Renderer;

/* WELKIN_BACKEND_AUTO selects a hardware GPU if there is one and wk_is_gpu_faster is true. Close `renderer` even after
   a failure. */
welkin_status wk_renderer_open(Renderer *renderer, const ResolvedBakeJob *resolved, welkin_backend backend,
                               welkin_error *error);
void wk_renderer_close(Renderer *renderer);

/* Prepares only `renderer->frame`. */
welkin_status wk_renderer_prepare_cpu_frame(Renderer *renderer, double time_s, welkin_error *error);
/* Prepares the back end that draws. */
welkin_status wk_renderer_prepare(Renderer *renderer, double time_s, welkin_error *error);
/* On the CPU, threads may call this concurrently if `renderer` is already prepared for `time_s`. */
welkin_status wk_renderer_draw(Renderer *renderer, double time_s, const welkin_image *image, welkin_error *error);

/* Whether the job would finish sooner on a GPU, including start-up. Uses a cost model and no timing, so the result is
   deterministic on one machine. */
bool wk_is_gpu_faster(const ResolvedBakeJob *resolved, int core_count);

#endif
