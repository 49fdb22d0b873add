/* Draws and encodes an atlas in parallel, one band of rows per task. */
#ifndef WELKIN_BAKE_BANDS_H
#define WELKIN_BAKE_BANDS_H

#include "bake/atlas.h"
#include "bake/progress.h"

/* Calls the callbacks of `format`, from `begin` to `release`. The output does not depend on the thread count. */
welkin_status wk_encode_atlas(const AtlasLayout *atlas, Renderer *renderer, const ImageFormat *format, Encoder *encoder,
                              Progress *progress, welkin_error *error);

/* Returns job->threads, or OpenMP's default if that is 0; 1 without OpenMP. */
int wk_get_job_thread_count(const welkin_bake_job *job);

#endif
