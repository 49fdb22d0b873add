/* The files of one frame of a job: their paths, whether they may be replaced, and whether --resume may skip them. */
#ifndef WELKIN_BAKE_STILL_FILES_H
#define WELKIN_BAKE_STILL_FILES_H

#include "bake/names.h"
#include "bake/resolve_job.h"
#include "image_io/json_file.h"

static inline int count_image_files(const ResolvedBakeJob *resolved) {
    return resolved->job.layout == WELKIN_LAYOUT_FACES ? CUBE_FACE_COUNT : 1;
}
static inline bool has_sidecar(const ResolvedBakeJob *resolved) {
    return resolved->job.sheet || resolved->job.harmonics;
}

FileName wk_get_image_path(const ResolvedBakeJob *resolved, int frame, int face);
FileName wk_get_sidecar_path(const ResolvedBakeJob *resolved, int frame);
SheetIndex wk_describe_sheet(const ResolvedBakeJob *resolved);

/* Rejects a sidecar that can be neither replaced nor kept. An edited one is kept if it was written for the same
   sheet layout, or for the same `metadata`. A job without sidecars always passes. */
welkin_status wk_check_sidecar(const ResolvedBakeJob *resolved, int frame, const char *metadata, SidecarState *state,
                               welkin_error *error);
/* Rejects a frame whose files would replace an input or an edit. */
welkin_status wk_check_frame_outputs(const ResolvedBakeJob *resolved, int frame, bool on_gpu, welkin_error *error);

/* Whether every image of the frame holds `metadata` and passes its checksums, and any sidecar is current. */
bool wk_is_frame_complete(const ResolvedBakeJob *resolved, int frame, const char *metadata);
/* The back end that rendered the job's existing frames, or WELKIN_BACKEND_AUTO if there are none. */
welkin_backend wk_find_resumed_backend(const ResolvedBakeJob *resolved);

#endif
