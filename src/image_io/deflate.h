/* Deflate through ISA-L, which is 2 to 4 times as fast as libdeflate's fastest level and whose raw blocks can be
   concatenated. */
#ifndef WELKIN_IMAGE_IO_DEFLATE_H
#define WELKIN_IMAGE_IO_DEFLATE_H

#include <stddef.h>

typedef struct Deflater Deflater;

typedef enum DeflateFormat {
    DEFLATE_RAW_BLOCKS, /* byte-aligned blocks with no back-references to earlier output */
    DEFLATE_ZLIB,       /* a complete zlib stream */
} DeflateFormat;

/* For one thread; release it with free. nullptr when out of memory. */
Deflater *wk_deflater_create();

/* Returns the compressed size. Cannot fail, as `out` must hold byte_count + byte_count / 128 + 64 bytes. */
size_t wk_deflate(Deflater *deflater, DeflateFormat format, unsigned char *in, size_t byte_count, unsigned char *out);

#endif
