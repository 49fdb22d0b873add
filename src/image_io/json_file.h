/* JSON sidecar files: sprite sheet indices and spherical harmonics. */
#ifndef WELKIN_IMAGE_IO_JSON_FILE_H
#define WELKIN_IMAGE_IO_JSON_FILE_H

#include "image_io/encoder.h"

typedef struct SheetIndex {
    const char *image_path;
    int width, height;
    int frame_count, columns, frame_width, frame_height, padding;
    double fps;
    bool premultiplied;
} SheetIndex;

/* Writes Aseprite's JSON hash format, with the keys "0", "1" and so on. */
welkin_status wk_write_sheet_index(OutputFile *file, const SheetIndex *sheet, welkin_error *error);

/* Nine RGB coefficients, in the order of welkin_light.ambient_sh. */
welkin_status wk_write_harmonics(OutputFile *file, const double *coefficients, const ImageInfo *image,
                                 welkin_error *error);

/* The state of an existing sidecar, as determined from its checksums. */
typedef struct SidecarState {
    bool is_replaceable; /* it is absent, or exactly as Welkin wrote it */
    bool is_current;     /* it was written for this sheet layout or metadata; it may have been edited since */
} SidecarState;

welkin_status wk_inspect_sheet_index(const char *path, const SheetIndex *sheet, SidecarState *state,
                                     welkin_error *error);
SidecarState wk_inspect_harmonics(const char *path, const char *metadata);

#endif
