/* OpenEXR scan lines with ZIP compression. OpenEXRCore writes the header and the chunk offset table. Chunks are
   compressed here, because its ZIP encoder takes several times as long as rendering a sky. */
#include <stdlib.h>
#include <string.h>

#include <openexr.h>

#include "core/error.h"
#include "image_io/checksum.h"
#include "image_io/encoder.h"
#include "image_io/half.h"

enum { CHUNK_ROWS = 16, PART = 0 };
static_assert(BAND_ROW_ALIGNMENT % CHUNK_ROWS == 0, "BAND_ROW_ALIGNMENT must be a multiple of CHUNK_ROWS");

/* The 13 low mantissa bits that a float has and a half float lacks. */
static constexpr uint32_t EXTRA_MANTISSA_MASK = 0x1fffu;

/* Precedes each chunk in Band.packed. */
typedef struct ChunkHeader {
    size_t bytes;
    bool overflows;
} ChunkHeader;

typedef struct ExrWriter {
    exr_context_t context;
    OutputFile *file;
    welkin_status status; /* of the last write, which the library would report less clearly */
    welkin_error error;
} ExrWriter;

static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

static int64_t write_bytes(exr_const_context_t context, void *user, const void *bytes, uint64_t count, uint64_t offset,
                           exr_stream_error_func_ptr_t report_error) {
    (void)context;
    (void)report_error;
    ExrWriter *writer = user;
    if (writer->status == WELKIN_OK)
        writer->status = wk_output_write_at(writer->file, offset, bytes, count, &writer->error);
    return writer->status == WELKIN_OK ? (int64_t)count : -1;
}

static welkin_status convert_result(const ExrWriter *writer, exr_result_t result, welkin_error *error) {
    if (writer->status != WELKIN_OK) return wk_fail(error, writer->status, "%s", writer->error.message);
    if (result == EXR_ERR_SUCCESS) return WELKIN_OK;
    if (result == EXR_ERR_OUT_OF_MEMORY) return wk_fail_no_memory(error);
    return wk_fail(error, WELKIN_IO_FAILED, "cannot write %.300s: %s", writer->file->name,
                   exr_get_default_error_message(result));
}

static exr_result_t write_header(exr_context_t context, const ImageInfo *image) {
    static const exr_attr_chromaticities_t rec709 = {0.64f, 0.33f, 0.30f, 0.60f, 0.15f, 0.06f, 0.3127f, 0.3290f};
    static const char *const channels[] = {"R", "G", "B", "A"};
    exr_pixel_type_t type = image->format == WELKIN_RGBA_HALF ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
    int part;
    exr_result_t result = exr_add_part(context, nullptr, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(context, PART, image->width, image->height, EXR_COMPRESSION_ZIP);
    for (int i = 0; !result && i < 3 + image->has_alpha; i++)
        result = exr_add_channel(context, PART, channels[i], type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result) result = exr_attr_set_chromaticities(context, PART, "chromaticities", &rec709);
    if (!result) result = exr_attr_set_float(context, PART, "whiteLuminance", (float)image->white_luminance_cd_m2);
    if (!result) result = exr_attr_set_string(context, PART, CHECKSUM_KEY, CHECKSUM_PLACEHOLDER);
    if (!result) result = exr_attr_set_string(context, PART, METADATA_KEY, image->metadata);
    return result ? result : exr_write_header(context);
}

static welkin_status begin_file(Encoder *encoder, welkin_error *error) {
    ExrWriter *writer = encoder->state = calloc(1, sizeof *writer);
    if (!writer) return wk_fail_no_memory(error);
    writer->file = encoder->file;
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.error_handler_fn = ignore_error;
    initializer.write_fn = write_bytes;
    initializer.user_data = writer;
    /* The library deletes the file of this name after a failure, so it gets one that cannot exist. */
    exr_result_t result = exr_start_write(&writer->context, "/dev/null/stream", EXR_WRITE_FILE_DIRECTLY, &initializer);
    return convert_result(writer, result ? result : write_header(writer->context, &encoder->image), error);
}

/* ZIP compression stores a row's channels as planes in the order A, B, G, R, with all even bytes before all odd bytes.
   These two functions reorder one row. `even` and `odd` point at its B plane, which the A plane precedes. */
static bool split_half_row(const uint16_t *restrict rgba, size_t width, bool has_alpha, unsigned char *restrict even,
                           unsigned char *restrict odd) {
    int16_t max_bits = 0;
#pragma omp simd reduction(max : max_bits)
    for (size_t x = 0; x < width; x++) {
#pragma GCC unroll 3
        for (size_t channel = 0; channel < 3; channel++) {
            uint16_t half = rgba[4 * x + 2 - channel];
            even[channel * width + x] = (unsigned char)half;
            odd[channel * width + x] = (unsigned char)(half >> 8);
            if ((int16_t)half > max_bits) max_bits = (int16_t)half;
        }
    }
    for (size_t x = 0; has_alpha && x < width; x++) {
        (even - width)[x] = (unsigned char)rgba[4 * x + 3];
        (odd - width)[x] = (unsigned char)(rgba[4 * x + 3] >> 8);
    }
    return max_bits >= MAX_HALF_BITS;
}

static void split_float_row(const float *restrict rgba, size_t width, bool has_alpha, uint32_t dropped_bits,
                            uint16_t *restrict even, uint16_t *restrict odd) {
    for (ptrdiff_t channel = has_alpha ? -1 : 0; channel < 3; channel++) {
        const float *samples = rgba + 2 - channel;
        uint16_t *even_plane = even + channel * (ptrdiff_t)width, *odd_plane = odd + channel * (ptrdiff_t)width;
#pragma omp simd
        for (size_t x = 0; x < width; x++) {
            uint32_t bits = (get_float_bits(samples[4 * x]) + dropped_bits / 2) & ~dropped_bits;
            even_plane[x] = (uint16_t)((bits & 0xffu) | (bits >> 8 & 0xff00u));
            odd_plane[x] = (uint16_t)((bits >> 8 & 0xffu) | (bits >> 16 & 0xff00u));
        }
    }
}

/* Returns whether a half float overflowed. */
static bool split_rows(const ImageInfo *image, const unsigned char *pixels, int rows, size_t bytes,
                       unsigned char *split) {
    size_t width = (size_t)image->width, plane_bytes = get_row_bytes(image) / 8;
    bool overflows = false;
    for (size_t y = 0; y < (size_t)rows; y++) {
        const void *row = pixels + y * get_row_bytes(image);
        unsigned char *even = split + y * (bytes / 2 / (size_t)rows) + (image->has_alpha ? plane_bytes : 0);
        unsigned char *odd = even + bytes / 2;
        if (image->format == WELKIN_RGBA_HALF)
            overflows |= split_half_row(row, width, image->has_alpha, even, odd);
        else
            split_float_row(row, width, image->has_alpha, image->half_precision ? EXTRA_MANTISSA_MASK : 0u,
                            (uint16_t *)even, (uint16_t *)odd);
    }
    return overflows;
}

static void apply_delta_predictor(const unsigned char *restrict split, size_t bytes,
                                  unsigned char *restrict differences) {
    differences[0] = split[0];
    for (size_t i = 1; i < bytes; i++) differences[i] = (unsigned char)(split[i] - split[i - 1] + 128);
}

/* Inverts the delta predictor and the byte reordering, for a chunk that does not shrink and is stored uncompressed. */
static void restore_uncompressed(const unsigned char *differences, size_t bytes, unsigned char *uncompressed) {
    unsigned char value = 128;
    for (size_t i = 0; i < bytes; i++) {
        value = (unsigned char)(value + differences[i] - 128);
        uncompressed[i < bytes / 2 ? 2 * i : 2 * (i - bytes / 2) + 1] = value;
    }
}

static ChunkHeader *get_next_chunk(ChunkHeader *header) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression,cert-arr39-c): the quotient is a count of ChunkHeaders */
    return header + 1 + (header->bytes + sizeof *header - 1) / sizeof *header;
}

static void pack_band(const ImageInfo *image, Band *band) {
    size_t row_bytes = get_row_bytes(image);
    ChunkHeader *header = (ChunkHeader *)band->packed;
    for (int y = 0; y < band->rows; y += CHUNK_ROWS, header = get_next_chunk(header)) {
        int rows = band->rows - y < CHUNK_ROWS ? band->rows - y : CHUNK_ROWS;
        size_t bytes = row_bytes / 4 * (image->has_alpha ? 4 : 3) * (size_t)rows;
        unsigned char *data = (unsigned char *)(header + 1);
        header->overflows =
            split_rows(image, (const unsigned char *)band->pixels + row_bytes * (size_t)y, rows, bytes, data);
        apply_delta_predictor(data, bytes, band->scratch);
        header->bytes = wk_deflate(band->deflater, DEFLATE_ZLIB, band->scratch, bytes, data);
        if (header->bytes < bytes) continue;
        restore_uncompressed(band->scratch, bytes, data);
        header->bytes = bytes;
    }
}

static welkin_status write_band(Encoder *encoder, const Band *band, welkin_error *error) {
    ExrWriter *writer = encoder->state;
    ChunkHeader *header = (ChunkHeader *)band->packed;
    for (int y = 0; y < band->rows; y += CHUNK_ROWS, header = get_next_chunk(header)) {
        if (header->overflows) return report_half_overflow(encoder, error);
        TRY(convert_result(
            writer, exr_write_scanline_chunk(writer->context, PART, band->y + y, header + 1, header->bytes), error));
    }
    return WELKIN_OK;
}

/* OpenEXRCore writes the chunk table with the last chunk, so the file is complete here. */
static welkin_status finish_file(Encoder *encoder, welkin_error *error) {
    return wk_write_file_checksum(encoder->file, error);
}

static void release_state(Encoder *encoder) {
    ExrWriter *writer = encoder->state;
    if (writer && writer->context) exr_finish(&writer->context);
    free(writer);
}

static bool has_last_chunk(exr_const_context_t context) {
    exr_attr_box2i_t window;
    exr_chunk_info_t chunk;
    return !exr_get_data_window(context, PART, &window) &&
           !exr_read_scanline_chunk_info(context, PART, window.max.y, &chunk);
}

static char *read_metadata(const char *path) {
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.error_handler_fn = ignore_error;
    initializer.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    exr_context_t context;
    if (exr_start_read(&context, path, &initializer)) return nullptr;
    const char *text;
    int32_t length;
    bool has_metadata = !exr_attr_get_string(context, PART, METADATA_KEY, &length, &text) && has_last_chunk(context);
    char *metadata = has_metadata ? strndup(text, (size_t)length) : nullptr;
    exr_finish(&context);
    return metadata;
}

const ImageFormat wk_exr_format = {
    begin_file, pack_band, write_band, finish_file, release_state, read_metadata, wk_verify_file_checksum};
