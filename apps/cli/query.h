/* Shared by the commands that query a sky without rendering an image. */
#ifndef WELKIN_CLI_QUERY_H
#define WELKIN_CLI_QUERY_H

#include <welkin/light.h>

#include "option_effects.h"

typedef welkin_status (*Query)(const Arguments *arguments, const welkin_frame *frame, welkin_error *error);

/* Runs `query` on the scene at --time, in the equirectangular view unless the command line selects the sprite view. */
welkin_status query_sky(const Arguments *arguments, OutputTraits output, Query query, welkin_error *error);

#endif
