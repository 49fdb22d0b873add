/* The output file types of a bake, by extension. */
#ifndef WELKIN_BAKE_FILE_KIND_H
#define WELKIN_BAKE_FILE_KIND_H

#include "image_io/video.h"

typedef enum AlphaSupport {
    ALPHA_NONE,
    ALPHA_ON_REQUEST, /* 1-bit alpha, which gives a glow a hard edge */
    ALPHA_STRAIGHT,
    ALPHA_PREMULTIPLIED,
} AlphaSupport;

typedef struct FileType {
    const char *extension;
    const ImageFormat *format; /* the frame encoder; raw for every type that ffmpeg encodes */
    Codec codec;
    welkin_format default_format, deep_format; /* `deep_format` is for the larger --depth, if there is one */
    AlphaSupport alpha;
    int max_side;
} FileType;

/* nullptr for an unknown extension. */
const FileType *wk_find_file_type(const char *path);
welkin_status wk_reject_unknown_file_type(const char *path, welkin_error *error);

/* Whether all frames are written to one pipe. */
static inline bool is_stream(const FileType *type) { return type->format == &wk_raw_format; }

#endif
