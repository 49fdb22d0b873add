/* The metadata embedded in an image: its bake settings as a comment line, then its scene text. Equal metadata implies
   equal images. */
#ifndef WELKIN_BAKE_METADATA_H
#define WELKIN_BAKE_METADATA_H

#include "bake/resolve_job.h"

/* Returns a string that the caller frees, or nullptr when out of memory. */
char *wk_format_metadata(const ResolvedBakeJob *resolved, int frame, bool on_gpu);

#endif
