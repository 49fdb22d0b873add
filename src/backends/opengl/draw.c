/* Renders an image on the GPU in chunks: low-resolution passes, then the image kernel, then readback. */
#include "core/error.h"
#include "core/integers.h"
#include "state.h"

/* Every OpenGL 4.3 device supports buffers and textures of these sizes. A buffer's texel count has a separate limit. */
enum { CHUNK_BYTES = 64 << 20, CHUNK_SIDE = 16384 };

static const GLenum PIXEL_FORMATS[] = {[WELKIN_RGBA8] = GL_RGBA8,
                                       [WELKIN_RGBA16] = GL_RGBA16,
                                       [WELKIN_RGBA_HALF] = GL_RGBA16F,
                                       [WELKIN_RGBA_FLOAT] = GL_RGBA32F};

/* RGBA16F filters faster and suffices for stylised clouds. Other passes store unbounded radiances or distances. */
static GLenum get_low_res_format(const LayerPass *pass) {
    return is_stylised_cloud_pass(pass) ? GL_RGBA16F : GL_RGBA32F;
}

static void reserve_low_res_target(LowResTarget *target, GLenum format, int width, int height) {
    if (width <= target->width && height <= target->height) return;
    glDeleteTextures(1, &target->texture);
    target->width = max_int(width, target->width);
    target->height = max_int(height, target->height);
    target->texture = wk_gl_create_texture(GL_TEXTURE_RECTANGLE, format, target->width, target->height, false);
}

static welkin_status run_low_res_pass(welkin_gpu *gpu, int pass_index, Chunk chunk, welkin_error *error) {
    int step = gpu->frame->passes[pass_index].low_res_step;
    chunk.width = (chunk.x + chunk.width - 1 - chunk.grid_x) / step + 2;
    chunk.height = (chunk.y + chunk.height - 1 - chunk.grid_y) / step + 2;
    GLenum format = get_low_res_format(&gpu->frame->passes[pass_index]);
    reserve_low_res_target(&gpu->low_res_targets[pass_index], format, chunk.width, chunk.height);
    glBindImageTexture(0, gpu->low_res_targets[pass_index].texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
    WorkGroup group =
        is_stylised_cloud_pass(&gpu->frame->passes[pass_index]) ? (WorkGroup){16, 8, 1, false} : SMALL_GROUP;
    return wk_run_kernel(gpu,
                         &(KernelVariant){LOW_RES_KERNEL, group, .pass_index = pass_index, .view = gpu->frame->view},
                         &chunk, error);
}

/* With cheap pixels, thread launch limits throughput, so each thread shades several, unless a low-resolution term is
   evaluated per pixel. Contiguous rows let a thread cull point sources once, at the cost of more branch divergence. */
static WorkGroup select_image_work_group(const welkin_frame *frame) {
    bool has_point_sources = false;
    for (const LayerPass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        if (pass->desc->low_res && pass->low_res_step == 1) return (WorkGroup){8, 16, 1, false};
        if (pass->desc->tile_intersects_bounds) has_point_sources = true;
    }
    return has_point_sources ? (WorkGroup){16, 8, 8, true} : (WorkGroup){8, 16, 8, false};
}

static welkin_status draw_chunk(welkin_gpu *gpu, const welkin_image *image, const Chunk *chunk, welkin_error *error) {
    const welkin_frame *frame = gpu->frame;
    KernelVariant variant = {IMAGE_KERNEL,
                             select_image_work_group(frame),
                             .view = frame->view,
                             .format = image->format,
                             .premultiplied =
                                 frame->output_transform.transparent && image->alpha == WELKIN_PREMULTIPLIED,
                             .transparent = frame->output_transform.transparent,
                             .has_background = get_max_channel(frame->output_transform.background) > 0.0f,
                             .has_gain = !frame->output_transform.physical && frame->output_transform.stops != 0.0f};
    for (int i = 0; i < frame->pass_count; i++) {
        if (frame->passes[i].low_res_step == 1) continue;
        variant.low_res_mask |= 1u << i;
        TRY(run_low_res_pass(gpu, i, *chunk, error));
    }
    if (variant.low_res_mask) glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    size_t bytes = (size_t)chunk->width * (size_t)chunk->height * welkin_pixel_bytes(image->format);
    wk_reserve_buffer(&gpu->pixels, GL_COPY_READ_BUFFER, bytes, GL_STATIC_COPY);
    if (!gpu->pixel_image) glGenTextures(1, &gpu->pixel_image);
    glBindTexture(GL_TEXTURE_BUFFER, gpu->pixel_image);
    glTexBuffer(GL_TEXTURE_BUFFER, PIXEL_FORMATS[image->format], gpu->pixels.name);
    glBindImageTexture(0, gpu->pixel_image, 0, GL_FALSE, 0, GL_WRITE_ONLY, PIXEL_FORMATS[image->format]);
    return wk_run_kernel(gpu, &variant, chunk, error);
}

/* Uses a staging buffer, because a driver moves a mapped buffer out of video memory. */
static welkin_status read_chunk(welkin_gpu *gpu, const welkin_image *image, ptrdiff_t stride, const Chunk *chunk,
                                welkin_error *error) {
    ptrdiff_t pixel_bytes = (ptrdiff_t)welkin_pixel_bytes(image->format), row_bytes = chunk->width * pixel_bytes;
    ptrdiff_t bytes = row_bytes * chunk->height;
    wk_reserve_buffer(&gpu->read_back, GL_COPY_WRITE_BUFFER, (size_t)bytes, GL_STREAM_READ);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
    const char *mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes, GL_MAP_READ_BIT);
    wk_record_pending_costs(gpu);
    TRY(wk_gl_check_reset(&gpu->context, error));
    if (!mapped) return wk_fail(error, WELKIN_UNAVAILABLE, "the GPU's pixel readback failed; use the CPU");
    char *destination =
        (char *)image->pixels + (chunk->y - image->y) * stride + (chunk->face_left + chunk->x - image->x) * pixel_bytes;
#pragma omp parallel for if (bytes > 4 << 20 && gpu->frame->shot.threads != 1)
    for (int row = 0; row < chunk->height; row++)
        memcpy(destination + row * stride, mapped + row * row_bytes, (size_t)row_bytes);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    return WELKIN_OK;
}

/* Returns the widest chunk that starts at `column` of the full image. Its rows are not set. */
static Chunk make_chunk(const welkin_frame *frame, const welkin_image *image, int column) {
    int face = column / frame->face_width;
    Chunk chunk = {.face_left = face * frame->face_width, .view = frame->faces[face]};
    chunk.x = column - chunk.face_left;
    chunk.width = min_int(min_int(frame->face_width - chunk.x, image->x + image->width - column), CHUNK_SIDE);
    chunk.grid_x = chunk.x / MAX_LOW_RES_STEP * MAX_LOW_RES_STEP;
    return chunk;
}

welkin_status welkin_gpu_draw(welkin_gpu *gpu, const welkin_image *image, welkin_error *error) {
    CHECK_NOT_NULL(gpu);
    CHECK_NOT_NULL(image);
    ptrdiff_t stride;
    TRY(wk_check_image(gpu->frame, image, &stride, error));
    TRY(wk_gl_make_current(&gpu->context, error));
    TRY(wk_gl_check_reset(&gpu->context, error));
    if (gpu->is_linear != is_linear(image->format)) {
        gpu->is_linear = is_linear(image->format);
        TRY(wk_upload_uniforms(gpu, error));
    }
    for (int column = image->x; column < image->x + image->width;) {
        Chunk chunk = make_chunk(gpu->frame, image, column);
        int max_rows = min_int(CHUNK_BYTES / (chunk.width * (int)welkin_pixel_bytes(image->format)), CHUNK_SIDE);
        max_rows = min_int(max_rows, gpu->max_buffer_pixels / chunk.width);
        for (chunk.y = image->y; chunk.y < image->y + image->height; chunk.y += chunk.height) {
            chunk.height = min_int(max_rows, image->y + image->height - chunk.y);
            chunk.grid_y = chunk.y / MAX_LOW_RES_STEP * MAX_LOW_RES_STEP;
            TRY(draw_chunk(gpu, image, &chunk, error));
            TRY(image->pixels ? read_chunk(gpu, image, stride, &chunk, error) : wk_wait_for_gpu(gpu, error));
        }
        column += chunk.width;
    }
    return wk_gl_check_error(error);
}
