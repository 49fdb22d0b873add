#include "checks.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "scene/number.h"

/* About 30 years, at which a double still resolves a microsecond. */
static constexpr double MAX_TIME_S = 1e9;

welkin_status wk_check_shot(const welkin_shot *shot, welkin_view view, welkin_error *error) {
    int width = shot->width, height = shot->height;
    if (width < 1 || height < 1 || width > WELKIN_MAX_SIDE || height > WELKIN_MAX_SIDE ||
        (int64_t)width * height > (int64_t)WELKIN_MAX_MEGAPIXELS << 20)
        return wk_fail(error, WELKIN_BAD_INPUT, "the size is %dx%d; use sides from 1 to %d, and at most %d megapixels",
                       width, height, WELKIN_MAX_SIDE, WELKIN_MAX_MEGAPIXELS);
    if (view == WELKIN_VIEW_CUBE && width != CUBE_FACE_COUNT * height)
        return wk_fail(error, WELKIN_BAD_INPUT, "the size is %dx%d, but a cube is six squares in a row; use %dx%d",
                       width, height, CUBE_FACE_COUNT * height, height);
    if (!(fabs(shot->time_s) <= MAX_TIME_S))
        return wk_fail(error, WELKIN_BAD_INPUT, "the time is not a number within a billion seconds of zero");
    if (shot->threads < 0 || shot->threads > WELKIN_MAX_THREADS)
        return wk_fail(error, WELKIN_BAD_INPUT, "threads is %d; use 1 to %d, or 0 for every core", shot->threads,
                       WELKIN_MAX_THREADS);
    return WELKIN_OK;
}

static bool has_layer_type(const welkin_scene *scene, const char *name) {
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (strcmp(scene->sections[i].desc->section.name, name) == 0) return true;
    return false;
}

static welkin_status check_layer(const welkin_scene *scene, const Section *layer, double time_s, welkin_error *error) {
    const LayerDesc *desc = layer->desc;
    if (welkin_scene_view(scene) == WELKIN_VIEW_SPRITE && !(desc->traits & SPRITE_CAPABLE))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s fills a sky, so it is no sprite; set scene.view to perspective",
                       layer->name);
    if (desc->required_layer && !has_layer_type(scene, desc->required_layer))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s needs the %s layer; add one", layer->name, desc->required_layer);
    if (layer->texture_path && !layer->texture.grey)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%s names the texture %s, which is not loaded; call welkin_load_textures or welkin_set_texture",
                       layer->name, layer->texture_path);
    if (!desc->check) return WELKIN_OK;
    float params[MAX_PARAMETER_FLOATS];
    wk_pack_parameters(layer, time_s, wk_get_loop_seconds(scene), params);
    const char *message = desc->check(params);
    if (!message) return WELKIN_OK;
    if (time_s == 0) return wk_fail(error, WELKIN_BAD_INPUT, "%s: %s", layer->name, message);
    return wk_fail(error, WELKIN_BAD_INPUT, "%s at %s s: %s", layer->name, wk_format_number(time_s).text, message);
}

welkin_status wk_check_date(const welkin_scene *scene, double time_s, welkin_error *error) {
    double date_s = wk_get_scene_date(scene, time_s);
    if (!wk_scene_is_physical(scene) || (date_s >= EARLIEST_DATE_S && date_s <= LATEST_DATE_S)) return WELKIN_OK;
    bool is_late = date_s > LATEST_DATE_S;
    return wk_fail(error, WELKIN_BAD_INPUT,
                   "at %s s, scene.time_lapse has run the date %s; slow it, play less time, or set %s scene.date",
                   wk_format_number(round(1000 * time_s) / 1000).text,
                   is_late ? "past the year 2999" : "back before the year 1000", is_late ? "an earlier" : "a later");
}

welkin_status wk_check_layers(const welkin_scene *scene, double time_s, welkin_error *error) {
    TRY(wk_check_date(scene, time_s, error));
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        TRY(check_layer(scene, &scene->sections[i], time_s, error));
    return WELKIN_OK;
}

size_t welkin_pixel_bytes(welkin_format format) {
    return format == WELKIN_RGBA8 ? 4 : format == WELKIN_RGBA_FLOAT ? 16 : 8;
}

welkin_status wk_check_image(const welkin_frame *frame, const welkin_image *image, ptrdiff_t *stride,
                             welkin_error *error) {
    if (!frame->is_ready)
        return wk_fail(error, WELKIN_BAD_INPUT, "the frame is not prepared; prepare it before drawing");
    if ((unsigned)image->format > WELKIN_RGBA_FLOAT || (unsigned)image->alpha > WELKIN_PREMULTIPLIED)
        return wk_fail(error, WELKIN_BAD_INPUT, "the image's format or alpha is none of those in welkin/render.h");
    if (image->x < 0 || image->y < 0 || image->width < 1 || image->height < 1 ||
        image->width > frame->shot.width - image->x || image->height > frame->shot.height - image->y)
        return wk_fail(error, WELKIN_BAD_INPUT, "the %dx%d region at %d, %d does not lie within the %dx%d image",
                       image->width, image->height, image->x, image->y, frame->shot.width, frame->shot.height);
    ptrdiff_t row_bytes = image->width * (ptrdiff_t)welkin_pixel_bytes(image->format);
    *stride = image->stride ? image->stride : row_bytes;
    if (-row_bytes < *stride && *stride < row_bytes)
        return wk_fail(error, WELKIN_BAD_INPUT, "the stride is %lld bytes, but a row takes %lld", (long long)*stride,
                       (long long)row_bytes);
    return WELKIN_OK;
}
