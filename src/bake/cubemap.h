/* Encodes a KTX2 cubemap from an image of six faces in a column. */
#ifndef WELKIN_BAKE_CUBEMAP_H
#define WELKIN_BAKE_CUBEMAP_H

#include "bake/progress.h"
#include "image_io/encoder.h"

enum { MAX_PREFILTERED_SIDE = 2048, PREFILTER_COST_IN_IMAGES = 20 };

/* For Encoder.options. */
typedef struct CubemapOptions {
    const welkin_bake_job *job;
    OutputFile *harmonics; /* open if job->harmonics is set */
    Progress *progress;
} CubemapOptions;

extern const ImageFormat wk_cubemap_format;

#endif
