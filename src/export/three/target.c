/* An ES module for three.js, and its types. */
#include "core/error.h"
#include "export/js/js_writer.h"
#include "scene/format_value.h"

extern const char wk_three_heading_js[], wk_three_meshes_js[], wk_three_tables_js[], wk_three_welkin_js[];
extern const char wk_three_sky_glsl[], wk_three_sprite_glsl[], wk_three_types_d_ts[];

static void put_type(FILE *out, const welkin_parameter *parameter) {
    fputs(parameter->type == WELKIN_COLOR ? "Color" : parameter->type == WELKIN_SWITCH ? "boolean" : "number", out);
    for (const char *const *choice = parameter->choices; choice && *choice; choice++) fprintf(out, " | '%s'", *choice);
    if (parameter->optional) fputs(" | null", out);
}

static void put_parameters(FILE *out, const void *context) {
    const LiveExport *live = context;
    const Shader *shader = live->shader;
    if (live->ephemeris && live->ephemeris->has_clock)
        fputs("  /** Degrees north and east. */\n  'scene.lat': number;\n  'scene.lon': number;\n", out);
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (uniform->role != UNIFORM_VALUE || uniform->section->desc == wk_section_types[CAMERA_SECTION]) continue;
        const welkin_parameter *parameter = uniform->parameter;
        fputs("  /** ", out);
        wk_put_comment(out, parameter->help);
        if (parameter->type != WELKIN_COLOR) fprintf(out, " (%s)", wk_format_range(parameter).text);
        fprintf(out, " */\n  '%s.%s': ", uniform->section->name, parameter->name);
        put_type(out, parameter);
        fputs(";\n", out);
    }
}

static welkin_status write_files(const LiveExport *live, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(live->export, "welkin", ".js", &out, error));
    wk_render_template(out, wk_three_heading_js,
                       (const TemplateVariable[]){{.name = "title", .text = live->export->title}, {}});
    TRY(wk_put_js_scene(out, live, live->shader->is_sprite ? wk_three_sprite_glsl : wk_three_sky_glsl, error));
    wk_put_js(out, wk_three_tables_js);
    wk_put_js(out, wk_three_meshes_js);
    wk_put_js(out, wk_three_welkin_js);
    fputs("export { Welkin };\n", out);
    const TemplateVariable variables[] = {{.name = "parameters", .put = put_parameters, .context = live}, {}};
    return wk_export_template(live->export, "welkin.d.ts", wk_three_types_d_ts, variables, error);
}

static welkin_status write_three(Export *export, welkin_error *error) {
    return wk_write_live(export, (ShaderOptions){}, write_files, error);
}

const Target wk_target_three = {{"three", "An ES module for three.js, with its types and lights", 1}, write_three};
