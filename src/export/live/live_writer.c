#include "export/live/live_writer.h"

#include <stdlib.h>

#include "core/error.h"
#include "scene/number.h"

extern const char wk_live_bytes_glsl[], wk_live_eye_glsl[], wk_live_meter_glsl[], wk_live_meter_texel_glsl[];

static bool has_animated_lighting(const Shader *shader) {
    bool is_animated = false;
    for (int i = 0; i < shader->frame->pass_count; i++)
        is_animated |= shader->frame->passes[i].desc->draw_order == DRAW_ORDER_AURORA ||
                       shader->frame->passes[i].desc->draw_order == DRAW_ORDER_CLOUDS;
    return is_animated;
}

welkin_status wk_write_live(Export *export, ShaderOptions options,
                            welkin_status (*write)(const LiveExport *live, welkin_error *error), welkin_error *error) {
    LiveExport live = {.export = export};
    options.frozen = export->options.freeze;
    options.packs_uniforms = wk_scene_is_physical(export->scene);
    TRY(wk_shader_create(export->scene, &options, &live.shader, error));
    double first_s;
    live.light_depends_on_time =
        wk_get_keyframe_range(export->scene, &first_s, &live.last_keyframe_s) || has_animated_lighting(live.shader);
    welkin_status status = WELKIN_OK;
    if (wk_find_uniform(live.shader, nullptr, nullptr, UNIFORM_EPHEMERIS))
        status = wk_ephemeris_table_create(export->scene, export->options.days, &live.ephemeris, error);
    if (status == WELKIN_OK) status = write(&live, error);
    wk_ephemeris_table_destroy(live.ephemeris);
    wk_shader_destroy(live.shader);
    return status;
}

static void put_light_probe(FILE *out, const void *) {
    fprintf(out, "%s\n%s", wk_live_meter_glsl, wk_live_meter_texel_glsl);
}

static void put_size(FILE *out, const void *context) {
    const ShaderTexture *texture = context;
    fprintf(out, "vec2(%d.0, %d.0)", texture->width, texture->height);
}

welkin_status wk_make_program(const LiveExport *live, const char *template, const TemplateVariable *variables,
                              const ShaderTexture *texture, Program *program, welkin_error *error) {
    *program = (Program){nullptr, nullptr};
    StringBuilder builder;
    TRY(wk_begin_string(&builder, error));
    wk_render_template(builder.out, template,
                       (const TemplateVariable[]){{.name = "pixel_ray", .text = wk_live_eye_glsl},
                                                  {.name = "bytes", .text = wk_live_bytes_glsl},
                                                  {.name = "light_probe", .put = put_light_probe},
                                                  {.name = "pass", .text = texture ? texture->pass : ""},
                                                  {.name = "size", .put = put_size, .context = texture},
                                                  {.more = variables}});
    TRY(wk_end_string(&builder, &program->main, error));
    return wk_generate_shader_code(live->shader, program->main, &program->code, error);
}

void wk_release_program(Program *program) {
    free(program->main);
    free(program->code);
}

bool wk_program_uses(const Program *program, const char *identifier) {
    return wk_has_identifier(program->code, identifier) || wk_has_identifier(program->main, identifier);
}

void wk_put_numbers(FILE *out, const double *numbers, int count) {
    for (int i = 0; i < count; i++) fprintf(out, "%s%s", i ? ", " : "", wk_format_number(numbers[i]).text);
}

static void put_member(FILE *out, const char *name, double number) {
    fprintf(out, ",\n    \"%s\": %s", name, wk_format_number(number).text);
}

static void put_time_mapping(FILE *out, const EphemerisTable *ephemeris, const char *name, int column) {
    fprintf(out, ",\n    \"%s\": [", name);
    for (int i = 0; i < ephemeris->point_count; i++)
        fprintf(out, "%s%s", i ? ", " : "", wk_format_number(ephemeris->time_mapping[i][column]).text);
    fputs("]", out);
}

void wk_put_ephemeris_members(FILE *out, const LiveExport *live) {
    const EphemerisTable *ephemeris = live->ephemeris;
    const Shader *shader = live->shader;
    fprintf(out, "    \"margin\": %d, \"row_floats\": %d, \"period\": %d, \"has_clock\": %s", EPHEMERIS_MARGIN,
            EPHEMERIS_ROW_FLOATS, ephemeris->period, format_bool(ephemeris->has_clock));
    put_member(out, "midnight_s", ephemeris->midnight_s);
    put_member(out, "lat_deg", ephemeris->lat_deg);
    put_member(out, "lon_deg", ephemeris->lon_deg);
    put_member(out, "rate_before", ephemeris->rate_before);
    put_member(out, "rate_after", ephemeris->rate_after);
    fprintf(out, ",\n    \"sun_at\": %zu, \"moon_at\": %zu, \"moon_radius_at\": %zu",
            offsetof(CelestialState, sun) / sizeof(float), offsetof(CelestialState, moon) / sizeof(float),
            offsetof(CelestialState, moon_radius_rad) / sizeof(float));
    put_time_mapping(out, ephemeris, "times_s", 0);
    put_time_mapping(out, ephemeris, "places", 1);
    const char *separator = ",\n    \"members\": [\n";
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (uniform->role != UNIFORM_EPHEMERIS) continue;
        fprintf(out, "%s      {\"uniform\": \"%s\", \"first\": %d, \"count\": %d}", separator, uniform->identifier,
                uniform->float_offset, uniform->component_count);
        separator = ",\n";
    }
    fputs("\n    ]", out);
}

size_t wk_get_ephemeris_bytes(const EphemerisTable *ephemeris) {
    return (size_t)ephemeris->row_count * EPHEMERIS_ROW_FLOATS * sizeof(float);
}

void wk_put_parameter_uniforms(FILE *out, const Shader *shader, const ShaderTexture *texture, const char *separator) {
    int count = 0;
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (uniform->role == UNIFORM_EPHEMERIS ||
            !wk_depends_on_parameter(texture, uniform->section - shader->scene->sections,
                                     uniform->parameter - uniform->section->desc->section.parameters))
            continue;
        fprintf(out, "%s\"%s\"", count++ ? separator : "", uniform->identifier);
    }
}

void wk_put_texture_members(FILE *out, const Shader *shader, const ShaderTexture *texture) {
    fprintf(out, "\"uniform\": \"%s\", \"width\": %d, \"height\": %d, \"repeats\": %s, \"full_floats\": %s, ",
            texture->identifier, texture->width, texture->height, format_bool(texture->repeats),
            format_bool(texture->is_float32));
    fprintf(out, "\"follows_time\": %s, \"follows_heavens\": %s", format_bool(texture->depends_on_time),
            format_bool(texture->depends_on_ephemeris));
    fputs(", \"parameters\": [", out);
    wk_put_parameter_uniforms(out, shader, texture, ", ");
    fputc(']', out);
}
