/* Renders the viewer's images on a separate thread. The window stays responsive however slow a frame is, and the GPU
   context is isolated from SDL's. */
#ifndef WELKIN_VIEWER_RENDER_THREAD_H
#define WELKIN_VIEWER_RENDER_THREAD_H

#include <pthread.h>
#include <semaphore.h>

#include <welkin/bake.h>
#include <welkin/gpu.h>

/* From request_image until the resulting SDL_USEREVENT, the render thread owns every member. */
typedef struct RenderThread {
    welkin_scene *scene;
    welkin_shot shot;
    welkin_image image; /* the visible region of `shot` */
    size_t capacity;
    welkin_status status;
    welkin_error error;
    double draw_duration_s;

    welkin_backend backend;
    welkin_gpu *gpu; /* nullptr on the CPU */
    welkin_frame *frame;
    pthread_t thread;
    sem_t requested, finished;
} RenderThread;

welkin_status start_render_thread(RenderThread *render_thread, welkin_backend backend, welkin_error *error);
/* Takes ownership of `scene`. `region.pixels` is ignored. */
void request_image(RenderThread *render_thread, welkin_scene *scene, welkin_shot shot, welkin_image region);
/* Blocks until the last requested image is complete. */
void wait_for_image(RenderThread *render_thread);
/* No request may be pending. */
void stop_render_thread(RenderThread *render_thread);

#endif
