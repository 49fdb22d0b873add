#include "bake/file_kind.h"

#include <string.h>
#include <strings.h>

#include "bake/cubemap.h"

enum { MAX_IMAGE_SIDE = WELKIN_MAX_SIDE, MAX_VIDEO_SIDE = 8192 };

static const FileType standard_output = {"-",          &wk_raw_format, NO_CODEC,      WELKIN_RGBA8,
                                         WELKIN_RGBA8, ALPHA_STRAIGHT, MAX_IMAGE_SIDE};

static const FileType file_types[] = {
    {".png", &wk_png_format, NO_CODEC, WELKIN_RGBA8, WELKIN_RGBA16, ALPHA_STRAIGHT, MAX_IMAGE_SIDE},
    {".exr", &wk_exr_format, NO_CODEC, WELKIN_RGBA_HALF, WELKIN_RGBA_FLOAT, ALPHA_PREMULTIPLIED, MAX_IMAGE_SIDE},
    {".hdr", &wk_radiance_format, NO_CODEC, WELKIN_RGBA_FLOAT, WELKIN_RGBA_FLOAT, ALPHA_NONE, MAX_IMAGE_SIDE},
    {".ktx2", &wk_cubemap_format, NO_CODEC, WELKIN_RGBA_HALF, WELKIN_RGBA_FLOAT, ALPHA_NONE, MAX_IMAGE_SIDE},
    {".gif", &wk_raw_format, CODEC_GIF, WELKIN_RGBA8, WELKIN_RGBA8, ALPHA_ON_REQUEST, MAX_VIDEO_SIDE},
    {".webp", &wk_raw_format, CODEC_WEBP, WELKIN_RGBA8, WELKIN_RGBA8, ALPHA_STRAIGHT, MAX_VIDEO_SIDE},
    {".apng", &wk_raw_format, CODEC_APNG, WELKIN_RGBA8, WELKIN_RGBA8, ALPHA_STRAIGHT, MAX_VIDEO_SIDE},
    {".mp4", &wk_raw_format, CODEC_H264, WELKIN_RGBA8, WELKIN_RGBA8, ALPHA_NONE, MAX_VIDEO_SIDE},
    {".webm", &wk_raw_format, CODEC_VP9, WELKIN_RGBA8, WELKIN_RGBA8, ALPHA_STRAIGHT, MAX_VIDEO_SIDE},
    {".mov", &wk_raw_format, CODEC_PRORES, WELKIN_RGBA16, WELKIN_RGBA16, ALPHA_STRAIGHT, MAX_VIDEO_SIDE},
    {},
};

const FileType *wk_find_file_type(const char *path) {
    if (strcmp(path, standard_output.extension) == 0) return &standard_output;
    const char *extension = strrchr(path, '.');
    for (const FileType *type = file_types; extension && type->extension; type++)
        if (strcasecmp(extension, type->extension) == 0) return type;
    return nullptr;
}

welkin_status wk_reject_unknown_file_type(const char *path, welkin_error *error) {
    char list[128], *end = list;
    for (const FileType *type = file_types; type->extension; type++) end = stpcpy(stpcpy(end, " "), type->extension);
    return wk_fail(error, WELKIN_BAD_INPUT, "cannot determine the format of \"%.300s\"; end its name with one of%s",
                   path, list);
}
