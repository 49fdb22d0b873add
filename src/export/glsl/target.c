/* Plain GLSL 3.30 and ES 3.00, with a list of their inputs and a guide. */
#include "codegen/generate.h"
#include "core/error.h"
#include "export/glsl/glsl_writer.h"
#include "scene/number.h"

extern const char wk_glsl_picture_glsl[], wk_glsl_sky_glsl[], wk_glsl_sprite_glsl[], wk_glsl_screen_vert[];
extern const char wk_glsl_aimed_picture_glsl[], wk_glsl_camera_vert[], wk_glsl_guide_md[];

static welkin_status write_camera_shaders(const LiveExport *live, GlslVersion version, welkin_error *error) {
    welkin_view view = live->shader->frame->view;
    bool has_view_vector = view == WELKIN_VIEW_PERSPECTIVE || view == WELKIN_VIEW_SPRITE;
    const TemplateVariable variables[] = {
        {.name = "view", .text = wk_get_projection_name(view)},
        {.name = "interpolation", .text = version == GLSL_330 ? "noperspective " : ""},
        {}};
    TRY(wk_write_vertex(live, version, "screen", has_view_vector ? wk_glsl_camera_vert : wk_glsl_screen_vert, variables,
                        error));
    return wk_write_fragment(live, version, "picture",
                             has_view_vector ? wk_glsl_aimed_picture_glsl : wk_glsl_picture_glsl, variables, nullptr,
                             error);
}

static welkin_status write_shaders(const LiveExport *live, GlslVersion version, welkin_error *error) {
    TRY(write_camera_shaders(live, version, error));
    TRY(wk_write_passes(live, version, error));
    if (!live->shader->is_sprite)
        return wk_write_fragment(live, version, "sky", wk_glsl_sky_glsl, nullptr, nullptr, error);
    const TemplateVariable variables[] = {{.name = "uv", .text = "welkin_uv"}, {}};
    return wk_write_fragment(live, version, "sprite", wk_glsl_sprite_glsl, variables, nullptr, error);
}

static void put_uniforms(FILE *out, const Shader *shader) {
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        fprintf(out, "%s\n    {\"uniform\": \"%s\", \"value\": [", uniform == shader->uniforms ? "" : ",",
                uniform->identifier);
        wk_put_numbers(out, uniform->value, uniform->component_count);
        fputc(']', out);
        if (uniform->role == UNIFORM_VALUE)
            fprintf(out, ", \"key\": \"%s.%s\", \"min\": %s, \"max\": %s", uniform->section->name,
                    uniform->parameter->name, wk_format_number(uniform->parameter->min).text,
                    wk_format_number(uniform->parameter->max).text);
        fputc('}', out);
    }
}

static void put_textures(FILE *out, const Shader *shader) {
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        fprintf(out, "%s\n    {", texture == shader->textures ? "" : ",");
        wk_put_texture_members(out, shader, texture);
        fprintf(out, *texture->pass ? ", \"pass\": \"%s.frag\"}" : ", \"file\": \"%s.bin\"}", texture->identifier);
    }
}

static welkin_status write_inputs(const LiveExport *live, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(live->export, "inputs", ".json", &out, error));
    fprintf(out, "{\n  \"loop_s\": %s,\n  \"uniforms\": [",
            wk_format_number(wk_get_loop_seconds(live->shader->scene)).text);
    put_uniforms(out, live->shader);
    fputs("\n  ],\n  \"tables\": [", out);
    put_textures(out, live->shader);
    fputs("\n  ]", out);
    if (live->shader->ephemeris_depends_on_time) {
        fputs(",\n  \"almanac\": {\n", out);
        wk_put_ephemeris_members(out, live);
        fputs("\n  }", out);
    }
    fputs("\n}\n", out);
    return WELKIN_OK;
}

static welkin_status write_files(const LiveExport *live, welkin_error *error) {
    TRY(write_shaders(live, GLSL_330, error));
    TRY(write_shaders(live, GLSL_ES_300, error));
    TRY(wk_write_data(live, ".bin", live->shader->ephemeris_depends_on_time, error));
    TRY(write_inputs(live, error));
    return wk_export_template(live->export, "README.md", wk_glsl_guide_md, nullptr, error);
}

static welkin_status write_glsl(Export *export, welkin_error *error) {
    return wk_write_live(export, (ShaderOptions){}, write_files, error);
}

const Target wk_target_glsl = {{"glsl", "GLSL 3.30 and ES 3.00 for your own renderer, with a guide", 0}, write_glsl};
