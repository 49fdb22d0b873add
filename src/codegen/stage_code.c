/* Generates a scene's passes, and the entry points that composite its layers and apply the output transform. */
#include "generate.h"
#include "globals.h"

const char *wk_get_projection_name(welkin_view view) {
    return view == WELKIN_VIEW_SPRITE     ? "sprite"
           : view == WELKIN_VIEW_EQUIRECT ? "equirect"
           : view == WELKIN_VIEW_DOME     ? "dome"
                                          : "perspective";
}

/* One generated function. */
typedef struct Stage {
    FILE *out;
    const Shader *shader;
    bool is_packed; /* uniforms are loaded from texture 0 */
    bool has_uniforms[WELKIN_MAX_LAYERS];
} Stage;

static const char *get_section_name(const Shader *shader, const LayerState *layer) {
    return shader->scene->sections[FIRST_LAYER + (layer - shader->frame->layers)].name;
}

static Stage begin_stage(FILE *out, const Shader *shader, bool is_packed) {
    if (!is_packed) fputs("    FrameContext context = welkin_prepare_context(time);\n", out);
    return (Stage){.out = out, .shader = shader, .is_packed = is_packed};
}

static void write_uniforms_call(const Stage *stage, const char *name) {
    fprintf(stage->out,
            stage->is_packed ? "welkin_load_%s_uniforms();\n" : "welkin_prepare_%s_uniforms(context, time);\n", name);
}

/* Declares `uniforms_SECTION`, unless the stage already has. Returns the section's name. */
static const char *declare_uniforms(Stage *stage, const LayerState *layer) {
    const char *name = get_section_name(stage->shader, layer);
    bool *has_uniforms = &stage->has_uniforms[layer - stage->shader->frame->layers];
    if (*has_uniforms) return name;
    fprintf(stage->out, "    %s uniforms_%s = ", layer->desc->uniforms_type, name);
    write_uniforms_call(stage, name);
    *has_uniforms = true;
    return name;
}

static void write_texture_arguments(const Stage *stage, const TextureState *const *inputs) {
    for (int n = 0; n < MAX_PASS_INPUTS && inputs[n]; n++)
        fprintf(stage->out, ", @%s", wk_get_shader_texture(stage->shader, inputs[n])->identifier);
    fputc(')', stage->out);
}

static void write_pass(FILE *out, const Shader *shader, const LayerState *layer, const TextureState *texture) {
    fprintf(out, "vec4 %s(vec2 uv, vec2 time) {\n", wk_get_shader_texture(shader, texture)->pass);
    Stage stage = begin_stage(out, shader, shader->options.packs_uniforms);
    const char *name = declare_uniforms(&stage, layer);
    fprintf(out, "    return %s(uniforms_%s.%s, uv", texture->desc->name, name, texture->desc->input);
    write_texture_arguments(&stage, texture->input_textures);
    fputs(";\n}\n\n", out);
}

static void write_low_res_call(const Stage *stage, const LayerPass *pass, const char *variable_prefix) {
    fprintf(stage->out, "%s(%s_%s, ray", pass->desc->low_res, variable_prefix,
            get_section_name(stage->shader, pass->layer));
    write_texture_arguments(stage, pass->low_res_inputs);
}

static void write_shade_call(const Stage *stage, const LayerPass *pass, const char *variable_prefix,
                             bool has_low_res_argument) {
    if (pass == stage->shader->cached_pass && is_stylised_cloud_pass(pass)) {
        fputs("welkin_shade_from_cache(ray, time)", stage->out);
        return;
    }
    fprintf(stage->out, "%s(%s_%s, ray", pass->desc->shade, variable_prefix,
            get_section_name(stage->shader, pass->layer));
    if (pass->desc->low_res) fputs(has_low_res_argument ? ", low_res" : ", ", stage->out);
    if (pass == stage->shader->cached_pass)
        fputs("sample_low_res_cache(@welkin_dome, ray.direction)", stage->out);
    else if (pass->desc->low_res && !has_low_res_argument)
        write_low_res_call(stage, pass, variable_prefix);
    write_texture_arguments(stage, pass->shade_inputs);
}

/* Composites the generated variable `shade`. */
static void write_composite_step(const Stage *stage, const LayerPass *pass) {
    if (pass->layer->white_radiance >= 0.0f)
        fprintf(stage->out, "    shade = convert_display_to_scene_linear(shade, welkin_get_%s_white(%s, time));\n",
                get_section_name(stage->shader, pass->layer),
                stage->is_packed ? "welkin_load_exposure()" : "context.exposure");
    fputs("    composite = composite_over(composite, shade);\n", stage->out);
}

/* The uniforms are fetched again inside the bounds test. Compilers drop the unused part of the first copy, but do
   not sink the rest into the branch, so every pixel would compute it. */
static void write_layer_pass(Stage *stage, const LayerPass *pass, bool has_low_res_argument) {
    FILE *out = stage->out;
    const LayerPassDesc *desc = pass->desc;
    const char *name = declare_uniforms(stage, pass->layer);
    if (desc->intersects_bounds) {
        fprintf(out, "    if (%s(uniforms_%s, ray)) {\n        %s in_bounds_%s = ", desc->intersects_bounds, name,
                pass->layer->desc->uniforms_type, name);
        write_uniforms_call(stage, name);
    }
    fputs(desc->intersects_bounds ? "        shade = " : "    shade = ", out);
    write_shade_call(stage, pass, desc->intersects_bounds ? "in_bounds" : "uniforms", has_low_res_argument);
    fputs(";\n", out);
    if (desc->shade_outside_bounds)
        fprintf(out, "    } else {\n        shade = %s(uniforms_%s, ray);\n    }\n", desc->shade_outside_bounds, name);
    else if (desc->intersects_bounds)
        fputs("    } else {\n        shade = make_transparent_sample();\n    }\n", out);
    write_composite_step(stage, pass);
}

/* Skips the layers' context updates, which do not affect the output transform. */
static void write_output_transform(FILE *out, const Shader *shader) {
    fprintf(out,
            "OutputTransform welkin_prepare_output(vec2 time) {\n    SceneParams scene = welkin_scene_params(time);\n"
            "    return prepare_output_transform(scene, prepare_frame_context(scene, welkin_get_clock(time), "
            "welkin_get_celestial_state(), %s, %s));\n}\n\n",
            format_bool(shader->is_sprite), format_bool(shader->is_physical));
    fputs("vec4 welkin_encode_display(vec4 composite, vec2 time, bool premultiplied) {\n"
          "    return apply_display_output(welkin_prepare_output(time), composite, premultiplied);\n}\n\n"
          "vec4 welkin_expose_linear(vec4 composite, vec2 time, bool premultiplied) {\n"
          "    return apply_linear_output(welkin_prepare_output(time), composite, premultiplied);\n}\n\n",
          out);
}

/* A painted sun's sky has the same draw order, but contributes to lighting. */
static bool is_star_pass(const LayerPass *pass) {
    return pass->desc->draw_order == DRAW_ORDER_STARS && !pass->layer->desc->beam;
}

static void write_composite(FILE *out, const Shader *shader, const char *signature, bool is_for_lighting,
                            const LayerPass *external_low_res_pass) {
    fprintf(out, "vec4 %s {\n", signature);
    Stage stage = begin_stage(out, shader, shader->options.packs_uniforms && !is_for_lighting);
    if (is_for_lighting) fprintf(out, "    context.quality = %d;\n", QUALITY_MOBILE);
    fputs("    vec4 composite = begin_composite(welkin_prepare_output(time));\n    LayerSample shade;\n", out);
    for (const LayerPass *pass = shader->frame->passes; pass < shader->frame->passes + shader->frame->pass_count;
         pass++)
        if (!is_for_lighting || (!is_star_pass(pass) && !is_disc_pass(pass)))
            write_layer_pass(&stage, pass, pass == external_low_res_pass);
    fputs("    return composite;\n}\n\n", out);
}

static void write_low_res_entry(FILE *out, const Shader *shader, const LayerPass *pass) {
    fputs("vec4 welkin_evaluate_low_res(Ray ray, vec2 time) {\n", out);
    Stage stage = begin_stage(out, shader, shader->options.packs_uniforms);
    declare_uniforms(&stage, pass->layer);
    fputs("    return ", out);
    write_low_res_call(&stage, pass, "uniforms");
    fputs(";\n}\n\n", out);
}

static void write_low_res_cache(FILE *out, const Shader *shader) {
    write_low_res_entry(out, shader, shader->cached_pass);
    fputs("vec4 welkin_dome_pass(vec2 uv, vec2 time) { return welkin_evaluate_low_res(make_low_res_cache_ray(uv), "
          "time); }\n\n",
          out);
}

static void write_sample_cache(FILE *out, const Shader *shader) {
    const LayerPassDesc *desc = shader->cached_pass->desc;
    fputs("vec4 welkin_compute_cloud_texel(Ray ray, vec2 time) {\n", out);
    Stage stage = begin_stage(out, shader, shader->options.packs_uniforms);
    const char *name = declare_uniforms(&stage, shader->cached_pass->layer);
    fprintf(out, "    return encode_cache_texel(%s(uniforms_%s, ray, ", desc->shade, name);
    write_low_res_call(&stage, shader->cached_pass, "uniforms");
    write_texture_arguments(&stage, shader->cached_pass->shade_inputs);
    fputs(");\n}\n\nvec4 welkin_dome_pass(vec2 uv, vec2 time) {\n    Ray ray = make_sample_cache_ray(uv);\n"
          "    if (ray.direction.y < -0.01) return encode_cache_texel(make_transparent_sample());\n",
          out);
    stage = begin_stage(out, shader, shader->options.packs_uniforms);
    fprintf(out,
            "    return discard_undersampled_texel(welkin_compute_cloud_texel(ray, time), uniforms_%s.%s);\n}\n\n"
            "LayerSample welkin_shade_from_cache(Ray ray, vec2 time) {\n"
            "    vec4 texel = read_sample_cache(@welkin_dome, ray.direction);\n"
            "    if (!is_cache_texel_usable(texel, ray)) texel = welkin_compute_cloud_texel(ray, time);\n"
            "    return decode_cache_texel(texel);\n}\n\n",
            declare_uniforms(&stage, shader->cached_pass->layer), desc->low_res_spacing);
}

static void write_split_composite(FILE *out, const Shader *shader) {
    const LayerPass *pass = shader->frame->passes + shader->frame->pass_count - 1;
    while (!pass->desc->low_res) pass--;
    write_low_res_entry(out, shader, pass);
    write_composite(out, shader, "welkin_composite_with_low_res(Ray ray, vec2 time, vec4 low_res)", false, pass);
}

static void write_transmittance(FILE *out, const Shader *shader) {
    fputs("vec3 welkin_compute_transmittance(Ray ray, vec2 time) {\n", out);
    Stage stage = begin_stage(out, shader, shader->options.packs_uniforms);
    fputs("    vec3 transmittance = vec3(1.0, 1.0, 1.0);\n", out);
    for (const LayerPass *pass = shader->frame->passes; pass < shader->frame->passes + shader->frame->pass_count;
         pass++) {
        if (pass->desc->draw_order <= DRAW_ORDER_MOON) continue;
        declare_uniforms(&stage, pass->layer);
        fputs("    transmittance *= ", out);
        write_shade_call(&stage, pass, "uniforms", false);
        fputs(".transmittance;\n", out);
    }
    fputs("    return transmittance;\n}\n\n", out);
}

static void write_beam(FILE *out, const Shader *shader) {
    fputs("Beam welkin_compute_beam(vec2 time, bool moon) {\n"
          "    FrameContext context = welkin_prepare_context(time);\n    Beam beam = make_empty_beam();\n",
          out);
    for (const LayerPass *pass = shader->frame->passes; pass < shader->frame->passes + shader->frame->pass_count;
         pass++) {
        if (!is_disc_pass(pass)) continue;
        const LayerDesc *desc = pass->layer->desc;
        const char *name = get_section_name(shader, pass->layer);
        fprintf(out,
                "    if (%smoon) beam = select_brighter_beam(beam, compute_%s_beam(welkin_%s_params(time), context), ",
                desc->traits & MOONLIGHT ? "" : "!", desc->section.name, name);
        if (desc->traits & PHYSICAL)
            fputs("context.exposure / 3.14159265);\n", out);
        else if (shader->is_physical)
            fprintf(out, "welkin_get_%s_white(context.exposure, time));\n", name);
        else
            fputs("context.gain);\n", out);
    }
    fputs("    return beam;\n}\n\n", out);
}

static void write_render_pixel(FILE *out, welkin_view view) {
    const char *projection = wk_get_projection_name(view);
    fprintf(out,
            "/* `pixel` is measured from the top left corner of an image of `size` pixels. */\n"
            "vec4 welkin_render_pixel(vec2 pixel, vec2 size, vec2 time, bool premultiplied) {\n"
            "    View view = make_%s_view(welkin_camera_params(time), size);\n"
            "    vec4 color = welkin_encode_display(welkin_composite(make_%s_ray(view, pixel.x, pixel.y), time), time, "
            "premultiplied);\n",
            projection, projection);
    if (view == WELKIN_VIEW_DOME) fputs("    color.rgb *= compute_dome_coverage(view, pixel.x, pixel.y);\n", out);
    fputs("    return apply_dither(color, pixel);\n}\n\n", out);
}

static void write_stylised_white(FILE *out, const Shader *shader, const LayerState *layer) {
    const char *name = get_section_name(shader, layer);
    fprintf(out,
            "float welkin_get_%s_white(float exposure, vec2 time) {\n    %s p = welkin_%s_params(time);\n"
            "    return compute_stylised_white(vec2(p.luminance, p.has_luminance), %s, exposure, "
            "exp2(welkin_scene_params(time).exposure), %s);\n}\n\n",
            name, layer->desc->params_type, name, wk_format_literal(layer->desc->nominal_luminance_cd_m2).text,
            format_bool(shader->frame->context.daylight.atmosphere.altitude_km > 0.0f));
}

void wk_write_stages(FILE *out, const Shader *shader) {
    const welkin_frame *frame = shader->frame;
    for (const LayerState *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++)
        for (const TextureState *texture = layer->textures; texture < layer->textures + layer->texture_count; texture++)
            if (!texture->desc->fill) write_pass(out, shader, layer, texture);
    for (const LayerState *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++)
        if (layer->white_radiance >= 0.0f) write_stylised_white(out, shader, layer);
    if (shader->cached_pass)
        (is_stylised_cloud_pass(shader->cached_pass) ? write_sample_cache : write_low_res_cache)(out, shader);
    write_output_transform(out, shader);
    fputs("/* Composites the layers back to front: radiance in xyz, and transmittance in w. */\n", out);
    write_composite(out, shader, "welkin_composite(Ray ray, vec2 time)", false, nullptr);
    fputs("/* The same at the lowest quality, without discs or stars, for lighting. */\n", out);
    write_composite(out, shader, "welkin_composite_for_lighting(Ray ray, vec2 time)", true, nullptr);
    if (shader->has_low_res_pass) write_split_composite(out, shader);
    write_transmittance(out, shader);
    write_beam(out, shader);
    write_render_pixel(out, frame->view);
}
