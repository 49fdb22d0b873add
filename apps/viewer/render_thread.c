#include "render_thread.h"

#include <stdlib.h>

#include "../cli/clock.h"
#include "core/error.h"
#include "sdl.h"

static void wait_for_semaphore(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) continue; /* interrupted by a signal */
}

static welkin_status draw_on_gpu(RenderThread *render_thread) {
    TRY(welkin_gpu_prepare(render_thread->gpu, render_thread->scene, &render_thread->shot, &render_thread->error));
    return welkin_gpu_draw(render_thread->gpu, &render_thread->image, &render_thread->error);
}

static welkin_status draw_image(RenderThread *render_thread) {
    size_t bytes = 4 * (size_t)render_thread->image.width * (size_t)render_thread->image.height;
    if (bytes > render_thread->capacity) {
        free(render_thread->image.pixels);
        render_thread->image.pixels = malloc(bytes);
        render_thread->capacity = render_thread->image.pixels ? bytes : 0;
        if (!render_thread->image.pixels) return wk_fail_no_memory(&render_thread->error);
    }
    if (render_thread->gpu) {
        welkin_status status = draw_on_gpu(render_thread);
        if (status == WELKIN_OK || status == WELKIN_BAD_INPUT || render_thread->backend == WELKIN_BACKEND_GPU)
            return status;
        welkin_gpu_close(render_thread->gpu);
        render_thread->gpu = nullptr;
    }
    TRY(welkin_prepare(render_thread->frame, render_thread->scene, &render_thread->shot, &render_thread->error));
    return welkin_draw(render_thread->frame, &render_thread->image, &render_thread->error);
}

static void *run_render_loop(void *context) {
    RenderThread *render_thread = context;
    if (render_thread->backend == WELKIN_BACKEND_GPU)
        render_thread->status = welkin_gpu_open(true, &render_thread->gpu, &render_thread->error);
    /* On failure `gpu` stays nullptr, which selects the CPU. */
    if (render_thread->backend == WELKIN_BACKEND_AUTO) (void)welkin_gpu_open(false, &render_thread->gpu, nullptr);
    sem_post(&render_thread->finished);
    for (wait_for_semaphore(&render_thread->requested); render_thread->scene;
         wait_for_semaphore(&render_thread->requested)) {
        double start_s = get_monotonic_time_s();
        render_thread->status = draw_image(render_thread);
        render_thread->draw_duration_s = get_monotonic_time_s() - start_s;
        sem_post(&render_thread->finished);
        sdl.PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
    welkin_gpu_close(render_thread->gpu);
    return nullptr;
}

welkin_status start_render_thread(RenderThread *render_thread, welkin_backend backend, welkin_error *error) {
    *render_thread = (RenderThread){.backend = backend, .frame = welkin_frame_create()};
    sem_init(&render_thread->requested, 0, 0);
    sem_init(&render_thread->finished, 0, 0);
    if (!render_thread->frame || pthread_create(&render_thread->thread, nullptr, run_render_loop, render_thread) != 0) {
        welkin_frame_destroy(render_thread->frame);
        return wk_fail_no_memory(error);
    }
    wait_for_image(render_thread);
    if (render_thread->status == WELKIN_OK) return WELKIN_OK;
    stop_render_thread(render_thread);
    return wk_fail(error, render_thread->status, "%s", render_thread->error.message);
}

void request_image(RenderThread *render_thread, welkin_scene *scene, welkin_shot shot, welkin_image region) {
    welkin_scene_destroy(render_thread->scene);
    render_thread->scene = scene;
    render_thread->shot = shot;
    region.pixels = render_thread->image.pixels;
    render_thread->image = region;
    sem_post(&render_thread->requested);
}

void wait_for_image(RenderThread *render_thread) { wait_for_semaphore(&render_thread->finished); }

void stop_render_thread(RenderThread *render_thread) {
    request_image(render_thread, nullptr, render_thread->shot, render_thread->image);
    pthread_join(render_thread->thread, nullptr);
    sem_destroy(&render_thread->requested);
    sem_destroy(&render_thread->finished);
    welkin_frame_destroy(render_thread->frame);
    free(render_thread->image.pixels);
}
