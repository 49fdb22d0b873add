/* Resolves a job's frame range and frame times. */
#include <math.h>

#include "bake/names.h"
#include "bake/resolve_job.h"
#include "scene/scene.h"

/* Browsers replace a GIF frame delay below 2/100 s with 10/100 s. */
enum { GIF_MAX_FPS = 50, GIF_DEFAULT_FPS = 25, DEFAULT_FPS = 30, MAX_IMPLIED_LOOP_S = 120 };
static constexpr double MIN_FPS = 0.01;

static welkin_status resolve_duration(ResolvedBakeJob *resolved, bool is_multi_frame, welkin_error *error) {
    welkin_bake_job *job = &resolved->job;
    if (!(job->duration_s >= 0) || isinf(job->duration_s))
        return REJECT_JOB(error, "--duration must be above 0 seconds");
    bool needs_duration =
        job->loop || (is_multi_frame && (resolved->file_type->codec || !is_stream(resolved->file_type)));
    if (job->duration_s > 0 || !needs_duration) return WELKIN_OK;
    double loop_s[3];
    TRY(welkin_get(resolved->scene, "scene.loop", 0, loop_s, error));
    if (loop_s[0] > MAX_IMPLIED_LOOP_S)
        return REJECT_JOB(error, "%.300s needs a length; add --duration SECONDS", job->loop ? "--loop" : job->path);
    job->duration_s = loop_s[0];
    job->loop = true;
    return WELKIN_OK;
}

static welkin_status resolve_frame_rate(ResolvedBakeJob *resolved, welkin_error *error) {
    welkin_bake_job *job = &resolved->job;
    bool is_gif = resolved->file_type->codec == CODEC_GIF;
    if (job->fps != 0 && job->duration_s == 0) return REJECT_JOB(error, "--fps needs a length; add --duration SECONDS");
    if (job->fps == 0) job->fps = is_gif ? GIF_DEFAULT_FPS : DEFAULT_FPS;
    if (!(job->fps >= MIN_FPS && job->fps <= WELKIN_MAX_FPS))
        return REJECT_JOB(error, "--fps is %g; use %g to %d", job->fps, MIN_FPS, WELKIN_MAX_FPS);
    if (is_gif && job->fps > GIF_MAX_FPS)
        return REJECT_JOB(error, "--fps is %g, but a GIF plays at most %d fps; lower it, or write .webp", job->fps,
                          GIF_MAX_FPS);
    double frame_count = fmax(1, round(job->duration_s * job->fps));
    int limit = job->sheet ? WELKIN_MAX_SHEET_FRAMES : WELKIN_MAX_FRAMES;
    if (frame_count > limit)
        return REJECT_JOB(error, "that is %.9g frames, and the limit%s is %d; lower --duration or --fps", frame_count,
                          job->sheet ? " for a sheet" : "", limit);
    resolved->total_frame_count = (int)frame_count;
    return WELKIN_OK;
}

static welkin_status resolve_frame_range(ResolvedBakeJob *resolved, welkin_error *error) {
    welkin_bake_job *job = &resolved->job;
    if (job->first_frame < 0 || job->first_frame >= resolved->total_frame_count || job->frame_count < 0 ||
        job->frame_count > resolved->total_frame_count - job->first_frame)
        return REJECT_JOB(error, "--frames is outside the job, whose frames are 0-%d", resolved->total_frame_count - 1);
    if (job->frame_count == 0) job->frame_count = resolved->total_frame_count - job->first_frame;
    return WELKIN_OK;
}

welkin_status wk_resolve_job_timing(ResolvedBakeJob *resolved, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    int field_count = wk_count_frame_fields(job->path);
    bool is_single_file = job->sheet || is_stream(resolved->file_type);
    if (field_count > 1) return REJECT_JOB(error, "%.300s numbers its frames twice; keep one %%d", job->path);
    if (field_count && is_single_file)
        return REJECT_JOB(error, "%.300s holds every frame; take the %%d out of its name", job->path);
    if (!isfinite(job->time_s)) return REJECT_JOB(error, "--time must be a number of seconds");
    TRY(resolve_duration(resolved, field_count || is_single_file, error));
    TRY(resolve_frame_rate(resolved, error));
    TRY(resolve_frame_range(resolved, error));
    if (job->frame_count > 1 && !field_count && !is_single_file)
        return REJECT_JOB(error, "%.300s holds one frame of %d; number them, as in frame_%%04d%s, or add --sheet",
                          job->path, job->frame_count, resolved->file_type->extension);
    return job->loop ? wk_set_loop(resolved->scene, job->time_s, job->duration_s, error) : WELKIN_OK;
}

/* A loop is divided into equal time steps, so that it is seamless even if duration_s * fps is not an integer. */
double wk_get_frame_time_s(const ResolvedBakeJob *resolved, int frame) {
    const welkin_bake_job *job = &resolved->job;
    return job->time_s + (job->loop ? frame * job->duration_s / resolved->total_frame_count : frame / job->fps);
}
