/* The KTX2 container, for an RGBA16F or RGBA32F cubemap with a complete mip chain. */
#ifndef WELKIN_IMAGE_IO_KTX2_H
#define WELKIN_IMAGE_IO_KTX2_H

#include "core/cube_faces.h"
#include "image_io/output_file.h"

enum { MAX_MIP_LEVELS = 17 };

typedef struct Ktx2 {
    OutputFile *file;
    int side, levels;
    size_t texel_bytes;
    uint64_t level_offsets[MAX_MIP_LEVELS];
} Ktx2;

welkin_status wk_ktx2_begin(Ktx2 *ktx, OutputFile *file, int side, bool is_half_float, const char *metadata,
                            welkin_error *error);

/* Rows may be written in any order. `first_row` indexes the level's six faces stacked vertically. */
welkin_status wk_ktx2_write_rows(const Ktx2 *ktx, int level, int first_row, int rows, const void *texels,
                                 welkin_error *error);

/* Implements ImageFormat.read_metadata. */
char *wk_ktx2_read_metadata(const char *path);

#endif
