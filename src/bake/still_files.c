#include "bake/still_files.h"

#include <stdlib.h>
#include <string.h>

#include "bake/atlas.h"
#include "bake/inputs.h"
#include "bake/metadata.h"

FileName wk_get_image_path(const ResolvedBakeJob *resolved, int frame, int face) {
    const char *suffix = count_image_files(resolved) > 1 ? wk_engines[resolved->job.engine].face_suffixes[face] : "";
    return wk_format_file_name(resolved->job.path, frame, suffix, nullptr);
}

FileName wk_get_sidecar_path(const ResolvedBakeJob *resolved, int frame) {
    return wk_format_file_name(resolved->job.path, frame, "", resolved->job.sheet ? ".json" : ".sh.json");
}

SheetIndex wk_describe_sheet(const ResolvedBakeJob *resolved) {
    const welkin_bake_job *job = &resolved->job;
    AtlasLayout layout = wk_make_atlas_layout(resolved, job->first_frame, 0);
    return (SheetIndex){.image_path = job->path,
                        .width = layout.width,
                        .height = layout.height,
                        .frame_count = job->frame_count,
                        .columns = job->columns,
                        .frame_width = job->width,
                        .frame_height = job->height,
                        .padding = job->padding,
                        .fps = job->fps,
                        .premultiplied = resolved->alpha == WELKIN_PREMULTIPLIED};
}

welkin_status wk_check_sidecar(const ResolvedBakeJob *resolved, int frame, const char *metadata, SidecarState *state,
                               welkin_error *error) {
    *state = (SidecarState){.is_current = true};
    if (!has_sidecar(resolved)) return WELKIN_OK;
    FileName path = wk_get_sidecar_path(resolved, frame);
    if (resolved->job.sheet) {
        SheetIndex index = wk_describe_sheet(resolved);
        TRY(wk_inspect_sheet_index(path.text, &index, state, error));
    } else {
        *state = wk_inspect_harmonics(path.text, metadata);
    }
    if (state->is_replaceable || state->is_current) return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT,
                   "%.300s has been edited or has no Welkin checksum, and this job would replace it; move or delete "
                   "it, or choose another output path",
                   path.text);
}

welkin_status wk_check_frame_outputs(const ResolvedBakeJob *resolved, int frame, bool on_gpu, welkin_error *error) {
    for (int face = 0; face < count_image_files(resolved); face++)
        TRY(wk_check_output_is_not_input(resolved->scene, wk_get_image_path(resolved, frame, face).text,
                                         welkin_scene_recover, error));
    if (!has_sidecar(resolved)) return WELKIN_OK;
    TRY(wk_check_output_is_not_input(resolved->scene, wk_get_sidecar_path(resolved, frame).text, nullptr, error));
    char *metadata = wk_format_metadata(resolved, frame, on_gpu);
    SidecarState state;
    welkin_status status =
        metadata ? wk_check_sidecar(resolved, frame, metadata, &state, error) : wk_fail_no_memory(error);
    free(metadata);
    return status;
}

bool wk_is_frame_complete(const ResolvedBakeJob *resolved, int frame, const char *metadata) {
    const ImageFormat *format = resolved->file_type->format;
    SidecarState sidecar;
    bool is_complete =
        wk_check_sidecar(resolved, frame, metadata, &sidecar, nullptr) == WELKIN_OK && sidecar.is_current;
    for (int face = 0; is_complete && face < count_image_files(resolved); face++) {
        FileName path = wk_get_image_path(resolved, frame, face);
        char *stored_metadata = format->read_metadata(path.text);
        is_complete = stored_metadata && strcmp(stored_metadata, metadata) == 0 && format->verify_file(path.text);
        free(stored_metadata);
    }
    return is_complete;
}

static bool is_metadata_of_frame(const char *stored_metadata, const ResolvedBakeJob *resolved, int frame, bool on_gpu) {
    char *metadata = stored_metadata ? wk_format_metadata(resolved, frame, on_gpu) : nullptr;
    bool is_equal = metadata && strcmp(stored_metadata, metadata) == 0;
    free(metadata);
    return is_equal;
}

welkin_backend wk_find_resumed_backend(const ResolvedBakeJob *resolved) {
    bool is_numbered = wk_count_frame_fields(resolved->job.path);
    int first_frame = is_numbered ? 0 : resolved->job.first_frame,
        end_frame = is_numbered ? resolved->total_frame_count : first_frame + 1;
    welkin_backend backend = WELKIN_BACKEND_AUTO;
    for (int frame = first_frame; frame < end_frame && backend == WELKIN_BACKEND_AUTO; frame++) {
        char *stored_metadata = resolved->file_type->format->read_metadata(wk_get_image_path(resolved, frame, 0).text);
        if (is_metadata_of_frame(stored_metadata, resolved, frame, false)) backend = WELKIN_BACKEND_CPU;
        if (is_metadata_of_frame(stored_metadata, resolved, frame, true)) backend = WELKIN_BACKEND_GPU;
        free(stored_metadata);
    }
    return backend;
}
