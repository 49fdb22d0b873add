/* Writes 8-bit and 16-bit PNG. Each band is one IDAT chunk, filtered and compressed independently. */
#include <stdlib.h>
#include <string.h>

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include "core/error.h"
#include "image_io/checksum.h"
#include "image_io/encoder.h"
#include "image_io/png_read.h"

enum { FILTER_SUB = 1, FILTER_AVERAGE = 3, COLOR_RGB = 2, COLOR_RGBA = 6, CHUNK_HEADER_BYTES = 8, CHUNK_CRC_BYTES = 4 };

static void write_big_endian(unsigned char *out, uint32_t value) {
    for (int i = 0; i < 4; i++) out[i] = (unsigned char)(value >> (24 - 8 * i));
}

/* Adds the length, type and CRC to a chunk whose data is already written, and returns its total size. */
static size_t finish_chunk(unsigned char *chunk, const char type[4], size_t data_bytes) {
    write_big_endian(chunk, (uint32_t)data_bytes);
    memcpy(chunk + 4, type, 4);
    write_big_endian(chunk + CHUNK_HEADER_BYTES + data_bytes, wk_update_crc(0, chunk + 4, data_bytes + 4));
    return CHUNK_HEADER_BYTES + data_bytes + CHUNK_CRC_BYTES;
}

static size_t write_chunk(unsigned char *chunk, const char type[4], const void *data, size_t data_bytes) {
    memcpy(chunk + CHUNK_HEADER_BYTES, data, data_bytes);
    return finish_chunk(chunk, type, data_bytes);
}

static size_t write_metadata_chunk(unsigned char *chunk, const char *metadata, size_t metadata_bytes) {
    static const char prefix[] = METADATA_KEY "\0\0\0\0"; /* uncompressed, with no language or translated key */
    memcpy(chunk + CHUNK_HEADER_BYTES, prefix, sizeof prefix);
    memcpy(chunk + CHUNK_HEADER_BYTES + sizeof prefix, metadata, metadata_bytes);
    return finish_chunk(chunk, "iTXt", sizeof prefix + metadata_bytes);
}

static welkin_status begin_file(Encoder *encoder, welkin_error *error) {
    static const unsigned char signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const unsigned char perceptual[1] = {}, zlib_header[2] = {0x78, 0x01};
    const ImageInfo *image = &encoder->image;
    size_t metadata_bytes = strlen(image->metadata);
    uLong *adler = encoder->state = malloc(sizeof *adler);
    unsigned char *buffer = adler ? malloc(metadata_bytes + 256) : nullptr;
    if (!buffer) return wk_fail_no_memory(error);
    *adler = 1;

    unsigned char header[13] = {[8] = image->format == WELKIN_RGBA16 ? 16 : 8,
                                [9] = image->has_alpha ? COLOR_RGBA : COLOR_RGB};
    write_big_endian(header, (uint32_t)image->width);
    write_big_endian(header + 4, (uint32_t)image->height);
    memcpy(buffer, signature, sizeof signature);
    size_t length = sizeof signature;
    length += write_chunk(buffer + length, "IHDR", header, sizeof header);
    length += write_chunk(buffer + length, "sRGB", perceptual, sizeof perceptual);
    length += write_metadata_chunk(buffer + length, image->metadata, metadata_bytes);
    length += write_chunk(buffer + length, "IDAT", zlib_header, sizeof zlib_header);
    welkin_status status = wk_output_write(encoder->file, buffer, length, error);
    free(buffer);
    return status;
}

/* Each byte is predicted from the same byte of neighbouring pixels, so filtering may precede any reordering of the
   bytes within a pixel. */
static void filter_row(const unsigned char *restrict row, const unsigned char *restrict above, size_t bytes,
                       size_t pixel_bytes, unsigned char *restrict out) {
    for (size_t i = 0; i < pixel_bytes; i++) out[i] = (unsigned char)(row[i] - (above ? above[i] / 2 : 0));
    const unsigned char *other = above ? above + pixel_bytes : row; /* Sub averages the left with itself */
    for (size_t i = 0; i < bytes - pixel_bytes; i++) {
        unsigned char mean = (unsigned char)((row[i] & other[i]) + ((row[i] ^ other[i]) >> 1));
        out[i + pixel_bytes] = (unsigned char)(row[i + pixel_bytes] - mean);
    }
}

static void swap_byte_pairs(uint16_t *samples, size_t count) {
    for (size_t i = 0; i < count; i++) samples[i] = __builtin_bswap16(samples[i]);
}

/* Copies four samples per pixel; each copy overwrites the previous pixel's alpha. */
static inline void drop_alpha(const unsigned char *rgba, size_t count, size_t sample_bytes, unsigned char *rgb) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        memcpy(rgb + i * 3 * sample_bytes, rgba + i * 4 * sample_bytes, 4 * sample_bytes);
}

static size_t get_stored_row_bytes(const ImageInfo *image) {
    return 1 + get_row_bytes(image) / 4 * (image->has_alpha ? 4 : 3);
}

static void pack_band(const ImageInfo *image, Band *band) {
    size_t width = (size_t)image->width, row_bytes = get_row_bytes(image);
    bool is_16_bit = image->format == WELKIN_RGBA16;
    const unsigned char *row = band->pixels;
    unsigned char *stored = band->scratch, *filtered = band->packed;
    for (int y = 0; y < band->rows; y++, row += row_bytes, stored += get_stored_row_bytes(image)) {
        stored[0] = y ? FILTER_AVERAGE : FILTER_SUB;
        filter_row(row, y ? row - row_bytes : nullptr, row_bytes, row_bytes / width, filtered);
        if (is_16_bit) swap_byte_pairs((uint16_t *)filtered, 4 * width);
        if (image->has_alpha)
            memcpy(stored + 1, filtered, row_bytes);
        else if (is_16_bit)
            drop_alpha(filtered, width, 2, stored + 1);
        else
            drop_alpha(filtered, width, 1, stored + 1);
    }
    size_t bytes = (size_t)(stored - band->scratch);
    band->checksum = isal_adler32(1, band->scratch, bytes);
    size_t deflated_bytes =
        wk_deflate(band->deflater, DEFLATE_RAW_BLOCKS, band->scratch, bytes, band->packed + CHUNK_HEADER_BYTES);
    band->packed_bytes = finish_chunk(band->packed, "IDAT", deflated_bytes);
}

static welkin_status write_band(Encoder *encoder, const Band *band, welkin_error *error) {
    uLong *adler = encoder->state;
    *adler = adler32_combine(*adler, band->checksum, (z_off_t)get_stored_row_bytes(&encoder->image) * band->rows);
    return wk_output_write(encoder->file, band->packed, band->packed_bytes, error);
}

static welkin_status finish_file(Encoder *encoder, welkin_error *error) {
    const uLong *adler = encoder->state;
    unsigned char stream_end[6] = {0x03, 0x00}; /* an empty last block, then the checksum */
    write_big_endian(stream_end + 2, (uint32_t)*adler);
    unsigned char end[64];
    size_t length = write_chunk(end, "IDAT", stream_end, sizeof stream_end);
    length += finish_chunk(end + length, "IEND", 0);
    return wk_output_write(encoder->file, end, length, error);
}

static void release_state(Encoder *encoder) { free(encoder->state); }

const ImageFormat wk_png_format = {begin_file,           pack_band,         write_band, finish_file, release_state,
                                   wk_png_read_metadata, wk_verify_png_file};
