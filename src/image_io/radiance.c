/* Radiance .hdr (RGBE): three 8-bit mantissas and a shared exponent per pixel, with run-length encoded rows. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "image_io/checksum.h"
#include "image_io/encoder.h"
#include "image_io/half.h"

/* The metadata follows the pixels, because OpenImageIO rejects a header of over 100 lines. The preamble holds the
   file's length, which detects truncation, and then the metadata's length. */
#define PREAMBLE_FORMAT "#?RADIANCE\n# bytes %020" PRIu64 " %020" PRIu64 "\n"
enum { PREAMBLE_BYTES = 61, METADATA_LENGTH_OFFSET = 40 };
enum { MIN_RUN = 4, MAX_RUN = 127, MAX_LITERALS = 128, MIN_RLE_WIDTH = 8, MAX_RLE_WIDTH = 32767 };

static welkin_status begin_file(Encoder *encoder, welkin_error *error) {
    size_t *file_bytes = encoder->state = calloc(1, sizeof *file_bytes);
    if (!file_bytes) return wk_fail_no_memory(error);
    char header[4 * PREAMBLE_BYTES];
    *file_bytes = (size_t)snprintf(header, sizeof header,
                                   PREAMBLE_FORMAT "# " CHECKSUM_KEY " " CHECKSUM_PLACEHOLDER
                                                   "\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n",
                                   (uint64_t)0, (uint64_t)0, encoder->image.height, encoder->image.width);
    return wk_output_write(encoder->file, header, *file_bytes, error);
}

/* Writes the four bytes of pixel x at out[x * pixel_stride + i * channel_stride]. */
static inline void encode_rgbe(const float *restrict rgba, size_t width, size_t pixel_stride, size_t channel_stride,
                               unsigned char *restrict out) {
#pragma omp simd
    for (size_t x = 0; x < width; x++) {
        float red = rgba[4 * x], green = rgba[4 * x + 1], blue = rgba[4 * x + 2];
        float max_channel = red > green ? red : green;
        max_channel = max_channel > blue ? max_channel : blue;
        /* Rounding the largest channel first keeps its mantissa below 256. */
        int32_t exponent = (int32_t)((get_float_bits(max_channel) + 0x8000u) >> 23 & 0xffu);
        int32_t nonzero_mask = -(exponent > 20);
        float scale = make_float_from_bits((uint32_t)((127 + 134 - exponent) & nonzero_mask) << 23);
        out[x * pixel_stride] = (unsigned char)(int32_t)(red * scale + 0.5f);
        out[x * pixel_stride + channel_stride] = (unsigned char)(int32_t)(green * scale + 0.5f);
        out[x * pixel_stride + 2 * channel_stride] = (unsigned char)(int32_t)(blue * scale + 0.5f);
        out[x * pixel_stride + 3 * channel_stride] = (unsigned char)((exponent + 2) & nonzero_mask);
    }
}

static unsigned char *write_literals(unsigned char *out, const unsigned char *start, const unsigned char *end) {
    while (start < end) {
        size_t count = end - start < MAX_LITERALS ? (size_t)(end - start) : MAX_LITERALS;
        *out++ = (unsigned char)count;
        out = mempcpy(out, start, count);
        start += count;
    }
    return out;
}

/* Reads up to seven bytes past `end`. */
static size_t measure_run_length(const unsigned char *cursor, const unsigned char *end) {
    size_t limit = end - cursor < MAX_RUN ? (size_t)(end - cursor) : MAX_RUN, length = 0;
    for (uint64_t repeated = 0x0101010101010101u * *cursor, next; length < limit; length += sizeof next) {
        memcpy(&next, cursor + length, sizeof next);
        if (next == repeated) continue;
        length += (size_t)__builtin_ctzll(next ^ repeated) / 8;
        break;
    }
    return length < limit ? length : limit;
}

static unsigned char *write_rle_plane(unsigned char *out, const unsigned char *plane, size_t width) {
    const unsigned char *unwritten = plane, *end = plane + width;
    for (const unsigned char *cursor = plane; cursor < end;) {
        size_t length = measure_run_length(cursor, end);
        if (length >= MIN_RUN) {
            out = write_literals(out, unwritten, cursor);
            *out++ = (unsigned char)(128 + length);
            *out++ = *cursor;
            unwritten = cursor + length;
        }
        cursor += length;
    }
    return write_literals(out, unwritten, end);
}

static void pack_band(const ImageInfo *image, Band *band) {
    size_t width = (size_t)image->width;
    const float *row = band->pixels;
    unsigned char *out = band->packed;
    for (int y = 0; y < band->rows; y++, row += 4 * width) {
        if (width < MIN_RLE_WIDTH || width > MAX_RLE_WIDTH) {
            encode_rgbe(row, width, 4, 1, out);
            out += 4 * width;
            continue;
        }
        encode_rgbe(row, width, 1, width, band->scratch);
        out = mempcpy(out, (unsigned char[]){2, 2, (unsigned char)(width >> 8), (unsigned char)width}, 4);
        for (size_t channel = 0; channel < 4; channel++)
            out = write_rle_plane(out, band->scratch + channel * width, width);
    }
    band->packed_bytes = (size_t)(out - band->packed);
}

static welkin_status write_band(Encoder *encoder, const Band *band, welkin_error *error) {
    size_t *file_bytes = encoder->state;
    *file_bytes += band->packed_bytes;
    return wk_output_write(encoder->file, band->packed, band->packed_bytes, error);
}

static welkin_status finish_file(Encoder *encoder, welkin_error *error) {
    const size_t *file_bytes = encoder->state;
    uint64_t metadata_bytes = strlen(encoder->image.metadata);
    TRY(wk_output_write(encoder->file, encoder->image.metadata, metadata_bytes, error));
    char preamble[PREAMBLE_BYTES + 1];
    snprintf(preamble, sizeof preamble, PREAMBLE_FORMAT, *file_bytes + metadata_bytes, metadata_bytes);
    TRY(wk_output_write_at(encoder->file, 0, preamble, PREAMBLE_BYTES, error));
    return wk_write_file_checksum(encoder->file, error);
}

static void release_state(Encoder *encoder) { free(encoder->state); }

/* Returns 0 unless the file is complete. */
static size_t read_metadata_length(FILE *file) {
    struct stat status;
    char actual[PREAMBLE_BYTES + 1] = "", expected[PREAMBLE_BYTES + 1];
    if (fstat(fileno(file), &status) != 0 || fread(actual, PREAMBLE_BYTES, 1, file) != 1) return 0;
    uint64_t length = strtoull(actual + METADATA_LENGTH_OFFSET, nullptr, 10);
    snprintf(expected, sizeof expected, PREAMBLE_FORMAT, (uint64_t)status.st_size, length);
    return strcmp(actual, expected) == 0 && length < (uint64_t)status.st_size ? length : 0;
}

static char *read_metadata(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return nullptr;
    size_t length = read_metadata_length(file);
    char *text = length && fseek(file, -(long)length, SEEK_END) == 0 ? calloc(length + 1, 1) : nullptr;
    if (text && fread(text, length, 1, file) != 1) {
        free(text);
        text = nullptr;
    }
    fclose(file);
    return text;
}

const ImageFormat wk_radiance_format = {
    begin_file, pack_band, write_band, finish_file, release_state, read_metadata, wk_verify_file_checksum};
