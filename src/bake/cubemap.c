#include "bake/cubemap.h"

#include <stdlib.h>
#include <string.h>

#include "bake/bands.h"
#include "bake/cube_light.h"
#include "image_io/checksum.h"
#include "image_io/half.h"
#include "image_io/json_file.h"
#include "image_io/ktx2.h"

/* Lighting is computed from the first mip level of at most MAX_LIGHTING_SIDE texels a side. Its texels are much smaller
   than the narrowest GGX lobe. */
enum { MAX_LIGHTING_SIDE = 256, PREFILTER_ROWS = 32 };

typedef struct Cubemap {
    Ktx2 ktx;
    float *rows[MAX_MIP_LEVELS]; /* the row being accumulated at each level */
    float *scratch;              /* PREFILTER_ROWS rows of level 1, or one of level 0 */
    uint16_t *half_texels;       /* the same element count as `scratch` */
    int lighting_level;
    float *lighting; /* all of `lighting_level`; nullptr unless needed */
} Cubemap;

static size_t get_row_float_count(const Cubemap *cubemap, int level) {
    return 4 * (size_t)(cubemap->ktx.side >> level);
}

static welkin_status begin_file(Encoder *encoder, welkin_error *error) {
    const welkin_bake_job *job = ((const CubemapOptions *)encoder->options)->job;
    const ImageInfo *image = &encoder->image;
    Cubemap *cubemap = encoder->state = calloc(1, sizeof *cubemap);
    if (!cubemap) return wk_fail_no_memory(error);
    TRY(wk_ktx2_begin(&cubemap->ktx, encoder->file, image->width, image->format == WELKIN_RGBA_HALF, image->metadata,
                      error));
    for (int level = 0; level < cubemap->ktx.levels; level++)
        if (!(cubemap->rows[level] = calloc(get_row_float_count(cubemap, level), sizeof(float))))
            return wk_fail_no_memory(error);
    cubemap->scratch = calloc(PREFILTER_ROWS * get_row_float_count(cubemap, 0), sizeof *cubemap->scratch);
    cubemap->half_texels = calloc(PREFILTER_ROWS * get_row_float_count(cubemap, 0), sizeof *cubemap->half_texels);
    if (!cubemap->scratch || !cubemap->half_texels) return wk_fail_no_memory(error);
    if (!job->prefilter && !job->harmonics) return WELKIN_OK;
    while (image->width >> cubemap->lighting_level > MAX_LIGHTING_SIDE) cubemap->lighting_level++;
    size_t float_count = get_row_float_count(cubemap, cubemap->lighting_level);
    cubemap->lighting = calloc(CUBE_FACE_COUNT * float_count / 4, float_count * sizeof(float));
    return cubemap->lighting ? WELKIN_OK : wk_fail_no_memory(error);
}

static welkin_status store_rows(Cubemap *cubemap, int level, int first_row, int rows, const float *rgba,
                                welkin_error *error) {
    if (cubemap->ktx.texel_bytes == 4 * sizeof *rgba)
        return wk_ktx2_write_rows(&cubemap->ktx, level, first_row, rows, rgba, error);
    for (size_t i = 0; i < (size_t)rows * get_row_float_count(cubemap, level); i++)
        cubemap->half_texels[i] = encode_half(rgba[i]);
    return wk_ktx2_write_rows(&cubemap->ktx, level, first_row, rows, cubemap->half_texels, error);
}

/* Box filter weight of source texel 2i + tap in destination texel i, when `side` texels are downsampled by 2. Texel i
   covers 2i and 2i + 1, and also 2i + 2 if `side` is odd. */
static float get_tap_weight(int side, int i, int tap) {
    if (side % 2 == 0) return tap < 2 ? 0.5f : 0.0f;
    return (float)(tap == 0 ? side / 2 - i : tap == 1 ? side / 2 : i + 1) / (float)side;
}

static void add_downsampled_row(const float *restrict row, int side, float weight, float *restrict sum) {
    for (int x = 0; x < side / 2; x++)
        for (int tap = 0; tap < 2 + side % 2; tap++) {
            float combined_weight = weight * get_tap_weight(side, x, tap);
            for (int channel = 0; channel < 4; channel++)
                sum[4 * x + channel] += combined_weight * row[4 * (2 * x + tap) + channel];
        }
}

/* Adds a completed row of `level` to the next level. Returns the row of that level which this completes, or -1. */
static int accumulate_into_next_level(Cubemap *cubemap, int level, int row) {
    int side = cubemap->ktx.side >> level, y = row % side, last_tap = 1 + side % 2;
    if (side == 1) return -1;
    float *sum = cubemap->rows[level + 1];
    int next_y = (side % 2 && y ? y - 1 : y) / 2, tap = y - 2 * next_y;
    if (tap == 0) memset(sum, 0, get_row_float_count(cubemap, level + 1) * sizeof *sum);
    add_downsampled_row(cubemap->rows[level], side, get_tap_weight(side, next_y, tap), sum);
    return tap == last_tap ? row / side * (side / 2) + next_y : -1;
}

/* If the side is odd, the source row that completes one destination row is also the first tap of the next. */
static void start_next_row(Cubemap *cubemap, int level, int row) {
    int side = cubemap->ktx.side >> level, y = row % side;
    if (side % 2 == 0 || y == side - 1) return;
    float *sum = cubemap->rows[level + 1];
    memset(sum, 0, get_row_float_count(cubemap, level + 1) * sizeof *sum);
    add_downsampled_row(cubemap->rows[level], side, get_tap_weight(side, y / 2, 0), sum);
}

/* Propagates `row` of level 0 through every mip level in which it completes a row. */
static welkin_status update_mip_chain(Cubemap *cubemap, int row, bool stores_mips, welkin_error *error) {
    int completed_rows[MAX_MIP_LEVELS], level = 0;
    for (; row >= 0; row = accumulate_into_next_level(cubemap, level++, row)) {
        size_t float_count = get_row_float_count(cubemap, level);
        completed_rows[level] = row;
        if (cubemap->lighting && level == cubemap->lighting_level)
            memcpy(cubemap->lighting + (size_t)row * float_count, cubemap->rows[level], float_count * sizeof(float));
        if (level > 0 && stores_mips) TRY(store_rows(cubemap, level, row, 1, cubemap->rows[level], error));
    }
    for (level -= 2; level >= 0; level--) start_next_row(cubemap, level, completed_rows[level]);
    return WELKIN_OK;
}

/* Returns false if a half float is saturated at MAX_HALF. */
static bool convert_row_to_float(const ImageInfo *image, const void *pixels, float *restrict rgba) {
    if (image->format == WELKIN_RGBA_FLOAT) {
        memcpy(rgba, pixels, get_row_bytes(image));
        return true;
    }
    const uint16_t *half_texels = pixels;
    int overflows = 0;
    for (int i = 0; i < 4 * image->width; i++) {
        rgba[i] = decode_half(half_texels[i]);
        overflows |= half_texels[i] == MAX_HALF_BITS;
    }
    return !overflows;
}

static welkin_status write_band(Encoder *encoder, const Band *band, welkin_error *error) {
    const CubemapOptions *options = encoder->options;
    Cubemap *cubemap = encoder->state;
    for (int y = 0; y < band->rows; y++) {
        const char *pixels = (const char *)band->pixels + (size_t)y * get_row_bytes(&encoder->image);
        if (!convert_row_to_float(&encoder->image, pixels, cubemap->rows[0]))
            return report_half_overflow(encoder, error);
        TRY(update_mip_chain(cubemap, band->y + y, !options->job->prefilter, error));
    }
    return wk_ktx2_write_rows(&cubemap->ktx, 0, band->y, band->rows, band->pixels, error);
}

static welkin_status prefilter_level(Cubemap *cubemap, const LightTree *tree, int level, const CubemapOptions *options,
                                     welkin_error *error) {
    int side = cubemap->ktx.side >> level;
    float roughness = (float)level / (float)(cubemap->ktx.levels - 1);
    for (int first = 0; first < CUBE_FACE_COUNT * side; first += PREFILTER_ROWS) {
        int rows = CUBE_FACE_COUNT * side - first < PREFILTER_ROWS ? CUBE_FACE_COUNT * side - first : PREFILTER_ROWS;
#pragma omp parallel for schedule(dynamic) num_threads(wk_get_job_thread_count(options->job))
        for (int y = 0; y < rows; y++)
            wk_prefilter_row(tree, roughness, side, first + y,
                             cubemap->scratch + (size_t)y * get_row_float_count(cubemap, level));
        TRY(store_rows(cubemap, level, first, rows, cubemap->scratch, error));
        /* Levels 1 and above together have a third as many texels as level 0. */
        double texel_fraction = 3.0 * rows * side / CUBE_FACE_COUNT / cubemap->ktx.side / cubemap->ktx.side;
        TRY(advance_progress(options->progress, PREFILTER_COST_IN_IMAGES * texel_fraction, error));
    }
    return WELKIN_OK;
}

static welkin_status finish_file(Encoder *encoder, welkin_error *error) {
    const CubemapOptions *options = encoder->options;
    Cubemap *cubemap = encoder->state;
    int side = cubemap->ktx.side >> cubemap->lighting_level;
    if (options->job->harmonics) {
        double coefficients[SH_COEFFICIENT_COUNT * 3];
        wk_project_harmonics(cubemap->lighting, side, &wk_engines[options->job->engine], coefficients);
        TRY(wk_write_harmonics(options->harmonics, coefficients, &encoder->image, error));
    }
    if (!options->job->prefilter) return wk_write_file_checksum(encoder->file, error);
    LightTree *tree = wk_light_tree_create(cubemap->lighting, side);
    welkin_status status = tree ? WELKIN_OK : wk_fail_no_memory(error);
    for (int level = 1; status == WELKIN_OK && level < cubemap->ktx.levels; level++)
        status = prefilter_level(cubemap, tree, level, options, error);
    free(tree);
    return status == WELKIN_OK ? wk_write_file_checksum(encoder->file, error) : status;
}

static void release_state(Encoder *encoder) {
    Cubemap *cubemap = encoder->state;
    if (!cubemap) return;
    for (int level = 0; level < MAX_MIP_LEVELS; level++) free(cubemap->rows[level]);
    free(cubemap->scratch);
    free(cubemap->half_texels);
    free(cubemap->lighting);
    free(cubemap);
}

const ImageFormat wk_cubemap_format = {
    begin_file, nullptr, write_band, finish_file, release_state, wk_ktx2_read_metadata, wk_verify_file_checksum};
