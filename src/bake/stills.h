/* Jobs that write image files: a still, numbered frames, a skybox or a sprite sheet. */
#ifndef WELKIN_BAKE_STILLS_H
#define WELKIN_BAKE_STILLS_H

#include "bake/renderer.h"

welkin_status wk_bake_stills(const ResolvedBakeJob *resolved, Renderer *renderer, welkin_error *error);

#endif
