/* Prepares every layer's uniforms, and invalidates the textures whose inputs changed. */
#include <math.h>

#include "checks.h"
#include "core/error.h"
#include "layers.h"
#include "shading/setup.h"

static constexpr double SECONDS_PER_YEAR = 365.2425 * SECONDS_PER_DAY;

/* The forward and up axes of each face, for a camera that faces north. */
static const float3 CUBE_AXES[CUBE_FACE_COUNT][2] = {
    {{1, 0, 0}, {0, 1, 0}},   {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}},
    {{0, -1, 0}, {0, 0, -1}}, {{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
};

static View make_cube_face_view(CameraParams camera, int face, float side_px) {
    View horizontal_view =
             make_oriented_view(camera.yaw, 0.0f, F2(side_px, side_px), F2(2.0f / side_px, 2.0f / side_px)),
         view = horizontal_view;
    float3 forward = CUBE_AXES[face][0], upward = CUBE_AXES[face][1];
    view.forward = transform_view_to_world(horizontal_view, forward.x, forward.y, -forward.z);
    view.up = transform_view_to_world(horizontal_view, upward.x, upward.y, -upward.z);
    view.right = cross3(view.forward, view.up);
    return view;
}

static void prepare_faces(welkin_frame *frame, CameraParams camera) {
    float2 size_px = F2(to_float(frame->shot.width), to_float(frame->shot.height));
    frame->face_count = frame->view == WELKIN_VIEW_CUBE ? CUBE_FACE_COUNT : 1;
    frame->face_width = frame->shot.width / frame->face_count;
    for (int face = 0; face < frame->face_count; face++) {
        switch (frame->view) {
        case WELKIN_VIEW_SPRITE: frame->faces[face] = make_sprite_view(camera, size_px); break;
        case WELKIN_VIEW_EQUIRECT: frame->faces[face] = make_equirect_view(camera, size_px); break;
        case WELKIN_VIEW_DOME: frame->faces[face] = make_dome_view(camera, size_px); break;
        case WELKIN_VIEW_CUBE: frame->faces[face] = make_cube_face_view(camera, face, size_px.y); break;
        default: frame->faces[face] = make_perspective_view(camera, size_px);
        }
    }
}

/* Writes the layer indices to `order`, sorted as in layers/list.h, which is their dependency order. */
static void sort_layers_by_type(const welkin_frame *frame, int *order) {
    for (int type = FIRST_LAYER; wk_section_types[type]; type++)
        for (int i = 0; i < frame->layer_count; i++)
            if (frame->layers[i].desc == wk_section_types[type]) *order++ = i;
}

static uint64_t get_source_key(const welkin_frame *frame, const TextureDesc *desc, const Section *section) {
    return desc->from_texture ? section->texture_hash : desc->from_epoch ? (uint64_t)frame->epoch_year : 0;
}

static bool is_stale(const TextureState *texture, const LayerState *layer, uint64_t source_key) {
    const TextureDesc *desc = texture->desc;
    if (texture->version == 0) return true;
    if (desc->fill) return texture->source_key != source_key;
    for (int n = 0; n < MAX_PASS_INPUTS && texture->input_textures[n]; n++)
        if (texture->input_textures[n]->version > texture->version) return true;
    return memcmp((char *)layer->uniforms + desc->input_offset, (char *)layer->previous_uniforms + desc->input_offset,
                  desc->input_bytes) != 0;
}

static void invalidate_textures(welkin_frame *frame, LayerState *layer, const Section *section) {
    for (TextureState *texture = layer->textures; texture < layer->textures + layer->texture_count; texture++) {
        uint64_t source_key = get_source_key(frame, texture->desc, section);
        if (!is_stale(texture, layer, source_key)) continue;
        texture->version = ++frame->last_version;
        if (!texture->desc->fill) continue;
        texture->desc->fill(texture->texels, &(DataSource){&section->texture, frame->epoch_year});
        texture->source_key = source_key;
        texture->filled_version = texture->version;
    }
}

static void prepare_layer(welkin_frame *frame, LayerState *layer, const Section *section) {
    memcpy(layer->previous_uniforms, layer->uniforms, layer->desc->uniforms_bytes);
    layer->desc->prepare(layer->params, &frame->context, layer->uniforms);
    FrameContext linear_context = frame->context;
    linear_context.is_scene_referred = 1;
    layer->desc->prepare(layer->params, &linear_context, layer->linear_uniforms);
    layer->white_radiance = -1.0f;
    if (frame->context.physical && !(layer->desc->traits & PHYSICAL)) {
        const Value *luminance = &section->values[wk_get_parameter_index(layer->desc, "luminance")];
        double luminance_cd_m2[3];
        wk_evaluate_value(luminance, frame->shot.time_s, luminance_cd_m2);
        layer->white_radiance = compute_stylised_white(
            F2((float)luminance_cd_m2[0], luminance->is_set), layer->desc->nominal_luminance_cd_m2,
            frame->context.exposure, frame->context.gain, frame->context.daylight.atmosphere.altitude_km > 0.0f);
    }
    invalidate_textures(frame, layer, section);
}

static int compute_low_res_step(const welkin_frame *frame, const LayerPass *pass) {
    if (!pass->desc->low_res || frame->context.quality == QUALITY_EXACT) return 1;
    float spacing;
    memcpy(&spacing, (char *)pass->layer->uniforms + pass->desc->low_res_spacing_offset, sizeof spacing);
    int step = 1;
    while (step < MAX_LOW_RES_STEP && to_float(2 * step) * frame->context.pixel_rad <= spacing) step *= 2;
    return step;
}

static void prepare_context(welkin_frame *frame, const welkin_scene *scene, const int *order) {
    double time_s = frame->shot.time_s, loop_s = wk_get_loop_seconds(scene);
    union {
        float floats[MAX_PARAMETER_FLOATS];
        SceneParams scene;
        CameraParams camera;
    } settings;
    wk_pack_parameters(&scene->sections[CAMERA_SECTION], time_s, loop_s, settings.floats);
    prepare_faces(frame, settings.camera);

    wk_pack_parameters(&scene->sections[SCENE_SECTION], time_s, loop_s, settings.floats);
    Clock clock = {(float)(time_s / loop_s - floor(time_s / loop_s)), (float)loop_s,
                   (float)remainder(wk_get_pin_elapsed_days(scene, time_s), 1.0)};
    frame->epoch_year = 1970 + (int)floor(wk_get_scene_date(scene, time_s) / SECONDS_PER_YEAR);
    bool is_physical = wk_scene_is_physical(scene);
    CelestialState celestial_state =
        is_physical ? wk_compute_scene_celestial_state(scene, time_s) : (CelestialState){.sun = {0, 1, 0}};
    frame->context =
        prepare_frame_context(settings.scene, clock, celestial_state, frame->view == WELKIN_VIEW_SPRITE, is_physical);
    frame->context.pixel_rad = fmaxf(frame->faces[0].pitch.x, frame->faces[0].pitch.y);
    for (int i = 0; i < frame->layer_count; i++) {
        LayerState *layer = &frame->layers[order[i]];
        wk_pack_parameters(&scene->sections[FIRST_LAYER + order[i]], time_s, loop_s, layer->params);
        if (layer->desc->update_context) layer->desc->update_context(layer->params, &frame->context);
    }
    frame->output_transform = prepare_output_transform(settings.scene, frame->context);
}

welkin_status wk_prepare_frame(welkin_frame *frame, const welkin_scene *scene, const welkin_shot *shot,
                               welkin_error *error) {
    frame->is_ready = false;
    frame->shot = *shot;
    frame->view = welkin_scene_view(scene);
    TRY(wk_check_shot(shot, frame->view, error));
    TRY(wk_check_layers(scene, shot->time_s, error));
    TRY(wk_sync_layers(frame, scene, error));

    int order[WELKIN_MAX_LAYERS] = {};
    sort_layers_by_type(frame, order);
    prepare_context(frame, scene, order);
    for (int i = 0; i < frame->layer_count; i++)
        prepare_layer(frame, &frame->layers[order[i]], &scene->sections[FIRST_LAYER + order[i]]);
    for (int i = 0; i < frame->pass_count; i++)
        frame->passes[i].low_res_step = compute_low_res_step(frame, &frame->passes[i]);
    frame->is_ready = true;
    return WELKIN_OK;
}

TextureState *wk_get_next_texture(welkin_frame *frame, uint64_t version, const LayerState **owner) {
    TextureState *next = nullptr;
    for (LayerState *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++)
        for (TextureState *texture = layer->textures; texture < layer->textures + layer->texture_count; texture++)
            if (texture->version > version && (!next || texture->version < next->version)) {
                next = texture;
                *owner = layer;
            }
    return next;
}

double welkin_white_luminance(const welkin_frame *frame) {
    if (!frame || !frame->is_ready) return NAN;
    return 1.0 / frame->context.exposure;
}
