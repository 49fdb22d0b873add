/* Decodes JPEG textures with libjpeg-turbo, and reads their orientation with libexif. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
/* jerror.h depends on jpeglib.h's configuration. */
#include <jerror.h>
#include <libexif/exif-data.h>

#include "core/error.h"
#include "image_io/texture_file.h"

/* Encoders write about ten scans. Each one traverses the whole image, so an unbounded count is unbounded time. */
enum { MAX_SCAN_COUNT = 100, EXIF_MARKER = JPEG_APP0 + 1, MAX_MARKER_BYTES = 0xffff };

/* The exponent with which libpng linearises sRGB for its own luminance conversion. */
static constexpr float DISPLAY_GAMMA = 2.2f;

/* How a stored pixel's (x, y) maps to the displayed image: the flips apply first, then the transposition. */
typedef struct Orientation {
    bool flips_x, flips_y, transposes;
} Orientation;

typedef struct JpegDecoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr error_manager;
    struct jpeg_progress_mgr progress_manager;
    jmp_buf error_jump;
    char message[JMSG_LENGTH_MAX];
    float linear_values[256];
} JpegDecoder;

static void abort_decoding(j_common_ptr jpeg) {
    JpegDecoder *decoder = jpeg->client_data;
    jpeg->err->format_message(jpeg, decoder->message);
    longjmp(decoder->error_jump, 1);
}

/* libjpeg only warns about missing or corrupt entropy-coded data, and substitutes grey for it. */
static void handle_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool is_benign = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                     code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !is_benign) abort_decoding(jpeg);
}

static void limit_scan_count(j_common_ptr jpeg) {
    JpegDecoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number <= MAX_SCAN_COUNT) return;
    snprintf(decoder->message, sizeof decoder->message, "it has more than %d scans", MAX_SCAN_COUNT);
    longjmp(decoder->error_jump, 1);
}

static Orientation read_orientation(const struct jpeg_decompress_struct *jpeg) {
    /* Indexed by the value of the EXIF Orientation tag. */
    static const Orientation orientations[] = {
        [2] = {.flips_x = true},
        [3] = {.flips_x = true, .flips_y = true},
        [4] = {.flips_y = true},
        [5] = {.transposes = true},
        [6] = {.flips_y = true, .transposes = true},
        [7] = {.flips_x = true, .flips_y = true, .transposes = true},
        [8] = {.flips_x = true, .transposes = true},
    };
    size_t value = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !value; marker = marker->next) {
        ExifData *exif = exif_data_new_from_data(marker->data, marker->data_length);
        ExifEntry *entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
            value = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        exif_data_unref(exif);
    }
    return orientations[value < sizeof orientations / sizeof *orientations ? value : 0];
}

static unsigned char compute_luminance(const JpegDecoder *decoder, const JSAMPLE *pixel) {
    static const float rec709_weights[3] = {0.2126f, 0.7152f, 0.0722f};
    const struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    if (jpeg->out_color_space == JCS_GRAYSCALE) return pixel[0];
    bool is_cmyk = jpeg->out_color_space == JCS_CMYK;
    /* Files with an Adobe marker store 255 minus the ink coverage, which is already a reflectance. */
    int inversion_mask = is_cmyk && !jpeg->saw_Adobe_marker ? 0xff : 0;
    float luminance = 0;
    for (int channel = 0; channel < 3; channel++)
        luminance += rec709_weights[channel] * decoder->linear_values[pixel[channel] ^ inversion_mask];
    if (is_cmyk) luminance *= decoder->linear_values[pixel[3] ^ inversion_mask];
    /* A binary search for the nearest code value. */
    int code = 0;
    for (int step = 128; step > 0; step /= 2)
        if (2 * luminance > decoder->linear_values[code + step - 1] + decoder->linear_values[code + step]) code += step;
    return (unsigned char)code;
}

static void store_scanline(const JpegDecoder *decoder, const JSAMPLE *samples, Orientation orientation,
                           GreyImage *texture) {
    const struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    size_t y = orientation.flips_y ? jpeg->output_height - jpeg->output_scanline : jpeg->output_scanline - 1;
    for (size_t column = 0; column < jpeg->output_width; column++, samples += jpeg->output_components) {
        size_t x = orientation.flips_x ? jpeg->output_width - 1 - column : column;
        size_t index = orientation.transposes ? x * (size_t)texture->width + y : y * (size_t)texture->width + x;
        texture->grey[index] = compute_luminance(decoder, samples);
    }
}

static welkin_status decode_image(JpegDecoder *decoder, FILE *file, GreyImage *texture, welkin_error *error) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    if (setjmp(decoder->error_jump))
        return wk_fail(error, jpeg->err->msg_code == JERR_OUT_OF_MEMORY ? WELKIN_NO_MEMORY : WELKIN_BAD_INPUT, "%s",
                       decoder->message);
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress_manager;
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, EXIF_MARKER, MAX_MARKER_BYTES);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN)
        return wk_fail(error, WELKIN_BAD_INPUT, "it has %d channels; expected 1, 3 or 4", jpeg->num_components);
    Orientation orientation = read_orientation(jpeg);
    TRY(wk_allocate_texture(texture, orientation.transposes ? jpeg->image_height : jpeg->image_width,
                            orientation.transposes ? jpeg->image_width : jpeg->image_height, error));
    jpeg_start_decompress(jpeg);
    JSAMPARRAY scanline = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                                  jpeg->output_width * (JDIMENSION)jpeg->output_components, 1);
    while (jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, scanline, 1);
        store_scanline(decoder, *scanline, orientation, texture);
    }
    return WELKIN_OK;
}

welkin_status wk_decode_jpeg_texture(FILE *file, GreyImage *texture, welkin_error *error) {
    JpegDecoder decoder = {.progress_manager = {.progress_monitor = limit_scan_count}};
    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.error_manager);
    decoder.error_manager.error_exit = abort_decoding;
    decoder.error_manager.emit_message = handle_message;
    for (int code = 0; code < 256; code++) decoder.linear_values[code] = powf((float)code / 255.0f, DISPLAY_GAMMA);
    welkin_status status = decode_image(&decoder, file, texture, error);
    jpeg_destroy_decompress(&decoder.jpeg);
    return status;
}
