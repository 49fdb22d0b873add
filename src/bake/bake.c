#include <welkin/bake.h>

#include "bake/still_files.h"
#include "bake/stills.h"
#include "bake/stream.h"

static welkin_status run_job(const ResolvedBakeJob *resolved, Renderer *renderer, welkin_error *error) {
    welkin_backend backend = resolved->job.backend;
    if (backend == WELKIN_BACKEND_AUTO && resolved->job.resume) backend = wk_find_resumed_backend(resolved);
    TRY(wk_renderer_open(renderer, resolved, backend, error));
    return is_stream(resolved->file_type) ? wk_bake_stream(resolved, renderer, error)
                                          : wk_bake_stills(resolved, renderer, error);
}

welkin_status welkin_bake(const welkin_scene *scene, const welkin_bake_job *job, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(job);
    ResolvedBakeJob resolved;
    Renderer renderer = {};
    welkin_status status = wk_resolve_bake_job(scene, job, &resolved, error);
    if (status == WELKIN_OK) status = run_job(&resolved, &renderer, error);
    wk_renderer_close(&renderer);
    welkin_scene_destroy(resolved.scene);
    return status;
}
