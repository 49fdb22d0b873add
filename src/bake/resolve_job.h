/* A validated bake job, with every default resolved. */
#ifndef WELKIN_BAKE_RESOLVE_JOB_H
#define WELKIN_BAKE_RESOLVE_JOB_H

#include "bake/engine.h"
#include "bake/file_kind.h"

typedef struct ResolvedBakeJob {
    welkin_bake_job job;
    welkin_scene *scene; /* a copy, with the loop and the engine's yaw set; the caller destroys it */
    const FileType *file_type;
    welkin_view view;
    int total_frame_count; /* job.first_frame and job.frame_count select a range of these */
    welkin_format pixel_format;
    welkin_alpha alpha;
    bool has_alpha;
} ResolvedBakeJob;

welkin_status wk_resolve_bake_job(const welkin_scene *scene, const welkin_bake_job *job, ResolvedBakeJob *resolved,
                                  welkin_error *error);

/* Resolves the duration, frame rate and frame range. Part of wk_resolve_bake_job, defined in timing.c. */
welkin_status wk_resolve_job_timing(ResolvedBakeJob *resolved, welkin_error *error);

double wk_get_frame_time_s(const ResolvedBakeJob *resolved, int frame);

/* Returns the shot to render at `time_s`. A cubemap is six faces in a row. */
static inline welkin_shot make_job_shot(const ResolvedBakeJob *resolved, double time_s) {
    int width = resolved->job.width * (resolved->view == WELKIN_VIEW_CUBE ? CUBE_FACE_COUNT : 1);
    return (welkin_shot){
        .width = width, .height = resolved->job.height, .time_s = time_s, .threads = resolved->job.threads};
}

#define REJECT_JOB(error, ...) wk_fail(error, WELKIN_BAD_INPUT, __VA_ARGS__)

#endif
