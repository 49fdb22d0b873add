/* Shaders, a header that runs them, and a small program, for stock raylib. */
#include "core/error.h"
#include "export/glsl/glsl_writer.h"
#include "scene/number.h"

extern const char wk_glsl_sky_glsl[], wk_glsl_sprite_glsl[];
extern const char wk_raylib_sky_vert[], wk_raylib_scene_h_in[], wk_raylib_welkin_h[], wk_raylib_main_c[];

/* Uses octal escapes: a hexadecimal escape would absorb the following characters. */
static void put_c_title(FILE *out, const void *title) {
    for (const unsigned char *c = title; *c; c++)
        fprintf(out, *c < ' ' || *c > '~' || strchr("\"\\?", *c) ? "\\%03o" : "%c", *c);
}

static void put_textures(FILE *out, const void *context) {
    const Shader *shader = context;
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        fprintf(out, "\\\n    {\"%s\", %d, %d, %d, %d, %d, %d, \" \"", texture->identifier, texture->width,
                texture->height, *texture->pass != '\0', texture->repeats, texture->is_float32,
                texture->depends_on_time);
        wk_put_parameter_uniforms(out, shader, texture, "\" \"");
        fputs("\" \"}, ", out);
    }
}

static void put_ephemeris(FILE *out, const void *context) {
    const LiveExport *live = context;
    const EphemerisTable *ephemeris = live->ephemeris;
    const Shader *shader = live->shader;
    if (!shader->ephemeris_depends_on_time) return;
    fprintf(out, "\n#define WELKIN_EPHEMERIS_PERIOD %d\n#define WELKIN_MARGIN %d\n#define WELKIN_ROW_FLOATS %d\n",
            ephemeris->period, EPHEMERIS_MARGIN, EPHEMERIS_ROW_FLOATS);
    fprintf(out, "#define WELKIN_RATE_BEFORE (%s)\n#define WELKIN_RATE_AFTER (%s)\n#define WELKIN_TIME_MAPPING",
            wk_format_number(ephemeris->rate_before).text, wk_format_number(ephemeris->rate_after).text);
    for (int i = 0; i < ephemeris->point_count; i++) {
        fputs(" \\\n    {", out);
        wk_put_numbers(out, ephemeris->time_mapping[i], 2);
        fputs("},", out);
    }
    fputs("\n#define WELKIN_EPHEMERIS_UNIFORMS", out);
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++)
        if (uniform->role == UNIFORM_EPHEMERIS)
            fprintf(out, " \\\n    {\"%s\", %d, %d},", uniform->identifier, uniform->float_offset,
                    uniform->component_count);
}

static Literal format_camera_value(const welkin_scene *scene, const char *key) {
    double value[3] = {};
    (void)welkin_get(scene, key, 0.0, value, nullptr);
    return wk_format_literal(value[0]);
}

static welkin_status write_scene_header(const LiveExport *live, welkin_error *error) {
    const Shader *shader = live->shader;
    NumberText loop_s = wk_format_number(wk_get_loop_seconds(shader->scene)),
               texture_count = wk_format_number(shader->texture_count);
    Literal yaw = format_camera_value(shader->scene, "camera.yaw"),
            pitch = format_camera_value(shader->scene, "camera.pitch"),
            fov = format_camera_value(shader->scene, "camera.fov");
    const TemplateVariable variables[] = {
        {.name = "c_title", .put = put_c_title, .context = live->export->title},
        {.name = "is_sprite", .text = shader->is_sprite ? "1" : "0"},
        {.name = "loop_s", .text = loop_s.text},
        {.name = "yaw", .text = yaw.text},
        {.name = "pitch", .text = pitch.text},
        {.name = "fov", .text = fov.text},
        {.name = "texture_count", .text = texture_count.text},
        {.name = "textures", .put = put_textures, .context = shader},
        {.name = "ephemeris", .put = put_ephemeris, .context = live},
        {},
    };
    return wk_export_template(live->export, "welkin_scene.h", wk_raylib_scene_h_in, variables, error);
}

static welkin_status write_files(const LiveExport *live, welkin_error *error) {
    if (live->shader->is_sprite) {
        const TemplateVariable variables[] = {{.name = "uv", .text = "fragTexCoord"}, {}};
        TRY(wk_write_fragment(live, GLSL_330, "sprite", wk_glsl_sprite_glsl, variables, nullptr, error));
    } else {
        TRY(wk_write_fragment(live, GLSL_330, "sky", wk_glsl_sky_glsl, nullptr, nullptr, error));
        TRY(wk_export_template(live->export, "sky.vert", wk_raylib_sky_vert, nullptr, error));
    }
    TRY(wk_write_passes(live, GLSL_330, error));
    TRY(wk_write_data(live, ".bin", live->shader->ephemeris_depends_on_time, error));
    TRY(write_scene_header(live, error));
    TRY(wk_export_template(live->export, "welkin.h", wk_raylib_welkin_h, nullptr, error));
    return wk_export_template(live->export, "main.c", wk_raylib_main_c, nullptr, error);
}

static welkin_status write_raylib(Export *export, welkin_error *error) {
    return wk_write_live(export, (ShaderOptions){}, write_files, error);
}

const Target wk_target_raylib = {{"raylib", "Shaders, a header and a small program for stock raylib", 0}, write_raylib};
