#include "export/js/js_writer.h"

#include <stdlib.h>

#include "core/error.h"
#include "export/texture_data.h"
#include "scene/format_value.h"
#include "scene/number.h"

extern const char wk_js_almanac_js[], wk_js_data_js[], wk_js_light_js[], wk_js_state_js[];
extern const char wk_js_meter_glsl[], wk_js_pass_glsl[];

void wk_put_js(FILE *out, const char *source) {
    for (Span rest = make_span(source); !span_is_empty(rest);) {
        Span line = {rest.start, span_find(rest, '\n')};
        rest.start = line.end + (line.end < rest.end);
        if (take_prefix(&line, "import ") || take_prefix(&line, "/** @import ")) continue;
        take_prefix(&line, "export ");
        fprintf(out, "%.*s\n", (int)span_length(line), line.start);
    }
    fputc('\n', out);
}

/* Writes the contents of a template literal, safe inside HTML too. */
static void put_template_literal(FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (strchr("`$\\", *c) || (c > text && c[-1] == '<' && strchr("/!", *c))) fputc('\\', out);
        fputc(*c, out);
    }
}

static void put_declarations(FILE *out, const Shader *shader, const Program *program) {
    static const char *const types[] = {nullptr, "float", "vec2", "vec3", "vec4"};
    fputs("precision highp float;\nprecision highp int;\n\nuniform vec2 welkin_time;\n", out);
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++)
        if (wk_program_uses(program, uniform->identifier))
            fprintf(out, "uniform %s %s;\n", types[uniform->component_count], uniform->identifier);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count; texture++)
        if (wk_program_uses(program, texture->identifier))
            fprintf(out, "uniform highp sampler2D %s;\n", texture->identifier);
}

static welkin_status put_shader(FILE *out, const LiveExport *live, const char *main, const ShaderTexture *texture,
                                welkin_error *error) {
    Program program;
    welkin_status status = wk_make_program(live, main, nullptr, texture, &program, error);
    if (status == WELKIN_OK) {
        fputs("/* glsl */ `\n", out);
        put_declarations(out, live->shader, &program);
        fputc('\n', out);
        put_template_literal(out, program.code);
        fputc('\n', out);
        put_template_literal(out, program.main);
        fputc('`', out);
    }
    wk_release_program(&program);
    return status;
}

static void put_string_property(FILE *out, const char *name, const char *text) {
    fprintf(out, "%s: \"", name);
    wk_put_string(out, text);
    fputs("\", ", out);
}

static void put_bool_property(FILE *out, const char *name, bool flag_value) {
    fprintf(out, "%s: %s, ", name, format_bool(flag_value));
}

static void put_value(FILE *out, const welkin_parameter *parameter, const Value *value) {
    double numbers[3];
    wk_evaluate_value(value, 0.0, numbers);
    bool is_color = parameter->type == WELKIN_COLOR;
    fputs(is_color ? "value: [" : "value: ", out);
    wk_put_numbers(out, numbers, is_color ? 3 : 1);
    fprintf(out, "%s, is_set: %s, has_keyframes: %s", is_color ? "]" : "", format_bool(value->is_set),
            format_bool(value->keyframe_count));
}

static void put_parameter(FILE *out, const Shader *shader, const Section *section, int index) {
    const welkin_parameter *parameter = &section->desc->section.parameters[index];
    const Uniform *uniform = wk_find_uniform(shader, section, parameter, UNIFORM_VALUE);
    const Uniform *flag = wk_find_uniform(shader, section, parameter, UNIFORM_IS_SET);
    fprintf(out, "      { key: \"%s.%s\", ", section->name, parameter->name);
    put_string_property(out, "group", parameter->group);
    put_string_property(out, "type", wk_get_type_name(parameter));
    put_string_property(out, "unit", parameter->unit);
    fprintf(out, "min: %s, max: %s,\n        ", wk_format_number(parameter->min).text,
            wk_format_number(parameter->max).text);
    put_string_property(out, "help", parameter->help);
    fputs("\n        ", out);
    if (uniform) put_string_property(out, "uniform", uniform->identifier);
    if (flag) put_string_property(out, "flag", flag->identifier);
    for (const char *const *choice = parameter->choices; choice && *choice; choice++)
        fprintf(out, "%s\"%s\"%s", choice == parameter->choices ? "choices: [" : "", *choice, choice[1] ? ", " : "], ");
    put_value(out, parameter, &section->values[index]);
    fputs(" },\n", out);
}

static void put_sections(FILE *out, const Shader *shader) {
    fputs("  sections: [\n", out);
    for (const Section *section = shader->scene->sections;
         section < shader->scene->sections + shader->scene->section_count; section++) {
        fputs("    { ", out);
        put_string_property(out, "name", section->name);
        put_string_property(out, "summary", section->desc->section.summary);
        fputs("parameters: [\n", out);
        for (int i = 0; i < section->desc->section.parameter_count; i++) put_parameter(out, shader, section, i);
        fputs("    ] },\n", out);
    }
    fputs("  ],\n", out);
}

static welkin_status put_rgba16f(FILE *out, const ShaderTexture *texture, welkin_error *error) {
    unsigned char *bytes;
    size_t size;
    TRY(wk_deflate_half_floats(texture->texels, (size_t)texture->width * (size_t)texture->height * 4, &bytes, &size,
                               error));
    fputc('"', out);
    wk_put_base64(out, bytes, size);
    fputc('"', out);
    free(bytes);
    return WELKIN_OK;
}

static welkin_status put_textures(FILE *out, const LiveExport *live, welkin_error *error) {
    const Shader *shader = live->shader;
    fputs("  textures: [\n", out);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        fputs("    { ", out);
        wk_put_texture_members(out, shader, texture);
        fputs(*texture->pass ? ",\n      shader: " : ",\n      rgba16f: ", out);
        TRY(*texture->pass ? put_shader(out, live, wk_js_pass_glsl, texture, error) : put_rgba16f(out, texture, error));
        fputs(" },\n", out);
    }
    fputs("  ],\n", out);
    return WELKIN_OK;
}

static void put_ephemeris(FILE *out, const LiveExport *live) {
    fputs("  ephemeris: {\n", out);
    wk_put_ephemeris_members(out, live);
    fputs(",\n    rows: \"", out);
    wk_put_base64(out, live->ephemeris->rows, wk_get_ephemeris_bytes(live->ephemeris));
    fputs("\",\n  },\n", out);
}

welkin_status wk_put_js_scene(FILE *out, const LiveExport *live, const char *main, welkin_error *error) {
    /* A page or module is distributed alone. Bundlers keep a comment that starts with an exclamation mark. */
    wk_put_notices(out, live->export->scene, "/*! ", "*/\n");
    const char *const sources[] = {wk_js_data_js, wk_js_almanac_js, wk_js_light_js, wk_js_state_js};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) wk_put_js(out, sources[i]);
    fputs("/** @type {SceneData} */\nconst SCENE = {\n  ", out);
    put_string_property(out, "title", live->export->title);
    put_bool_property(out, "is_sprite", live->shader->is_sprite);
    put_bool_property(out, "is_billboard", live->export->options.billboard);
    put_bool_property(out, "is_physical", live->shader->is_physical);
    put_bool_property(out, "light_depends_on_time", live->light_depends_on_time);
    fprintf(out, "last_keyframe_s: %s,\n", wk_format_number(live->last_keyframe_s).text);
    put_sections(out, live->shader);
    fputs("  image_shader: ", out);
    TRY(put_shader(out, live, main, nullptr, error));
    fputs(",\n  light_probe_shader: ", out);
    TRY(put_shader(out, live, wk_js_meter_glsl, nullptr, error));
    fputs(",\n", out);
    TRY(put_textures(out, live, error));
    if (live->ephemeris) put_ephemeris(out, live);
    fputs("};\n\n", out);
    return WELKIN_OK;
}
