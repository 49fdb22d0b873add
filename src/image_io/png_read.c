#include "image_io/png_read.h"

#include <stdlib.h>
#include <string.h>

#include <png.h>

#include "core/error.h"
#include "image_io/checksum.h"
#include "image_io/encoder.h"
#include "image_io/input_file.h"
#include "image_io/texture_file.h"

enum { SIGNATURE_BYTES = 8, FRAMING_BYTES = 12 };

/* Whether the chunk lengths lead to IEND. Checked first, because libpng would allocate and zero as much memory as a
   corrupt chunk length specifies. */
static bool is_complete_png(FILE *file) {
    unsigned char chunk[FRAMING_BYTES];
    long skip = SIGNATURE_BYTES;
    for (; fseek(file, skip, SEEK_CUR) == 0 && fread(chunk, sizeof chunk, 1, file) == 1 && chunk[4];
         skip = png_get_uint_32(chunk))
        if (memcmp(chunk + 4, "IEND", 4) == 0) return fseek(file, 0, SEEK_SET) == 0;
    return false;
}

/* The error pointer is a welkin_error, or nullptr. */
static void abort_reading(png_structp png, const char *message) {
    wk_set_error_message(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

/* Reads 8-bit grey and straight alpha, with the transformations that the simplified API applies to opaque pixels. */
static bool read_grey_alpha(png_structp png, png_infop info, FILE *file, unsigned char *pixels) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_init_io(png, file);
    png_set_benign_errors(png, true);
    png_read_info(png, info);
    png_set_expand(png);
    if (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR)
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, PNG_RGB_TO_GRAY_DEFAULT, PNG_RGB_TO_GRAY_DEFAULT);
    png_set_alpha_mode_fixed(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_set_scale_16(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < pass_count; pass++)
        for (size_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, pixels + y * png_get_rowbytes(png, info), nullptr);
    return true;
}

/* Through libpng's row API, overwrites each texel whose alpha rounds to 255 and whose error exceeds `tolerance`. */
static welkin_status read_opaque_texels(FILE *file, int tolerance, GreyImage *texture, welkin_error *error) {
    size_t texel_count = (size_t)texture->width * (size_t)texture->height;
    unsigned char *pixels = calloc(texel_count, 2);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, abort_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    welkin_status status = pixels && info ? WELKIN_OK : wk_fail_no_memory(error);
    if (status == WELKIN_OK && (fseek(file, 0, SEEK_SET) != 0 || !read_grey_alpha(png, info, file, pixels)))
        status = WELKIN_BAD_INPUT;
    for (size_t i = 0; status == WELKIN_OK && i < texel_count; i++)
        if (pixels[2 * i + 1] == 0xff && abs(pixels[2 * i] - texture->grey[i]) > tolerance)
            texture->grey[i] = pixels[2 * i];
    png_destroy_read_struct(&png, &info, nullptr);
    free(pixels);
    return status;
}

/* Stored images hold a hash of these texels, so their values must not change between releases.
   The simplified API of libpng 1.6.39 has two bugs with 16-bit input. Without alpha, it corrupts interlaced rows.
   With grey and alpha, it leaves a pixel linear if its alpha is below 65535 but rounds to 255. */
static welkin_status read_texels(FILE *file, png_image *image, GreyImage *texture, welkin_error *error) {
    TRY(wk_allocate_texture(texture, image->width, image->height, error));
    bool is_16_bit = image->format & PNG_FORMAT_FLAG_LINEAR, has_alpha = image->format & PNG_FORMAT_FLAG_ALPHA;
    bool is_grey = !(image->format & PNG_FORMAT_FLAG_COLOR);
    if (is_16_bit && !has_alpha) return read_opaque_texels(file, 0, texture, error);
    image->format = PNG_FORMAT_GRAY;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or 16 bits would be brightened, and differ from 8 */
    if (!png_image_finish_read(image, nullptr, texture->grey, 0, nullptr))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s", image->message);
    return is_16_bit && is_grey ? read_opaque_texels(file, 1, texture, error) : WELKIN_OK;
}

welkin_status wk_decode_png_texture(FILE *file, GreyImage *texture, welkin_error *error) {
    if (!is_complete_png(file)) return wk_fail(error, WELKIN_BAD_INPUT, "not a complete PNG");
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_stdio(&image, file)) return wk_fail(error, WELKIN_BAD_INPUT, "%s", image.message);
    welkin_status status = read_texels(file, &image, texture, error);
    png_image_free(&image);
    return status;
}

static char *find_metadata(png_structp png, png_infop info, FILE *file) {
    if (setjmp(png_jmpbuf(png))) return nullptr;
    png_init_io(png, file);
    png_set_chunk_malloc_max(png, 2 * (size_t)WELKIN_MAX_SCENE_BYTES); /* the default, 8 MB, is below a full scene */
    png_read_info(png, info);
    png_textp texts;
    int count = png_get_text(png, info, &texts, nullptr);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, METADATA_KEY) == 0) return strdup(texts[i].text);
    return nullptr;
}

char *wk_png_read_metadata(const char *path) {
    FILE *file = wk_open_regular_file(path);
    if (!file) return nullptr;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, abort_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    char *metadata = info && is_complete_png(file) ? find_metadata(png, info, file) : nullptr;
    png_destroy_read_struct(&png, &info, nullptr);
    fclose(file);
    return metadata;
}

static bool verify_chunks(FILE *file) {
    unsigned char length[4], stored_crc[4];
    if (!is_complete_png(file) || fseek(file, SIGNATURE_BYTES, SEEK_SET) != 0) return false;
    for (char type[4] = ""; memcmp(type, "IEND", sizeof type) != 0;) {
        if (fread(length, sizeof length, 1, file) != 1 || fread(type, sizeof type, 1, file) != 1) return false;
        uint32_t crc = wk_update_crc(0, type, sizeof type);
        if (!wk_update_crc_from_file(&crc, file, png_get_uint_32(length)) ||
            fread(stored_crc, sizeof stored_crc, 1, file) != 1 || png_get_uint_32(stored_crc) != crc)
            return false;
    }
    return true;
}

bool wk_verify_png_file(const char *path) {
    FILE *file = wk_open_regular_file(path);
    if (!file) return false;
    bool is_intact = verify_chunks(file);
    fclose(file);
    return is_intact;
}
