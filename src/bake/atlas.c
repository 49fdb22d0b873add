#include "bake/atlas.h"

#include <string.h>

#include "core/integers.h"

enum { PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z, NO_FACE };

static const struct FaceGrid {
    int columns, rows;
    char faces[12];
} face_grids[] = {
    [WELKIN_LAYOUT_AUTO] = {1, 1, {}},
    [WELKIN_LAYOUT_FACES] = {1, 1, {}},
    [WELKIN_LAYOUT_STRIP] = {6, 1, {PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z}},
    [WELKIN_LAYOUT_COLUMN] = {1, 6, {PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z}},
    [WELKIN_LAYOUT_GRID] = {2, 3, {PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z}},
    [WELKIN_LAYOUT_CROSS] = {4,
                             3,
                             {NO_FACE, PLUS_Y, NO_FACE, NO_FACE, MINUS_X, PLUS_Z, PLUS_X, MINUS_Z, NO_FACE, MINUS_Y,
                              NO_FACE, NO_FACE}},
};

typedef struct Cell {
    bool is_empty;
    int frame;
    int source_x; /* offset in the rendered image, in pixels */
    bool flip_x, flip_y;
} Cell;

AtlasLayout wk_make_atlas_layout(const ResolvedBakeJob *resolved, int frame, int face) {
    const welkin_bake_job *job = &resolved->job;
    int columns = job->sheet ? job->columns : face_grids[job->layout].columns;
    int rows = job->sheet ? (job->frame_count + columns - 1) / columns : face_grids[job->layout].rows;
    return (AtlasLayout){resolved,
                         frame,
                         face,
                         columns,
                         rows,
                         columns * (job->width + job->padding) - job->padding,
                         rows * (job->height + job->padding) - job->padding};
}

/* The renderer's cubemap has sign_x = 1 and sign_z = -1. Mirroring an axis swaps its two faces and flips every face. */
static Cell get_face_cell(const AtlasLayout *atlas, int face) {
    const welkin_bake_job *job = &atlas->resolved->job;
    bool mirror_x = wk_engines[job->engine].sign_x < 0;
    bool mirror_z = wk_engines[job->engine].sign_z > 0;
    bool is_pole = face == PLUS_Y || face == MINUS_Y;
    bool swaps_faces = face <= MINUS_X ? mirror_x : !is_pole && mirror_z;
    return (Cell){.is_empty = face == NO_FACE,
                  .frame = atlas->frame,
                  .source_x = (face ^ swaps_faces) * job->width,
                  .flip_x = mirror_x != (mirror_z && !is_pole),
                  .flip_y = mirror_z && is_pole};
}

static Cell get_cell(const AtlasLayout *atlas, int index) {
    const welkin_bake_job *job = &atlas->resolved->job;
    if (job->layout == WELKIN_LAYOUT_FACES) return get_face_cell(atlas, atlas->face);
    if (job->layout) return get_face_cell(atlas, face_grids[job->layout].faces[index]);
    return (Cell){.is_empty = index >= job->frame_count, .frame = atlas->frame + index};
}

static inline void reverse_pixels(unsigned char *row, size_t width, size_t pixel_bytes) {
    unsigned char temporary[16];
    for (unsigned char *left = row, *right = row + (width - 1) * pixel_bytes; left < right;
         left += pixel_bytes, right -= pixel_bytes) {
        memcpy(temporary, left, pixel_bytes);
        memcpy(left, right, pixel_bytes);
        memcpy(right, temporary, pixel_bytes);
    }
}

/* Each case makes the size of the memcpy calls a compile-time constant. */
static void flip_horizontally(const welkin_image *image) {
    for (int y = 0; y < image->height; y++) {
        unsigned char *row = (unsigned char *)image->pixels + y * image->stride;
        switch (welkin_pixel_bytes(image->format)) {
        case 4: reverse_pixels(row, (size_t)image->width, 4); break;
        case 8: reverse_pixels(row, (size_t)image->width, 8); break;
        default: reverse_pixels(row, (size_t)image->width, 16); break;
        }
    }
}

/* `image` is a range of the cell's rows. */
static welkin_status draw_cell(const ResolvedBakeJob *resolved, Renderer *renderer, Cell cell, welkin_image image,
                               welkin_error *error) {
    if (cell.is_empty) return WELKIN_OK;
    image.x = cell.source_x;
    if (cell.flip_y) {
        image.y = resolved->job.height - image.y - image.height;
        image.pixels = (unsigned char *)image.pixels + (image.height - 1) * image.stride;
        image.stride = -image.stride;
    }
    TRY(wk_renderer_draw(renderer, wk_get_frame_time_s(resolved, cell.frame), &image, error));
    if (cell.flip_x) flip_horizontally(&image);
    return WELKIN_OK;
}

welkin_status wk_draw_atlas_rows(const AtlasLayout *atlas, Renderer *renderer, int y, int rows, welkin_format format,
                                 void *pixels, welkin_error *error) {
    const welkin_bake_job *job = &atlas->resolved->job;
    ptrdiff_t pixel_bytes = (ptrdiff_t)welkin_pixel_bytes(format), stride = atlas->width * pixel_bytes;
    int pitch_x = job->width + job->padding, pitch_y = job->height + job->padding;
    if (job->sheet || job->layout == WELKIN_LAYOUT_CROSS) memset(pixels, 0, (size_t)(rows * stride));
    for (int row = y / pitch_y; row * pitch_y < y + rows; row++) {
        int cell_top = row * pitch_y, top = max_int(y, cell_top);
        int bottom = min_int(y + rows, cell_top + job->height);
        for (int column = 0; top < bottom && column < atlas->columns; column++) {
            welkin_image image = {.pixels =
                                      (unsigned char *)pixels + (top - y) * stride + pixel_bytes * column * pitch_x,
                                  .y = top - cell_top,
                                  .width = job->width,
                                  .height = bottom - top,
                                  .stride = stride,
                                  .format = format,
                                  .alpha = atlas->resolved->alpha};
            TRY(draw_cell(atlas->resolved, renderer, get_cell(atlas, row * atlas->columns + column), image, error));
        }
    }
    return WELKIN_OK;
}
