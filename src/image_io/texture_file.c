#include "image_io/texture_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "image_io/input_file.h"

enum { PNG_FIRST_BYTE = 0x89, JPEG_FIRST_BYTE = 0xff };

welkin_status wk_allocate_texture(GreyImage *texture, unsigned width, unsigned height, welkin_error *error) {
    if (width > WELKIN_MAX_TEXTURE_SIDE || height > WELKIN_MAX_TEXTURE_SIDE)
        return wk_fail(error, WELKIN_BAD_INPUT, "it is %ux%u, and the limit is %d pixels a side", width, height,
                       WELKIN_MAX_TEXTURE_SIDE);
    *texture = (GreyImage){calloc(width, height), (int)width, (int)height};
    return texture->grey ? WELKIN_OK : wk_fail_no_memory(error);
}

static welkin_status decode_texture(FILE *file, GreyImage *texture, welkin_error *error) {
    switch (ungetc(getc(file), file)) {
    case PNG_FIRST_BYTE: return wk_decode_png_texture(file, texture, error);
    case JPEG_FIRST_BYTE: return wk_decode_jpeg_texture(file, texture, error);
    default: return wk_fail(error, WELKIN_BAD_INPUT, "it has no PNG or JPEG signature");
    }
}

welkin_status wk_read_texture_file(const char *path, GreyImage *texture, welkin_error *error) {
    *texture = (GreyImage){};
    welkin_error cause;
    FILE *file = wk_open_regular_file(path);
    welkin_status status =
        file ? decode_texture(file, texture, &cause)
             : wk_fail(&cause, WELKIN_BAD_INPUT, "%s", errno == EINVAL ? "not a regular file" : strerror(errno));
    if (file) fclose(file);
    if (status == WELKIN_OK) return WELKIN_OK;
    free(texture->grey);
    *texture = (GreyImage){};
    if (status == WELKIN_NO_MEMORY) return wk_fail_no_memory(error);
    return wk_fail(error, status, "cannot read %.250s (%.120s); give the path of a PNG or JPEG file", path,
                   cause.message);
}
