/* Reports progress to a job's callback, which can cancel the job. */
#ifndef WELKIN_BAKE_PROGRESS_H
#define WELKIN_BAKE_PROGRESS_H

#include <welkin/bake.h>

#include "core/error.h"

typedef struct Progress {
    const welkin_bake_job *job;
    double total_units, completed_units;
} Progress;

/* `units` is the work just completed, where one image is 1. It may be 0. */
static inline welkin_status advance_progress(Progress *progress, double units, welkin_error *error) {
    const welkin_bake_job *job = progress->job;
    progress->completed_units += units;
    if (!job->progress || !job->progress(job->user, progress->completed_units < progress->total_units
                                                        ? progress->completed_units / progress->total_units
                                                        : 1))
        return WELKIN_OK;
    return wk_fail(error, WELKIN_IO_FAILED, "stopped before %.300s was finished", job->path);
}

#endif
