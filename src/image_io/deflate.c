#include "image_io/deflate.h"

#include <stdlib.h>

#include <isa-l/igzip_lib.h>

struct Deflater {
    struct isal_zstream stream;
    unsigned char level_buffer[ISAL_DEF_LVL1_DEFAULT];
};

Deflater *wk_deflater_create() { return calloc(1, sizeof(Deflater)); }

size_t wk_deflate(Deflater *deflater, DeflateFormat format, unsigned char *in, size_t byte_count, unsigned char *out) {
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->level_buffer;
    stream->level_buf_size = sizeof deflater->level_buffer;
    stream->flush = format == DEFLATE_RAW_BLOCKS ? FULL_FLUSH : NO_FLUSH;
    stream->end_of_stream = format == DEFLATE_ZLIB;
    stream->gzip_flag = format == DEFLATE_ZLIB ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream->next_in = in;
    stream->avail_in = (uint32_t)byte_count;
    stream->next_out = out;
    stream->avail_out = (uint32_t)(byte_count + byte_count / 128 + 64);
    isal_deflate_stateless(stream);
    return stream->total_out;
}
