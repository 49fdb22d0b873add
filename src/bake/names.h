/* Formats the names of a job's output files. */
#ifndef WELKIN_BAKE_NAMES_H
#define WELKIN_BAKE_NAMES_H

#include "image_io/output_file.h"

/* The maximum length of a job's path, which reserves space for frame numbers and suffixes. */
enum { MAX_PATTERN_BYTES = MAX_PATH_BYTES - 64 };

typedef struct FileName {
    char text[MAX_PATH_BYTES];
} FileName;

/* Counts occurrences of "%d" and "%01d" to "%09d". Any other percent sign is literal. */
int wk_count_frame_fields(const char *pattern);

/* Substitutes `frame` into `pattern` and inserts `suffix` before the extension, which `extension` replaces unless
   nullptr. */
FileName wk_format_file_name(const char *pattern, int frame, const char *suffix, const char *extension);

#endif
