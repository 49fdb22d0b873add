/* A URP shader for a sky, a sprite or a billboard, and a script that runs its passes and its lights. */
#include "core/error.h"
#include "export/glsl/glsl_writer.h"
#include "export/unity/properties_writer.h"
#include "scene/number.h"
#include "scene/text.h"

extern const char wk_unity_inputs_hlsl[], wk_unity_screen_hlsl[], wk_unity_pass_hlsl[], wk_live_meter_glsl[];
extern const char wk_unity_screen_shader[], wk_unity_passes_shader[];
extern const char wk_unity_WelkinScene_cs[], wk_unity_WelkinFacts_cs_in[];

typedef struct Surface {
    const char *tags, *blend, *vertex_code, *direction;
} Surface;

static const Surface SKY = {
    "\"Queue\" = \"Background\" \"RenderType\" = \"Background\" \"PreviewType\" = \"Skybox\"",
    "Off",
    "    pixel.position = TransformObjectToHClip(vertex.position.xyz);\n"
    "    pixel.direction = vertex.position.xyz * float3(1.0, 1.0, -1.0); // Unity's north is +Z",
    "normalize(pixel.direction)",
};

#define SPRITE_TAGS "\"Queue\" = \"Transparent\" \"RenderType\" = \"Transparent\" \"PreviewType\" = \"Plane\""

static const Surface SPRITE = {
    SPRITE_TAGS,
    "One OneMinusSrcAlpha",
    "    pixel.position = TransformObjectToHClip(vertex.position.xyz);\n"
    "    pixel.direction = float3(vertex.uv - 0.5, 0.0);",
    "pixel.direction",
};

static const Surface BILLBOARD = {
    SPRITE_TAGS " \"DisableBatching\" = \"True\"",
    "One OneMinusSrcAlpha",
    "    float3 centre = TransformWorldToView(TransformObjectToWorld(float3(0.0, 0.0, 0.0)));\n"
    "    float side = length(TransformObjectToWorldDir(float3(1.0, 0.0, 0.0), false));\n"
    "    pixel.direction = float3(vertex.uv - 0.5, 0.0);\n"
    "    pixel.position = TransformWViewToHClip(centre + side * pixel.direction);",
    "pixel.direction",
};

/* Writes the title as an identifier, so that two exports in one project do not collide. */
static void put_name(FILE *out, const void *context) {
    const Export *export = context;
    for (const char *c = export->title; *c; c++) {
        char letter = fold_case(*c);
        fputc(is_digit(letter) || (letter >= 'a' && letter <= 'z') ? letter : '_', out);
    }
    if (export->options.billboard) fputs("_billboard", out);
}

static welkin_status write_program(const LiveExport *live, const char *stem, const char *template,
                                   const TemplateVariable *variables, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(live->export, stem, ".hlsl", &out, error));
    Program program;
    welkin_status status = wk_make_program(live, template, variables, nullptr, &program, error);
    if (status == WELKIN_OK) {
        fputs("// Made by Welkin from the scene \"", out);
        wk_put_comment(out, live->export->title);
        fprintf(out, "\".\n#include \"WelkinInputs.hlsl\"\n\n%s%s", program.code, program.main);
    }
    wk_release_program(&program);
    return status;
}

static welkin_status write_pass(const LiveExport *live, const char *stem, const char *helpers, const char *value,
                                welkin_error *error) {
    const TemplateVariable variables[] = {{.name = "helpers", .text = helpers}, {.name = "value", .text = value}, {}};
    return write_program(live, stem, wk_unity_pass_hlsl, variables, error);
}

static welkin_status write_passes(const LiveExport *live, welkin_error *error) {
    const Shader *shader = live->shader;
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        char value[2 * MAX_IDENTIFIER_BYTES];
        snprintf(value, sizeof value, "%s(position.xy / float2(%d.0, %d.0), welkin_time.xy)", texture->pass,
                 texture->width, texture->height);
        if (*texture->pass) TRY(write_pass(live, texture->identifier, "", value, error));
    }
    return write_pass(live, "WelkinMeter", wk_live_meter_glsl, "welkin_probe_light(floor(position.xy), welkin_time.xy)",
                      error);
}

static void put_pass(FILE *out, const char *stem) {
    fprintf(out,
            "        Pass\n        {\n            HLSLPROGRAM\n            #pragma target 3.5\n"
            "            #pragma vertex welkin_vertex\n            #pragma fragment welkin_fragment\n"
            "            #include \"%s.hlsl\"\n            ENDHLSL\n        }\n",
            stem);
}

static void put_passes(FILE *out, const void *context) {
    const Shader *shader = context;
    for (int i = 0; i < shader->texture_count; i++)
        if (*shader->textures[i].pass) put_pass(out, shader->textures[i].identifier);
    put_pass(out, "WelkinMeter");
}

static void put_constants(FILE *out, const void *context) {
    const LiveExport *live = context;
    const Shader *shader = live->shader;
    fprintf(out, "        static readonly bool IsSprite = %s, LightDependsOnTime = %s;\n",
            format_bool(shader->is_sprite), format_bool(live->light_depends_on_time));
    fprintf(out, "        static readonly string LoopUniform = %s;\n        const double LoopSeconds = %s;\n\n",
            wk_has_identifier(shader->scene_code, "scene_loop") ? "\"scene_loop\"" : "null",
            wk_format_number(wk_get_loop_seconds(shader->scene)).text);
    fputs("        static readonly TextureDesc[] TextureDescs =\n        {\n", out);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count;
         texture++) {
        fprintf(out,
                "            new TextureDesc(\"%s\", %d, %d%s%s%s%s%s,\n                parameters: new string[] { ",
                texture->identifier, texture->width, texture->height, *texture->pass ? ", isPass: true" : "",
                texture->repeats ? ", repeats: true" : "", texture->is_float32 ? ", isFloat32: true" : "",
                texture->depends_on_time ? ", dependsOnTime: true" : "",
                texture->depends_on_ephemeris ? ", dependsOnEphemeris: true" : "");
        wk_put_parameter_uniforms(out, shader, texture, ", ");
        fputs(" }),\n", out);
    }
    fputs("        };\n", out);
}

static void put_time_mapping(FILE *out, const EphemerisTable *ephemeris, const char *name, int column) {
    fprintf(out, "            static readonly double[] %s = { ", name);
    for (int i = 0; i < ephemeris->point_count; i++)
        fprintf(out, "%s, ", wk_format_number(ephemeris->time_mapping[i][column]).text);
    fputs("};\n", out);
}

static void put_ephemeris(FILE *out, const void *context) {
    static const EphemerisTable empty_table = {.period = 1, .point_count = 1};
    const LiveExport *live = context;
    const EphemerisTable *ephemeris = live->ephemeris ? live->ephemeris : &empty_table;
    fprintf(out,
            "            const int Margin = %d, RowFloats = %d, Period = %d;\n            static readonly bool "
            "HasClock = %s;\n",
            EPHEMERIS_MARGIN, EPHEMERIS_ROW_FLOATS, ephemeris->period, format_bool(ephemeris->has_clock));
    fprintf(out, "            const double RateBefore = %s, RateAfter = %s;\n",
            wk_format_number(ephemeris->rate_before).text, wk_format_number(ephemeris->rate_after).text);
    put_time_mapping(out, ephemeris, "Times", 0);
    put_time_mapping(out, ephemeris, "Positions", 1);
    fputs("            static readonly (string name, int first, int count)[] Members =\n            {\n", out);
    const Shader *shader = live->shader;
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++)
        if (uniform->role == UNIFORM_EPHEMERIS)
            fprintf(out, "                (\"%s\", %d, %d),\n", uniform->identifier, uniform->float_offset,
                    uniform->component_count);
    fputs("            };\n", out);
}

static welkin_status write_files(const LiveExport *live, welkin_error *error) {
    Export *export = live->export;
    const Surface *surface = export->options.billboard ? &BILLBOARD : live->shader->is_sprite ? &SPRITE : &SKY;
    const TemplateVariable variables[] = {
        {.name = "name", .put = put_name, .context = export},
        {.name = "tags", .text = surface->tags},
        {.name = "blend", .text = surface->blend},
        {.name = "vertex_code", .text = surface->vertex_code},
        {.name = "direction", .text = surface->direction},
        {.name = "properties", .put = wk_put_unity_properties, .context = live->shader},
        {.name = "uniforms", .put = wk_put_unity_uniforms, .context = live->shader},
        {.name = "textures", .put = wk_put_unity_textures, .context = live->shader},
        {.name = "passes", .put = put_passes, .context = live->shader},
        {.name = "constants", .put = put_constants, .context = live},
        {.name = "ephemeris", .put = put_ephemeris, .context = live},
        {},
    };
    TRY(wk_export_template(export, "Welkin.shader", wk_unity_screen_shader, variables, error));
    TRY(wk_export_template(export, "WelkinPasses.shader", wk_unity_passes_shader, variables, error));
    TRY(wk_export_template(export, "WelkinInputs.hlsl", wk_unity_inputs_hlsl, variables, error));
    TRY(wk_export_template(export, "WelkinScene.cs", wk_unity_WelkinScene_cs, variables, error));
    TRY(wk_export_template(export, "WelkinFacts.cs", wk_unity_WelkinFacts_cs_in, variables, error));
    TRY(write_program(live, "Welkin", wk_unity_screen_hlsl, variables, error));
    TRY(write_passes(live, error));
    return wk_write_data(live, ".bytes", live->ephemeris, error);
}

static welkin_status write_unity(Export *export, welkin_error *error) {
    return wk_write_live(export, (ShaderOptions){.dialect = DIALECT_HLSL, .color_reader = "welkin_read_color"},
                         write_files, error);
}

const Target wk_target_unity = {{"unity", "A URP shader, and a script for its lights", 1}, write_unity};
