/* Jobs that write all frames to one pipe: standard output, or ffmpeg's input. */
#ifndef WELKIN_BAKE_STREAM_H
#define WELKIN_BAKE_STREAM_H

#include "bake/renderer.h"

welkin_status wk_bake_stream(const ResolvedBakeJob *resolved, Renderer *renderer, welkin_error *error);

#endif
