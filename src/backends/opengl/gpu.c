/* Opens the GPU, caches its kernels and textures, and prepares a frame on it. */
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "state.h"

welkin_status welkin_gpu_open(int allow_software, welkin_gpu **gpu, welkin_error *error) {
    CHECK_NOT_NULL(gpu);
    GlContext context;
    if (!wk_gl_open_context(&context, false) && !(allow_software && wk_gl_open_context(&context, true)))
        return wk_fail(error, WELKIN_UNAVAILABLE,
                       "no GPU here offers OpenGL 4.3 through EGL; install its driver, or use the CPU");
    welkin_gpu *opened = calloc(1, sizeof *opened);
    if (!opened || !(opened->frame = welkin_frame_create())) {
        free(opened);
        wk_gl_close_context(&context);
        return wk_fail_no_memory(error);
    }
    opened->context = context;
    opened->dispatch_limits = DEFAULT_DISPATCH_LIMITS;
    snprintf(opened->name, sizeof opened->name, "%s", (const char *)glGetString(GL_RENDERER));
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &opened->max_buffer_pixels);
    *gpu = opened;
    return WELKIN_OK;
}

void welkin_gpu_close(welkin_gpu *gpu) {
    if (!gpu) return;
    wk_gl_close_context(&gpu->context);
    welkin_frame_destroy(gpu->frame);
    free(gpu->staged_uniforms);
    free(gpu);
}

const char *welkin_gpu_name(const welkin_gpu *gpu) {
    if (!gpu) return nullptr;
    return gpu->name;
}

void wk_reserve_buffer(Buffer *buffer, GLenum target, size_t bytes, GLenum usage) {
    if (!buffer->name) glGenBuffers(1, &buffer->name);
    glBindBuffer(target, buffer->name);
    if (bytes <= buffer->bytes) return;
    glBufferData(target, (GLsizeiptr)bytes, nullptr, usage);
    buffer->bytes = bytes;
}

static void delete_kernels(welkin_gpu *gpu) {
    for (int i = 0; i < gpu->kernel_count; i++) glDeleteProgram(gpu->kernels[i].program);
    gpu->kernel_count = 0;
}

static GpuTexture *get_gpu_texture(welkin_gpu *gpu, const TextureState *state) {
    const LayerState *layer = gpu->frame->layers;
    while (state >= layer->textures + MAX_LAYER_TEXTURES) layer++;
    return &gpu->textures[layer - gpu->frame->layers][state - layer->textures];
}

static welkin_status find_kernel(welkin_gpu *gpu, const KernelVariant *variant, Kernel **kernel, welkin_error *error) {
    for (*kernel = gpu->kernels; *kernel < gpu->kernels + gpu->kernel_count; ++*kernel)
        if (memcmp(&(*kernel)->variant, variant, sizeof *variant) == 0) return WELKIN_OK;
    if (gpu->kernel_count == MAX_KERNELS) delete_kernels(gpu);
    *kernel = &gpu->kernels[gpu->kernel_count];
    TRY(wk_build_kernel(gpu->frame, variant, *kernel, error));
    gpu->kernel_count++;
    return WELKIN_OK;
}

welkin_status wk_run_kernel(welkin_gpu *gpu, const KernelVariant *variant, const Chunk *chunk, welkin_error *error) {
    Kernel *kernel;
    TRY(find_kernel(gpu, variant, &kernel, error));
    glUseProgram(kernel->program);
    for (int unit = 0; unit < kernel->texture_count; unit++) {
        TextureBinding binding = kernel->textures[unit];
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        if (binding.texture)
            glBindTexture(GL_TEXTURE_2D, get_gpu_texture(gpu, binding.texture)->name);
        else
            glBindTexture(GL_TEXTURE_RECTANGLE, gpu->low_res_targets[binding.pass_index].texture);
    }
    GLuint words[4 * CHUNK_VECTORS] = {};
    memcpy(words, chunk, sizeof *chunk);
    glUniform4uiv(0, CHUNK_VECTORS, words);
    const WorkGroup *group = &variant->group;
    return wk_dispatch_groups(gpu, kernel, (chunk->width - 1) / group->width + 1,
                              (chunk->height - 1) / (group->height * group->rows_per_thread) + 1, error);
}

static void delete_layer_resources(welkin_gpu *gpu) {
    delete_kernels(gpu);
    for (int i = 0; i < WELKIN_MAX_LAYERS; i++)
        for (int t = 0; t < MAX_LAYER_TEXTURES; t++) glDeleteTextures(1, &gpu->textures[i][t].name);
    for (int i = 0; i < MAX_FRAME_PASSES; i++) glDeleteTextures(1, &gpu->low_res_targets[i].texture);
    memset(gpu->textures, 0, sizeof gpu->textures);
    memset(gpu->low_res_targets, 0, sizeof gpu->low_res_targets);
    free(gpu->staged_uniforms);
    gpu->staged_uniforms = nullptr;
}

static void sync_layers(welkin_gpu *gpu) {
    const LayerDesc *descs[WELKIN_MAX_LAYERS] = {};
    for (int i = 0; i < gpu->frame->layer_count; i++) descs[i] = gpu->frame->layers[i].desc;
    if (memcmp(descs, gpu->descs, sizeof descs) != 0) delete_layer_resources(gpu);
    memcpy(gpu->descs, descs, sizeof descs);
}

welkin_status wk_upload_uniforms(welkin_gpu *gpu, welkin_error *error) {
    const welkin_frame *frame = gpu->frame;
    size_t bytes = wk_get_uniforms_offset(frame, frame->layer_count);
    if (!gpu->staged_uniforms && !(gpu->staged_uniforms = calloc(1, bytes))) return wk_fail_no_memory(error);
    UniformHeader header = {.output_transform = frame->output_transform};
    for (int i = 0; i < frame->layer_count; i++) {
        const LayerState *layer = &frame->layers[i];
        header.white_radiances[i] = layer->white_radiance;
        memcpy(gpu->staged_uniforms + wk_get_uniforms_offset(frame, i),
               gpu->is_linear ? layer->linear_uniforms : layer->uniforms, layer->desc->uniforms_bytes);
    }
    for (int i = 0; i < frame->pass_count; i++) {
        header.low_res_steps[i] = to_float(frame->passes[i].low_res_step);
        header.inverse_low_res_steps[i] = 1.0f / header.low_res_steps[i];
    }
    memcpy(gpu->staged_uniforms, &header, sizeof header);
    wk_reserve_buffer(&gpu->uniforms, GL_UNIFORM_BUFFER, bytes, GL_DYNAMIC_DRAW);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)bytes, gpu->staged_uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, gpu->uniforms.name);
    return WELKIN_OK;
}

static welkin_status update_texture(welkin_gpu *gpu, const LayerState *layer, const TextureState *state,
                                    welkin_error *error) {
    const TextureDesc *desc = state->desc;
    GpuTexture *texture = get_gpu_texture(gpu, state);
    if (texture->version == state->version) return WELKIN_OK;
    if (!texture->name)
        texture->name = wk_gl_create_texture(GL_TEXTURE_2D, GL_RGBA32F, desc->width, desc->height, desc->repeats);
    if (desc->fill) {
        glBindTexture(GL_TEXTURE_2D, texture->name);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, desc->width, desc->height, GL_RGBA, GL_FLOAT, state->texels);
    } else {
        KernelVariant variant = {TEXTURE_KERNEL, SMALL_GROUP, .layer_index = (int)(layer - gpu->frame->layers),
                                 .texture_index = (int)(state - layer->textures)};
        glBindImageTexture(0, texture->name, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
        TRY(wk_run_kernel(gpu, &variant, &(Chunk){.width = desc->width, .height = desc->height}, error));
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    texture->version = state->version;
    return WELKIN_OK;
}

static welkin_status prepare_gpu_frame(welkin_gpu *gpu, const welkin_scene *scene, const welkin_shot *shot,
                                       welkin_error *error) {
    TRY(wk_gl_make_current(&gpu->context, error));
    TRY(wk_gl_check_reset(&gpu->context, error));
    TRY(wk_prepare_frame(gpu->frame, scene, shot, error));
    sync_layers(gpu);
    TRY(wk_upload_uniforms(gpu, error));
    const LayerState *layer;
    for (const TextureState *texture = wk_get_next_texture(gpu->frame, 0, &layer); texture;
         texture = wk_get_next_texture(gpu->frame, texture->version, &layer))
        TRY(update_texture(gpu, layer, texture, error));
    TRY(wk_gl_check_reset(&gpu->context, error));
    return wk_gl_check_error(error);
}

welkin_status welkin_gpu_prepare(welkin_gpu *gpu, const welkin_scene *scene, const welkin_shot *shot,
                                 welkin_error *error) {
    CHECK_NOT_NULL(gpu);
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(shot);
    welkin_status status = prepare_gpu_frame(gpu, scene, shot, error);
    gpu->frame->is_ready = status == WELKIN_OK;
    return status;
}
