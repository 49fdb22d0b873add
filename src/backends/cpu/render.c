/* The CPU back end: splits a frame into tasks, which are texture rows and pixel tiles. */
#include "core/error.h"
#include "core/integers.h"
#include "tasks.h"
#include "tile.h"

typedef struct TexturePassWork {
    const LayerState *layer;
    const TextureState *texture;
    const LayerKernels *kernels;
    Texture inputs[MAX_PASS_INPUTS];
} TexturePassWork;

static void fill_row(const void *shared, int row) {
    const TexturePassWork *work = shared;
    float *texels = work->texture->texels + 4 * (size_t)row * (size_t)work->texture->desc->width;
    work->kernels->texture_passes[work->texture - work->layer->textures](work->layer->uniforms, work->inputs, row,
                                                                         texels);
}

welkin_status welkin_prepare(welkin_frame *frame, const welkin_scene *scene, const welkin_shot *shot,
                             welkin_error *error) {
    CHECK_NOT_NULL(frame);
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(shot);
    const Kernels *kernels = wk_get_kernels(shot->simd);
    frame->is_ready = false;
    if (!kernels)
        return wk_fail(error, WELKIN_UNAVAILABLE, "this machine lacks that instruction set; use WELKIN_SIMD_BEST");
    bool same_simd = shot->simd == frame->shot.simd;
    TRY(wk_prepare_frame(frame, scene, shot, error));
    TexturePassWork work;
    for (TextureState *texture = wk_get_next_texture(frame, 0, &work.layer); texture;
         texture = wk_get_next_texture(frame, texture->version, &work.layer)) {
        if (texture->desc->fill || (texture->filled_version == texture->version && same_simd)) continue;
        work.texture = texture;
        work.kernels = kernels->layers[work.layer->type_index];
        wk_bind_textures(texture->input_textures, work.inputs);
        wk_run_tasks(&frame->shot, fill_row, &work, texture->desc->height);
        texture->filled_version = texture->version;
    }
    return WELKIN_OK;
}

/* The range of tiles that overlap `image`. Tile columns are numbered across all faces. */
typedef struct DrawWork {
    const welkin_frame *frame;
    const welkin_image *image;
    ptrdiff_t stride;
    int face_columns, first_column, column_count, first_row;
} DrawWork;

static int get_tile_column(const DrawWork *work, int x) {
    return x / work->frame->face_width * work->face_columns + x % work->frame->face_width / TILE_WIDTH;
}

/* Prefetches the destination pixels of `tile` while it is shaded. `left` is relative to the image region. */
static void prefetch_pixels(const DrawWork *work, Tile tile, int left) {
    enum { CACHE_LINE_BYTES = 64 };
    const welkin_image *image = work->image;
    ptrdiff_t pixel_bytes = (ptrdiff_t)welkin_pixel_bytes(image->format);
    ptrdiff_t start_offset = max_int(left, 0) * pixel_bytes,
              end_offset = min_int(left + tile.width, image->width) * pixel_bytes;
    for (int y = tile.y; y < tile.y + tile.height; y++)
        for (ptrdiff_t index = start_offset; index < end_offset; index += CACHE_LINE_BYTES)
            __builtin_prefetch((char *)image->pixels + (y - image->y) * work->stride + index, 1, 2);
}

static void draw_tile(const void *shared, int index) {
    const DrawWork *work = shared;
    const welkin_frame *frame = work->frame;
    const welkin_image *image = work->image;
    int column = work->first_column + index % work->column_count, face = column / work->face_columns;
    int left = column % work->face_columns * TILE_WIDTH,
        top = (work->first_row + index / work->column_count) * TILE_HEIGHT;
    int image_left = image->x - face * frame->face_width;
    int right = min_int(min_int(left + TILE_WIDTH, frame->face_width), image_left + image->width);
    Tile tile = {.x = max_int(left, image_left) / MAX_LANES * MAX_LANES, .y = max_int(top, image->y)};
    tile.width = (right - tile.x + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    tile.height = min_int(top + TILE_HEIGHT, image->y + image->height) - tile.y;

    const Kernels *kernels = wk_get_kernels(frame->shot.simd);
    ShadeMode shade_mode = is_linear(image->format) ? SHADE_SCENE_LINEAR : SHADE_DISPLAY;
    Workspace workspace;
    prefetch_pixels(work, tile, tile.x - image_left);
    kernels->generate_tile_rays(frame->view, &frame->faces[face], tile, get_ray_planes(&workspace));
    if (frame->pass_count == 0)
        kernels->clear_composite(&frame->output_transform, get_composite_planes(&workspace), tile.width * tile.height);
    for (int i = 0; i < frame->pass_count; i++)
        wk_composite_pass(frame, &frame->passes[i], &frame->faces[face], tile, shade_mode, &workspace);
    kernels->write_tile(&(OutputJob){frame, image, work->stride, face, tile, get_composite_planes(&workspace)});
}

welkin_status welkin_draw(const welkin_frame *frame, const welkin_image *image, welkin_error *error) {
    CHECK_NOT_NULL(frame);
    CHECK_NOT_NULL(image);
    DrawWork work = {.frame = frame, .image = image};
    TRY(wk_check_image(frame, image, &work.stride, error));
    if (!image->pixels) return wk_fail(error, WELKIN_BAD_INPUT, "the image's pixels are NULL; point them at a buffer");
    work.face_columns = (frame->face_width + TILE_WIDTH - 1) / TILE_WIDTH;
    work.first_column = get_tile_column(&work, image->x);
    work.column_count = get_tile_column(&work, image->x + image->width - 1) - work.first_column + 1;
    work.first_row = image->y / TILE_HEIGHT;
    int row_count = (image->y + image->height - 1) / TILE_HEIGHT - work.first_row + 1;
    wk_run_tasks(&frame->shot, draw_tile, &work, row_count * work.column_count);
    return WELKIN_OK;
}

welkin_status welkin_render(const welkin_scene *scene, double time_s, const welkin_image *image, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(image);
    welkin_frame *frame = welkin_frame_create();
    if (!frame) return wk_fail_no_memory(error);
    welkin_shot shot = {.width = image->width, .height = image->height, .time_s = time_s};
    welkin_status status = welkin_prepare(frame, scene, &shot, error);
    if (status == WELKIN_OK) status = welkin_draw(frame, image, error);
    welkin_frame_destroy(frame);
    return status;
}
