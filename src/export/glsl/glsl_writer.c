#include "export/glsl/glsl_writer.h"

#include "core/error.h"
#include "export/texture_data.h"
#include "scene/format_value.h"

extern const char wk_glsl_pass_glsl[];

const char *const wk_fragment_suffixes[3] = {".frag", ".es.frag", ".glsl"};

static const char *const VERSION_LINES[] = {
    "#version 330\n",
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n",
    "",
};

void wk_put_uniform_help(FILE *out, const Uniform *uniform) {
    const welkin_parameter *parameter = uniform->parameter;
    if (uniform->role == UNIFORM_EPHEMERIS) {
        fputs("From the ephemeris", out);
    } else if (uniform->role == UNIFORM_IS_SET) {
        fprintf(out, "1 to use %s.%s, 0 for none", uniform->section->name, parameter->name);
    } else {
        wk_put_comment(out, parameter->help);
        for (const char *const *choice = parameter->choices; choice && *choice; choice++)
            fprintf(out, "%s%d %s", choice == parameter->choices ? ": " : ", ", (int)(choice - parameter->choices),
                    *choice);
        welkin_parameter required = *parameter;
        required.optional = 0;
        if (parameter->type == WELKIN_COLOR)
            fputs(" (sRGB)", out);
        else if (parameter->type == WELKIN_SWITCH)
            fputs(" (0 or 1)", out);
        else if (!parameter->choices)
            fprintf(out, " (%s)", wk_format_range(&required).text);
    }
}

static void put_uniform(FILE *out, GlslVersion version, const Uniform *uniform) {
    const char *type = uniform->component_count == 1 ? "float" : uniform->component_count == 3 ? "vec3" : "vec4";
    fprintf(out, "uniform %s %s", type, uniform->identifier);
    if (version == GLSL_330) {
        fputs(" = ", out);
        wk_write_vector(out, uniform->value, uniform->component_count);
    }
    fputs("; // ", out);
    wk_put_uniform_help(out, uniform);
    fputc('\n', out);
}

static void put_inputs(FILE *out, GlslVersion version, const Shader *shader, const Program *program) {
    if (version != GLSL_SHADERTOY)
        fputs("uniform vec2 welkin_time; // The start of this loop, and the seconds since then\n", out);
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++)
        if (wk_program_uses(program, uniform->identifier)) put_uniform(out, version, uniform);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count; texture++)
        if (wk_program_uses(program, texture->identifier))
            fprintf(out, version == GLSL_SHADERTOY ? "#define %s iChannel0 // Never read\n" : "uniform sampler2D %s;\n",
                    texture->identifier);
}

static welkin_status put_shader(FILE *out, const LiveExport *live, GlslVersion version, const char *template,
                                const TemplateVariable *variables, const ShaderTexture *texture, welkin_error *error) {
    Program program;
    welkin_status status = wk_make_program(live, template, variables, texture, &program, error);
    if (status == WELKIN_OK) {
        fprintf(out, "%s// Made by Welkin from the scene \"", VERSION_LINES[version]);
        wk_put_comment(out, live->export->title);
        fputs("\". Welkin's code is under the MIT licence.\n\n", out);
        put_inputs(out, version, live->shader, &program);
        fprintf(out, "\n%s%s", program.code, program.main);
    }
    wk_release_program(&program);
    return status;
}

welkin_status wk_write_fragment(const LiveExport *live, GlslVersion version, const char *stem, const char *template,
                                const TemplateVariable *variables, const ShaderTexture *texture, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(live->export, stem, wk_fragment_suffixes[version], &out, error));
    return put_shader(out, live, version, template, variables, texture, error);
}

welkin_status wk_write_vertex(const LiveExport *live, GlslVersion version, const char *stem, const char *template,
                              const TemplateVariable *variables, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(live->export, stem, version == GLSL_330 ? ".vert" : ".es.vert", &out, error));
    return put_shader(out, live, version, template, variables, nullptr, error);
}

welkin_status wk_write_passes(const LiveExport *live, GlslVersion version, welkin_error *error) {
    const Shader *shader = live->shader;
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count; texture++)
        if (*texture->pass)
            TRY(wk_write_fragment(live, version, texture->identifier, wk_glsl_pass_glsl, nullptr, texture, error));
    return WELKIN_OK;
}

welkin_status wk_write_data(const LiveExport *live, const char *suffix, bool has_ephemeris, welkin_error *error) {
    const Shader *shader = live->shader;
    FILE *out;
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        if (*texture->pass) continue;
        TRY(wk_export_open(live->export, texture->identifier, suffix, &out, error));
        wk_put_half_floats(out, texture->texels, 4 * (size_t)texture->width * (size_t)texture->height);
    }
    if (!has_ephemeris) return WELKIN_OK;
    TRY(wk_export_open(live->export, "almanac", suffix, &out, error));
    fwrite(live->ephemeris->rows, 1, wk_get_ephemeris_bytes(live->ephemeris), out);
    return WELKIN_OK;
}
