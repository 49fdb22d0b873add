/* The exports' texture format: little-endian RGBA16F, starting with the row at v = 0. */
#ifndef WELKIN_EXPORT_TEXTURE_DATA_H
#define WELKIN_EXPORT_TEXTURE_DATA_H

#include <stdio.h>

#include <welkin/status.h>

void wk_put_half_floats(FILE *out, const float *floats, size_t count);
/* Compresses the same encoding to a zlib stream. The caller frees `*bytes`. */
welkin_status wk_deflate_half_floats(const float *floats, size_t count, unsigned char **bytes, size_t *size,
                                     welkin_error *error);

#endif
