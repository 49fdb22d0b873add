/* The interface of every image format. Images arrive in bands of rows, so memory use does not depend on their height.
   Bands are packed in parallel and written in order. */
#ifndef WELKIN_IMAGE_IO_ENCODER_H
#define WELKIN_IMAGE_IO_ENCODER_H

#include <welkin/render.h>

#include "core/error.h"
#include "image_io/deflate.h"
#include "image_io/output_file.h"

/* Every band but the last has a multiple of this many rows. */
enum { BAND_ROW_ALIGNMENT = 16 };

/* The metadata key under which a file stores its scene. */
#define METADATA_KEY "welkinScene"

typedef struct ImageInfo {
    int width, height;
    welkin_format format;
    bool has_alpha;
    bool half_precision; /* 32-bit floats are used only for range; low mantissa bits may be dropped */
    double white_luminance_cd_m2;
    const char *metadata;
} ImageInfo;

typedef struct Band {
    int y, rows;
    const void *pixels;              /* tightly packed RGBA */
    unsigned char *scratch, *packed; /* each of get_band_buffer_bytes bytes */
    Deflater *deflater;
    /* Outputs of `pack`, read by `write`. */
    size_t packed_bytes;
    uint32_t checksum;
} Band;

typedef struct Encoder {
    OutputFile *file;
    ImageInfo image;
    const void *options; /* format-specific, if any */
    void *state;         /* owned by the format */
    bool overflow;       /* set when `write` fails because a half float saturated */
} Encoder;

/* Only `write` is required. `release` is called after any `begin`, even a failed one. */
typedef struct ImageFormat {
    welkin_status (*begin)(Encoder *encoder, welkin_error *error);
    void (*pack)(const ImageInfo *image, Band *band);
    welkin_status (*write)(Encoder *encoder, const Band *band, welkin_error *error);
    welkin_status (*finish)(Encoder *encoder, welkin_error *error);
    void (*release)(Encoder *encoder);
    /* Returns the metadata, which the caller frees. nullptr if the file has another format, is truncated, or has
       none. */
    char *(*read_metadata)(const char *path);
    /* Whether a file that has metadata passes its checksums. */
    bool (*verify_file)(const char *path);
} ImageFormat;

extern const ImageFormat wk_png_format, wk_exr_format, wk_radiance_format, wk_raw_format;

static inline size_t get_row_bytes(const ImageInfo *image) {
    return (size_t)image->width * welkin_pixel_bytes(image->format);
}

/* Returns the buffer size for `rows` rows of pixels plus any format's worst-case overhead. */
static inline size_t get_band_buffer_bytes(const ImageInfo *image, int rows) {
    size_t bytes = (get_row_bytes(image) + 16) * (size_t)rows;
    return bytes + bytes / 64 + 1024;
}

static inline welkin_status report_half_overflow(Encoder *encoder, welkin_error *error) {
    encoder->overflow = true;
    return wk_fail(error, WELKIN_BAD_INPUT,
                   "the scene is too bright for half floats; drop --depth 16, or lower scene.exposure");
}

#endif
