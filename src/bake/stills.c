#include "bake/stills.h"

#include <math.h>
#include <stdlib.h>

#include <welkin/light.h>

#include "bake/bands.h"
#include "bake/cubemap.h"
#include "bake/metadata.h"
#include "bake/still_files.h"
#include "image_io/half.h"
#include "image_io/json_file.h"
#include "image_io/ktx2.h"

/* One frame's output files. None is committed until all are written. */
typedef struct Still {
    const ResolvedBakeJob *resolved;
    Renderer *renderer;
    Progress *progress;
    int frame;
    ImageInfo image;
    OutputFile files[CUBE_FACE_COUNT], sidecar_file;
} Still;

/* The sun and moon discs are the brightest sources, so probing them predicts whether half floats overflow. */
static welkin_status choose_precision(Still *still, welkin_error *error) {
    const welkin_frame *frame = still->renderer->frame;
    welkin_light light;
    TRY(welkin_frame_light(frame, &light, error));
    /* A cubemap's or dome's pixel footprint is slightly larger than this, and a panorama's is twice as large. */
    float pixel_rad = fminf(1.0f, 1.5f / (float)still->resolved->job.height);
    for (const welkin_beam *beam = &light.sun; beam; beam = beam == &light.sun ? &light.moon : nullptr) {
        float rgb_cd_m2[3] = {};
        if (beam->illuminance_lx > 0) TRY(welkin_probe(frame, beam->direction, 1, pixel_rad, rgb_cd_m2, error));
        for (int i = 0; i < 3; i++)
            still->image.half_precision |= rgb_cd_m2[i] > MAX_HALF * light.white_luminance_cd_m2;
    }
    if (still->image.half_precision) still->image.format = WELKIN_RGBA_FLOAT;
    return WELKIN_OK;
}

static welkin_status set_hdr_properties(Still *still, welkin_error *error) {
    const ResolvedBakeJob *resolved = still->resolved;
    if (resolved->pixel_format == WELKIN_RGBA8 || resolved->pixel_format == WELKIN_RGBA16) return WELKIN_OK;
    TRY(wk_renderer_prepare_cpu_frame(still->renderer, wk_get_frame_time_s(resolved, still->frame), error));
    still->image.white_luminance_cd_m2 = welkin_white_luminance(still->renderer->frame);
    bool is_depth_automatic =
        resolved->pixel_format == WELKIN_RGBA_HALF && !resolved->job.depth && resolved->view != WELKIN_VIEW_SPRITE;
    return is_depth_automatic ? choose_precision(still, error) : WELKIN_OK;
}

static welkin_status write_files(Still *still, bool *overflow, welkin_error *error) {
    const ResolvedBakeJob *resolved = still->resolved;
    for (int face = 0; face < count_image_files(resolved); face++)
        TRY(wk_output_open(&still->files[face], wk_get_image_path(resolved, still->frame, face).text, error));
    if (has_sidecar(resolved))
        TRY(wk_output_open(&still->sidecar_file, wk_get_sidecar_path(resolved, still->frame).text, error));
    if (resolved->job.sheet) {
        SheetIndex index = wk_describe_sheet(resolved);
        TRY(wk_write_sheet_index(&still->sidecar_file, &index, error));
    }
    for (int face = 0; face < count_image_files(resolved); face++) {
        AtlasLayout atlas = wk_make_atlas_layout(resolved, still->frame, face);
        CubemapOptions options = {&resolved->job, &still->sidecar_file, still->progress};
        Encoder encoder = {.file = &still->files[face], .image = still->image, .options = &options};
        welkin_status status =
            wk_encode_atlas(&atlas, still->renderer, resolved->file_type->format, &encoder, still->progress, error);
        *overflow = encoder.overflow;
        TRY(status);
    }
    /* Again, since the sidecar may have been edited during the render. */
    SidecarState sidecar;
    TRY(wk_check_sidecar(resolved, still->frame, still->image.metadata, &sidecar, error));
    for (int face = 0; face < count_image_files(resolved); face++) TRY(wk_output_commit(&still->files[face], error));
    return has_sidecar(resolved) && sidecar.is_replaceable ? wk_output_commit(&still->sidecar_file, error) : WELKIN_OK;
}

static void discard_files(Still *still) {
    for (int face = 0; face < CUBE_FACE_COUNT; face++) wk_output_discard(&still->files[face]);
    wk_output_discard(&still->sidecar_file);
}

/* If a source that the probes missed overflows half floats, the frame is rendered again in 32-bit floats. */
static welkin_status write_without_overflow(Still *still, welkin_error *error) {
    TRY(set_hdr_properties(still, error));
    double initial_units = still->progress->completed_units;
    bool overflow = false;
    welkin_error cause;
    welkin_status status = write_files(still, &overflow, &cause);
    if (!overflow || still->resolved->job.depth)
        return status == WELKIN_OK ? status : wk_fail(error, status, "%s", cause.message);
    discard_files(still);
    still->progress->completed_units = initial_units;
    still->image.format = WELKIN_RGBA_FLOAT;
    still->image.half_precision = true;
    return write_files(still, &overflow, error);
}

static welkin_status bake_still(const ResolvedBakeJob *resolved, Renderer *renderer, int frame, const char *metadata,
                                Progress *progress, welkin_error *error) {
    AtlasLayout atlas = wk_make_atlas_layout(resolved, frame, 0);
    Still still = {.resolved = resolved,
                   .renderer = renderer,
                   .progress = progress,
                   .frame = frame,
                   .image = {.width = atlas.width,
                             .height = atlas.height,
                             .format = resolved->pixel_format,
                             .has_alpha = resolved->has_alpha,
                             .metadata = metadata}};
    welkin_status status = write_without_overflow(&still, error);
    discard_files(&still);
    return status;
}

static int count_progress_units(const ResolvedBakeJob *resolved) {
    return count_image_files(resolved) + (resolved->job.prefilter ? PREFILTER_COST_IN_IMAGES : 0);
}

static welkin_status bake_or_skip_frame(const ResolvedBakeJob *resolved, Renderer *renderer, int frame,
                                        Progress *progress, welkin_error *error) {
    char *metadata = wk_format_metadata(resolved, frame, renderer->gpu);
    if (!metadata) return wk_fail_no_memory(error);
    welkin_status status = WELKIN_OK;
    if (resolved->job.resume && wk_is_frame_complete(resolved, frame, metadata))
        progress->total_units -= count_progress_units(resolved); /* excludes it from the time estimate */
    else
        status = bake_still(resolved, renderer, frame, metadata, progress, error);
    free(metadata);
    return status;
}

welkin_status wk_bake_stills(const ResolvedBakeJob *resolved, Renderer *renderer, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    int frame_count = job->sheet ? 1 : job->frame_count, end_frame = job->first_frame + frame_count;
    for (int frame = job->first_frame; frame < end_frame; frame++)
        TRY(wk_check_frame_outputs(resolved, frame, renderer->gpu, error));
    Progress progress = {.job = job, .total_units = (double)frame_count * count_progress_units(resolved)};
    for (int frame = job->first_frame; frame < end_frame; frame++) {
        TRY(advance_progress(&progress, 0, error));
        TRY(bake_or_skip_frame(resolved, renderer, frame, &progress, error));
    }
    return WELKIN_OK;
}
