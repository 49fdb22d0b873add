#include "layers.h"

#include <stdlib.h>

#include "core/error.h"

static void release_layers(welkin_frame *frame) {
    for (int i = 0; i < frame->layer_count; i++) {
        LayerState *layer = &frame->layers[i];
        for (int t = 0; t < layer->texture_count; t++) free(layer->textures[t].texels);
        free(layer->uniforms);
        free(layer->previous_uniforms);
        free(layer->linear_uniforms);
    }
    frame->layer_count = frame->pass_count = 0;
}

welkin_frame *welkin_frame_create(void) { return calloc(1, sizeof(welkin_frame)); }

void welkin_frame_destroy(welkin_frame *frame) {
    if (frame) release_layers(frame);
    free(frame);
}

static bool allocate_layer(LayerState *layer, const LayerDesc *desc) {
    *layer = (LayerState){.desc = desc};
    while (wk_section_types[FIRST_LAYER + layer->type_index] != desc) layer->type_index++;
    layer->uniforms = calloc(1, desc->uniforms_bytes);
    layer->previous_uniforms = calloc(1, desc->uniforms_bytes);
    layer->linear_uniforms = calloc(1, desc->uniforms_bytes);
    for (const TextureDesc *texture = desc->textures; texture->name; texture++) {
        float *texels = calloc(4 * (size_t)texture->width * (size_t)texture->height, sizeof *texels);
        if (!texels) return false;
        layer->textures[layer->texture_count++] = (TextureState){.desc = texture, .texels = texels};
    }
    return layer->uniforms && layer->previous_uniforms && layer->linear_uniforms;
}

static const TextureState *find_layer_texture(const LayerState *layer, const char *name) {
    for (int t = 0; t < layer->texture_count; t++)
        if (strcmp(layer->textures[t].desc->name, name) == 0) return &layer->textures[t];
    return nullptr;
}

/* Looks up each of `names` in `layer` first, then in the other layers, which include its required layer. */
static void resolve_textures(const welkin_frame *frame, const LayerState *layer, const char *const *names,
                             const TextureState **textures) {
    for (int n = 0; n < MAX_PASS_INPUTS && names[n]; n++) {
        textures[n] = find_layer_texture(layer, names[n]);
        for (int i = 0; i < frame->layer_count && !textures[n]; i++)
            textures[n] = find_layer_texture(&frame->layers[i], names[n]);
    }
}

static void append_passes(welkin_frame *frame, const LayerState *layer, DrawOrder draw_order) {
    for (const LayerPassDesc *desc = layer->desc->passes; desc < layer->desc->passes + MAX_LAYER_PASSES; desc++) {
        if (!desc->shade || desc->draw_order != draw_order) continue;
        LayerPass *pass = &frame->passes[frame->pass_count++];
        *pass = (LayerPass){.layer = layer, .desc = desc};
        resolve_textures(frame, layer, desc->shade_inputs, pass->shade_inputs);
        resolve_textures(frame, layer, desc->low_res_inputs, pass->low_res_inputs);
    }
}

static bool has_same_layers(const welkin_frame *frame, const welkin_scene *scene) {
    if (frame->layer_count != scene->section_count - FIRST_LAYER) return false;
    for (int i = 0; i < frame->layer_count; i++)
        if (frame->layers[i].desc != scene->sections[FIRST_LAYER + i].desc) return false;
    return true;
}

welkin_status wk_sync_layers(welkin_frame *frame, const welkin_scene *scene, welkin_error *error) {
    if (has_same_layers(frame, scene)) return WELKIN_OK;
    release_layers(frame);
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (!allocate_layer(&frame->layers[frame->layer_count++], scene->sections[i].desc)) {
            release_layers(frame);
            return wk_fail_no_memory(error);
        }
    for (LayerState *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++)
        for (TextureState *texture = layer->textures; texture < layer->textures + layer->texture_count; texture++)
            resolve_textures(frame, layer, texture->desc->input_textures, texture->input_textures);
    for (DrawOrder draw_order = 0; draw_order < DRAW_ORDER_COUNT; draw_order++)
        for (int i = 0; i < frame->layer_count; i++) append_passes(frame, &frame->layers[i], draw_order);
    return WELKIN_OK;
}
