/* A scene for Godot 4, with its shaders, scripts and data. Every path in it is relative, so the directory may move. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "export/godot/shader_writer.h"
#include "export/texture_data.h"
#include "scene/number.h"

extern const char wk_godot_sky_tscn[], wk_godot_sprite_tscn[], wk_godot_billboard_tscn[];
extern const char wk_godot_welkin_player_gd[], wk_godot_welkin_tables_gd[], wk_godot_welkin_meter_gd[];
extern const char wk_godot_welkin_sky_gd[], wk_godot_welkin_almanac_gd[], wk_godot_welkin_billboard_gd[];

#define EPHEMERIS_STEM "welkin_almanac"
#define DATA_STEM "welkin_data"

/* Writes `bytes` as a resource, because Godot omits other files from a game's build. */
static welkin_status write_bytes(Export *export, const char *stem, const void *bytes, size_t size,
                                 welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(export, stem, ".tres", &out, error));
    fputs("[gd_resource type=\"Resource\" format=4]\n\n[resource]\nmetadata/bytes = PackedByteArray(\"", out);
    wk_put_base64(out, bytes, size);
    fputs("\")\n", out);
    return WELKIN_OK;
}

static welkin_status write_rgba16f(Export *export, const ShaderTexture *texture, welkin_error *error) {
    unsigned char *bytes;
    size_t size;
    TRY(wk_deflate_half_floats(texture->texels, (size_t)texture->width * (size_t)texture->height * 4, &bytes, &size,
                               error));
    welkin_status status = write_bytes(export, texture->identifier, bytes, size, error);
    free(bytes);
    return status;
}

static void put_ext_resource(FILE *out, const char *stem, bool is_shader, const char *id) {
    fprintf(out, "[ext_resource type=\"%s\" path=\"%s.%s\" id=\"%s\"]\n", is_shader ? "Shader" : "Resource", stem,
            is_shader ? "gdshader" : "tres", id);
}

static void put_parameter_names(FILE *out, const LiveExport *live) {
    const Shader *shader = live->shader;
    const Uniform *end = shader->uniforms + shader->uniform_count;
    fputs("metadata/parameters = [\n", out);
    for (const Uniform *uniform = shader->uniforms; uniform < end; uniform++)
        if (wk_godot_is_parameter(live, uniform)) fprintf(out, "\"%s\",\n", uniform->identifier);
    fputs("]\nmetadata/flags = {\n", out);
    for (const Uniform *flag = shader->uniforms; flag < end; flag++)
        if (flag->role == UNIFORM_IS_SET && wk_godot_is_parameter(live, flag))
            fprintf(out, "\"%s\": \"%s\",\n",
                    wk_find_uniform(shader, flag->section, flag->parameter, UNIFORM_VALUE)->identifier,
                    flag->identifier);
    fputs("}\n", out);
}

static void put_textures(FILE *out, const Shader *shader) {
    fputs("metadata/textures = [\n", out);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        fputc('{', out);
        wk_put_texture_members(out, shader, texture);
        fprintf(out, ", \"%s\": ExtResource(\"%s\")},\n", *texture->pass ? "shader" : "rgba16f", texture->identifier);
    }
    fputs("]\n", out);
}

static welkin_status write_data(const LiveExport *live, welkin_error *error) {
    const Shader *shader = live->shader;
    FILE *out;
    TRY(wk_export_open(live->export, DATA_STEM, ".tres", &out, error));
    fputs("[gd_resource type=\"Resource\" format=3]\n\n", out);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        put_ext_resource(out, texture->identifier, *texture->pass, texture->identifier);
        if (!*texture->pass) TRY(write_rgba16f(live->export, texture, error));
    }
    if (wk_godot_has_light_probe(live)) put_ext_resource(out, LIGHT_PROBE_STEM, true, "meter");
    if (live->ephemeris) put_ext_resource(out, EPHEMERIS_STEM, false, "almanac");
    fprintf(out, "\n[resource]\nmetadata/loop_s = %s\nmetadata/light_depends_on_time = %s\n",
            wk_format_number(wk_get_loop_seconds(shader->scene)).text, format_bool(live->light_depends_on_time));
    fprintf(out, "metadata/last_keyframe_s = %s\n", wk_format_number(live->last_keyframe_s).text);
    if (wk_godot_has_light_probe(live)) fputs("metadata/light_probe = ExtResource(\"meter\")\n", out);
    put_parameter_names(out, live);
    put_textures(out, shader);
    if (!live->ephemeris) return WELKIN_OK;
    fputs("metadata/ephemeris = {\n", out);
    wk_put_ephemeris_members(out, live);
    fputs(",\n    \"rows\": ExtResource(\"almanac\")\n}\n", out);
    return write_bytes(live->export, EPHEMERIS_STEM, live->ephemeris->rows, wk_get_ephemeris_bytes(live->ephemeris),
                       error);
}

static void put_material(FILE *out, const void *context) {
    const LiveExport *live = context;
    put_ext_resource(out, wk_godot_get_stem(live), true, "shader");
    put_ext_resource(out, DATA_STEM, false, "data");
    fputs("\n[sub_resource type=\"ShaderMaterial\" id=\"material\"]\nresource_local_to_scene = true\n"
          "shader = ExtResource(\"shader\")\n",
          out);
    const Shader *shader = live->shader;
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (!wk_godot_is_parameter(live, uniform)) continue;
        fprintf(out, "shader_parameter/%s = ", uniform->identifier);
        wk_godot_put_value(out, uniform, "Color", ", 1.0");
        fputc('\n', out);
    }
}

/* Godot saves only values that differ from these. Without them it would treat midnight, the equator and a time lapse
   of 0 as defaults, and omit them. */
static void put_clock(FILE *out, const void *context) {
    const EphemerisTable *ephemeris = context;
    if (!ephemeris || !ephemeris->has_clock) return;
    double hours = wk_get_ephemeris_start(ephemeris);
    fprintf(out, "time_of_day = %s\nday = %d\n", wk_format_number(fmod(hours, 24.0)).text, (int)(hours / 24.0));
    fprintf(out, "time_lapse = %s\nlatitude = %s\n", wk_format_literal(ephemeris->rate_after * 3600.0).text,
            wk_format_number(ephemeris->lat_deg).text);
}

static welkin_status write_scene(const LiveExport *live, welkin_error *error) {
    Export *export = live->export;
    const TemplateVariable variables[] = {{.name = "material", .put = put_material, .context = live},
                                          {.name = "clock", .put = put_clock, .context = live->ephemeris},
                                          {}};
    TRY(wk_export_template(export, "welkin_player.gd", wk_godot_welkin_player_gd, nullptr, error));
    TRY(wk_export_template(export, "welkin_tables.gd", wk_godot_welkin_tables_gd, nullptr, error));
    if (!wk_godot_has_light_probe(live))
        return wk_export_template(export, "sprite.tscn", wk_godot_sprite_tscn, variables, error);
    TRY(wk_export_template(export, "welkin_meter.gd", wk_godot_welkin_meter_gd, nullptr, error));
    if (export->options.billboard) {
        TRY(wk_export_template(export, "welkin_billboard.gd", wk_godot_welkin_billboard_gd, nullptr, error));
        return wk_export_template(export, "billboard.tscn", wk_godot_billboard_tscn, variables, error);
    }
    TRY(wk_export_template(export, "welkin_almanac.gd", wk_godot_welkin_almanac_gd, nullptr, error));
    TRY(wk_export_template(export, "welkin_sky.gd", wk_godot_welkin_sky_gd, nullptr, error));
    return wk_export_template(export, "sky.tscn", wk_godot_sky_tscn, variables, error);
}

static welkin_status write_files(const LiveExport *live, welkin_error *error) {
    TRY(wk_godot_write_shaders(live, error));
    TRY(write_data(live, error));
    return write_scene(live, error);
}

static welkin_status write_godot(Export *export, welkin_error *error) {
    ShaderOptions options = {.color_reader = COLOR_READER, .packed_reader = PACKED_READER};
    options.has_half_res_pass = true;
    return wk_write_live(export, options, write_files, error);
}

const Target wk_target_godot = {{"godot", "A scene for Godot 4.4 and later, with its lights and fog", 1}, write_godot};
