#include "shader.h"

#include <stdlib.h>

#include "core/error.h"
#include "dead_code.h"
#include "generate.h"
#include "globals.h"

static bool needs_direction_cache(const Shader *shader, const LayerPass *pass) {
    if (pass->desc->draw_order != DRAW_ORDER_CLOUDS || !pass->desc->low_res) return false;
    int quality = shader->frame->context.quality;
    if (!is_stylised_cloud_pass(pass)) return quality == QUALITY_MOBILE;
    return !shader->cached_pass && quality <= QUALITY_STANDARD && !shader->options.has_half_res_pass &&
           !shader->options.without_textures;
}

static welkin_status prepare_copy(Shader *shader, const welkin_scene *scene, welkin_error *error) {
    TRY(welkin_scene_copy(scene, &shader->scene, error));
    if (shader->options.view != WELKIN_VIEW_AUTO)
        TRY(welkin_set(shader->scene, "scene.view", shader->options.view, error));
    shader->frame = welkin_frame_create();
    if (!shader->frame) return wk_fail_no_memory(error);
    /* A size that is valid for every view; the generated code does not depend on it. */
    TRY(welkin_prepare(shader->frame, shader->scene, &(welkin_shot){.width = CUBE_FACE_COUNT, .height = 1}, error));
    shader->is_sprite = shader->frame->context.sprite;
    shader->is_physical = shader->frame->context.physical;
    const welkin_frame *frame = shader->frame;
    for (const LayerPass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        shader->has_low_res_pass |= pass->desc->low_res != nullptr;
        if (needs_direction_cache(shader, pass)) shader->cached_pass = pass;
    }
    if (shader->cached_pass) shader->has_low_res_pass = false;
    return WELKIN_OK;
}

static welkin_status generate_scene_code(Shader *shader, const Library *library, welkin_error *error) {
    TRY(wk_list_globals(shader, library, error));
    StringBuilder builder;
    TRY(wk_begin_string(&builder, error));
    wk_write_values(builder.out, shader, library);
    wk_write_prepare(builder.out, shader);
    if (shader->options.packs_uniforms)
        shader->textures[0].width = wk_write_packed_uniforms(builder.out, shader, library);
    wk_write_stages(builder.out, shader);
    return wk_end_string(&builder, &shader->scene_code, error);
}

static welkin_status initialize_shader(Shader *shader, const welkin_scene *scene, welkin_error *error) {
    TRY(prepare_copy(shader, scene, error));
    Library library;
    TRY(wk_library_read(&library, shader->options.dialect, "", error));
    welkin_status status = generate_scene_code(shader, &library, error);
    wk_library_free(&library);
    return status;
}

welkin_status wk_shader_create(const welkin_scene *scene, const ShaderOptions *options, Shader **shader,
                               welkin_error *error) {
    Shader *result = calloc(1, sizeof *result);
    if (!result) return wk_fail_no_memory(error);
    result->options = *options;
    welkin_status status = initialize_shader(result, scene, error);
    if (status == WELKIN_OK)
        *shader = result;
    else
        wk_shader_destroy(result);
    return status;
}

void wk_shader_destroy(Shader *shader) {
    if (!shader) return;
    welkin_scene_destroy(shader->scene);
    welkin_frame_destroy(shader->frame);
    free(shader->uniforms);
    free(shader->scene_code);
    free(shader);
}

welkin_status wk_generate_shader_code(const Shader *shader, const char *main, char **code, welkin_error *error) {
    return wk_eliminate_dead_code(shader->options.dialect, shader->scene_code, main, shader, code, error);
}
