#include "bake/stream.h"

#include <fcntl.h>
#include <unistd.h>

#include "bake/bands.h"
#include "bake/inputs.h"

enum { PIPE_BYTES = 1 << 20 };

static ImageInfo describe_frames(const ResolvedBakeJob *resolved) {
    AtlasLayout atlas = wk_make_atlas_layout(resolved, 0, 0);
    return (ImageInfo){.width = atlas.width,
                       .height = atlas.height,
                       .format = resolved->pixel_format,
                       .has_alpha = resolved->has_alpha};
}

/* Sends `sample_count` evenly spaced frames for the GIF palette, then every frame. */
static welkin_status send_frames(const ResolvedBakeJob *resolved, Renderer *renderer, int sample_count,
                                 OutputFile *pipe, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    Encoder encoder = {.file = pipe, .image = describe_frames(resolved)};
    Progress progress = {.job = job, .total_units = sample_count + job->frame_count};
    (void)fcntl(pipe->descriptor, F_SETPIPE_SZ, PIPE_BYTES); /* fewer context switches */
    for (int i = 0; i < sample_count + job->frame_count; i++) {
        int frame = job->first_frame + (i < sample_count ? i * job->frame_count / sample_count : i - sample_count);
        AtlasLayout atlas = wk_make_atlas_layout(resolved, frame, 0);
        TRY(wk_encode_atlas(&atlas, renderer, &wk_raw_format, &encoder, &progress, error));
    }
    return WELKIN_OK;
}

static welkin_status encode_video(const ResolvedBakeJob *resolved, Renderer *renderer, OutputFile *file,
                                  ChildProcess *ffmpeg, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    Video video = {resolved->file_type->codec, describe_frames(resolved), job->fps, job->frame_count, job->threads};
    TRY(wk_output_open(file, job->path, error));
    TRY(wk_video_start(&video, file, ffmpeg, error));
    welkin_status send_status = send_frames(resolved, renderer, wk_count_palette_frames(&video), &ffmpeg->input, error);
    /* If ffmpeg closed the pipe, its error message is more specific than the write error. */
    if (send_status == WELKIN_OK || ffmpeg->input.has_failed) TRY(wk_child_finish(ffmpeg, job->path, error));
    TRY(send_status);
    return wk_video_commit(&video, file, error);
}

welkin_status wk_bake_stream(const ResolvedBakeJob *resolved, Renderer *renderer, welkin_error *error) {
    OutputFile file = {};
    if (!resolved->file_type->codec) {
        wk_output_adopt(&file, STDOUT_FILENO, "to standard output");
        return send_frames(resolved, renderer, 0, &file, error);
    }
    TRY(wk_check_output_is_not_input(resolved->scene, resolved->job.path, nullptr, error));
    ChildProcess ffmpeg = {};
    welkin_status status = encode_video(resolved, renderer, &file, &ffmpeg, error);
    wk_child_release(&ffmpeg);
    wk_output_discard(&file);
    return status;
}
