/* Reads and writes a golden image: linear RGB in NAME.pfm, and 8-bit sRGB with premultiplied alpha in NAME.pam. */
#ifndef WELKIN_TESTS_GOLDEN_FILES_H
#define WELKIN_TESTS_GOLDEN_FILES_H

#include <stdio.h>
#include <string.h>

#include "support/image.h"

/* A header takes the width and the height. PFM's negative scale means little-endian, as every supported target is. */
#define PFM_HEADER "PF\n%d %d\n-1.0\n"
#define PAM_HEADER "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"

/* Opens the file of `name` for `format`, and writes or verifies its header for the size of `image`. */
static inline FILE *open_golden_file(const char *name, welkin_format format, Image image, bool is_writing) {
    bool is_float = format == WELKIN_RGBA_FLOAT;
    char path[1024], header[128], actual_header[sizeof header];
    (void)snprintf(path, sizeof path, "%s/tests/golden/images/%s.%s", SOURCE_DIR, name, is_float ? "pfm" : "pam");
    size_t length =
        (size_t)snprintf(header, sizeof header, is_float ? PFM_HEADER : PAM_HEADER, image.width, image.height);
    FILE *file = fopen(path, is_writing ? "wb" : "rb");
    if (!file) {
        fail_msg("cannot open %s; run tests/golden/update %s", path, name);
        abort(); /* cmocka does not declare fail_msg as noreturn */
    }
    if (is_writing) {
        assert_int_equal(fwrite(header, length, 1, file), 1);
    } else if (fread(actual_header, length, 1, file) != 1 || memcmp(actual_header, header, length) != 0) {
        fail_msg("%s has no header for %dx%d pixels; run tests/golden/update %s", path, image.width, image.height,
                 name);
        abort();
    }
    return file;
}

/* Rounds to 16 significant bits, a relative error of at most 2^-16, so that Git compresses the file better. */
static inline float round_significand(float value) {
    int exponent;
    float significand = frexpf(value, &exponent);
    return ldexpf(roundf(ldexpf(significand, 16)), exponent - 16);
}

/* `format` is WELKIN_RGBA_FLOAT or WELKIN_RGBA8. PFM stores the bottom row first. */
static inline void write_golden_image(const char *name, welkin_format format, Image image) {
    FILE *file = open_golden_file(name, format, image, true);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            if (format == WELKIN_RGBA_FLOAT) {
                const float *pixel = get_pixel(image, x, image.height - 1 - y);
                float rgb[3] = {round_significand(pixel[0]), round_significand(pixel[1]), round_significand(pixel[2])};
                assert_int_equal(fwrite(rgb, sizeof rgb, 1, file), 1);
            } else {
                for (int c = 0; c < 4; c++) assert_int_not_equal(fputc((int)get_pixel(image, x, y)[c], file), EOF);
            }
        }
    assert_int_equal(fclose(file), 0);
}

/* As `write_golden_image`. A float image has an alpha of 0. The caller frees the result. */
static inline Image read_golden_image(const char *name, welkin_format format, int width, int height) {
    Image image = make_blank_image(width, height);
    FILE *file = open_golden_file(name, format, image, false);
    size_t pixel_count = (size_t)width * (size_t)height,
           pixel_size = format == WELKIN_RGBA_FLOAT ? sizeof(float[3]) : 4;
    unsigned char *bytes = calloc(pixel_count, pixel_size);
    assert_int_equal(fread(bytes, pixel_size, pixel_count, file), pixel_count);
    assert_int_equal(fclose(file), 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float *pixel = image.rgba + 4 * ((ptrdiff_t)y * width + x);
            if (format == WELKIN_RGBA_FLOAT)
                memcpy(pixel, bytes + pixel_size * (size_t)((height - 1 - y) * width + x), pixel_size);
            else
                for (int c = 0; c < 4; c++) pixel[c] = bytes[4 * (y * width + x) + c];
        }
    free(bytes);
    return image;
}

#endif
