/* Decodes a PNG or JPEG file into 8-bit sRGB luminance. */
#ifndef WELKIN_IMAGE_IO_TEXTURE_FILE_H
#define WELKIN_IMAGE_IO_TEXTURE_FILE_H

#include <stdio.h>

#include "layers/layer_desc.h"

/* The file's signature selects the decoder, whatever its extension. Alpha is composited over black. On success the
   caller frees `texture->grey`. */
welkin_status wk_read_texture_file(const char *path, GreyImage *texture, welkin_error *error);

/* The decoders. `file` is at offset 0, and the caller frees `texture->grey` even on failure. Their error messages
   give the cause alone. */
welkin_status wk_decode_png_texture(FILE *file, GreyImage *texture, welkin_error *error);
welkin_status wk_decode_jpeg_texture(FILE *file, GreyImage *texture, welkin_error *error);

/* Allocates zeroed texels, or rejects a side above WELKIN_MAX_TEXTURE_SIDE. */
welkin_status wk_allocate_texture(GreyImage *texture, unsigned width, unsigned height, welkin_error *error);

#endif
