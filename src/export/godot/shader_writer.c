#include "export/godot/shader_writer.h"

#include "core/error.h"
#include "scene/format_value.h"
#include "scene/text.h"

extern const char wk_godot_sky_glsl[], wk_godot_split_sky_glsl[], wk_godot_sprite_glsl[], wk_godot_billboard_glsl[];
extern const char wk_godot_pass_glsl[], wk_godot_floats_pass_glsl[], wk_godot_meter_glsl[];
extern const char wk_godot_color_glsl[], wk_godot_output_glsl[], wk_godot_stored_glsl[];

/* A shader file's template and render modes. */
typedef struct ShaderVariant {
    const char *main, *modes;
    const char *colors_are_linear;
    bool is_material; /* its uniforms appear in the inspector */
} ShaderVariant;

#define SKY_MODES "shader_type sky;\nrender_mode disable_fog;\n"
#define SPLIT_SKY_MODES(renderers) \
    "shader_type sky;\n#if " renderers "\n#define WELKIN_HALF_RES\nrender_mode disable_fog, use_half_res_pass;\n" \
    "#else\nrender_mode disable_fog;\n#endif\n"
#define PASS_MODES "shader_type canvas_item;\nrender_mode blend_disabled, unshaded;\n"
#define OUTSIDE_COMPATIBILITY "CURRENT_RENDERER != RENDERER_COMPATIBILITY"

static const ShaderVariant SKY = {wk_godot_sky_glsl, SKY_MODES, OUTSIDE_COMPATIBILITY, true};
static const ShaderVariant SPLIT_SKY = {wk_godot_split_sky_glsl, SPLIT_SKY_MODES(OUTSIDE_COMPATIBILITY),
                                        OUTSIDE_COMPATIBILITY, true};
/* Mobile's half-resolution buffer is RGB10A2: enough for the night sky's three weights, but not for physical clouds. */
static const ShaderVariant SPLIT_PHYSICAL_SKY = {
    wk_godot_split_sky_glsl, SPLIT_SKY_MODES("CURRENT_RENDERER == RENDERER_FORWARD_PLUS"), OUTSIDE_COMPATIBILITY, true};
static const ShaderVariant SPRITE = {
    wk_godot_sprite_glsl, "shader_type canvas_item;\nrender_mode blend_premul_alpha, unshaded;\n", nullptr, true};
static const ShaderVariant BILLBOARD = {
    wk_godot_billboard_glsl,
    "shader_type spatial;\nrender_mode blend_premul_alpha, unshaded, depth_draw_never, cull_disabled, fog_disabled;\n",
    OUTSIDE_COMPATIBILITY, true};
static const ShaderVariant PASS = {wk_godot_pass_glsl, PASS_MODES, nullptr, false};
static const ShaderVariant FLOATS_PASS = {wk_godot_floats_pass_glsl, PASS_MODES, nullptr, false};
static const ShaderVariant LIGHT_PROBE = {wk_godot_meter_glsl, PASS_MODES, nullptr, false};

const char *wk_godot_get_stem(const LiveExport *live) {
    return live->export->options.billboard ? "billboard" : live->shader->is_sprite ? "sprite" : "sky";
}

bool wk_godot_has_light_probe(const LiveExport *live) {
    return live->export->options.billboard || !live->shader->is_sprite;
}

bool wk_godot_is_parameter(const LiveExport *live, const Uniform *uniform) {
    if (uniform->role == UNIFORM_EPHEMERIS || uniform->section->desc == wk_section_types[CAMERA_SECTION]) return false;
    return live->shader->is_physical || strcmp(uniform->parameter->group, "place") != 0 ||
           uniform->section->desc != wk_section_types[SCENE_SECTION];
}

static const char *get_uniform_type(const Uniform *uniform) {
    if (uniform->component_count > 1) return uniform->component_count == 3 ? "vec3" : "vec4";
    if (uniform->role == UNIFORM_EPHEMERIS) return "float";
    welkin_parameter_type type = uniform->role == UNIFORM_IS_SET ? WELKIN_SWITCH : uniform->parameter->type;
    return type == WELKIN_SWITCH ? "bool" : type == WELKIN_WHOLE || type == WELKIN_CHOICE ? "int" : "float";
}

void wk_godot_put_value(FILE *out, const Uniform *uniform, const char *color, const char *color_end) {
    const char *type = get_uniform_type(uniform);
    if (strcmp(type, "bool") == 0) {
        fputs(format_bool(uniform->value[0] != 0.0), out);
    } else if (strcmp(type, "int") == 0) {
        fprintf(out, "%d", (int)uniform->value[0]);
    } else {
        if (uniform->component_count > 1) fprintf(out, "%s(", color ? color : type);
        for (int i = 0; i < uniform->component_count; i++)
            fprintf(out, "%s%s", i ? ", " : "", wk_format_literal(uniform->value[i]).text);
        if (uniform->component_count > 1) fprintf(out, "%s)", color_end);
    }
}

static void put_hint(FILE *out, const welkin_parameter *parameter) {
    if (parameter->type == WELKIN_COLOR) {
        fputs(" : source_color", out);
    } else if (parameter->type == WELKIN_WHOLE) {
        fprintf(out, " : hint_range(%d, %d)", (int)parameter->min, (int)parameter->max);
    } else if (parameter->type == WELKIN_CHOICE) {
        for (const char *const *choice = parameter->choices; *choice; choice++)
            fprintf(out, "%s\"%s\"%s", choice == parameter->choices ? " : hint_enum(" : "", *choice,
                    choice[1] ? ", " : ")");
    } else if (parameter->type != WELKIN_SWITCH) {
        fprintf(out, " : hint_range(%s, %s, %s)", wk_format_literal(parameter->min).text,
                wk_format_literal(parameter->max).text, parameter->max - parameter->min <= 2.0 ? "0.0001" : "0.001");
    }
}

static void put_uniform(FILE *out, const Uniform *uniform, bool is_editable) {
    const welkin_parameter *parameter = uniform->parameter;
    if (is_editable && uniform->role == UNIFORM_IS_SET) fprintf(out, "/** Off, %s is none. */\n", parameter->name);
    if (is_editable && uniform->role == UNIFORM_VALUE) {
        fputs("/** ", out);
        wk_put_comment(out, parameter->help);
        fprintf(out, *parameter->unit ? " (%s). */\n" : "%s. */\n", parameter->unit);
    }
    fprintf(out, "uniform %s %s", get_uniform_type(uniform), uniform->identifier);
    if (is_editable && uniform->role == UNIFORM_VALUE) put_hint(out, parameter);
    fputs(" = ", out);
    wk_godot_put_value(out, uniform, nullptr, "");
    fputs(";\n", out);
}

/* Declares every parameter, since the passes and the light probe pass copy their values from this material. */
static void put_parameters(FILE *out, const LiveExport *live) {
    const Uniform *last = nullptr, *end = live->shader->uniforms + live->shader->uniform_count;
    for (const Uniform *uniform = live->shader->uniforms; uniform < end; uniform++) {
        if (!wk_godot_is_parameter(live, uniform)) continue;
        if (!last || last->section != uniform->section ||
            strcmp(last->parameter->group, uniform->parameter->group) != 0)
            fprintf(out, "\ngroup_uniforms %s_.%s_;\n", uniform->section->name, uniform->parameter->group);
        put_uniform(out, uniform, true);
        last = uniform;
    }
    fputs("\ngroup_uniforms set_by_the_script;", out);
}

static void put_inputs(FILE *out, const LiveExport *live, const ShaderVariant *variant, const Program *program) {
    static const char *const switches[] = {"welkin_is_driven", "welkin_is_linear", "welkin_in_bytes"};
    const Shader *shader = live->shader;
    fputs("\nuniform vec2 welkin_time;\n", out);
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        if (wk_program_uses(program, switches[i])) fprintf(out, "uniform bool %s;\n", switches[i]);
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++)
        if (!(variant->is_material && wk_godot_is_parameter(live, uniform)) &&
            wk_program_uses(program, uniform->identifier))
            put_uniform(out, uniform, false);
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count; texture++)
        if (wk_program_uses(program, texture->identifier))
            fprintf(out, "uniform highp sampler2D %s : filter_linear, repeat_%s;\n", texture->identifier,
                    texture->repeats ? "enable" : "disable");
    fputc('\n', out);
}

static void put_readers(FILE *out, const ShaderVariant *variant, const Program *program) {
    if (wk_program_uses(program, PACKED_READER)) fputs(wk_godot_stored_glsl, out);
    if (!wk_program_uses(program, COLOR_READER)) return;
    if (variant->colors_are_linear)
        fprintf(
            out,
            "#if %s\n#define WELKIN_COLORS_ARE_LINEAR true\n#else\n#define WELKIN_COLORS_ARE_LINEAR false\n#endif\n",
            variant->colors_are_linear);
    else
        fprintf(out, "#define WELKIN_COLORS_ARE_LINEAR %s\n", variant->is_material ? "welkin_is_linear" : "false");
    fputs(wk_godot_color_glsl, out);
}

static welkin_status write_shader(const LiveExport *live, const char *stem, const ShaderVariant *variant,
                                  const ShaderTexture *texture, welkin_error *error) {
    FILE *out;
    Program program;
    TRY(wk_export_open(live->export, stem, ".gdshader", &out, error));
    const TemplateVariable variables[] = {{.name = "output", .text = wk_godot_output_glsl}, {}};
    welkin_status status = wk_make_program(live, variant->main, variables, texture, &program, error);
    if (status == WELKIN_OK) {
        fputs("// Exported by Welkin from the scene \"", out);
        wk_put_comment(out, live->export->title);
        fprintf(out, "\", which is in scene.ini. To use it, add %s.tscn to a scene.\n%s", wk_godot_get_stem(live),
                variant->modes);
        if (variant->is_material) put_parameters(out, live);
        put_inputs(out, live, variant, &program);
        put_readers(out, variant, &program);
        fprintf(out, "%s\n%s", program.code, program.main);
    }
    wk_release_program(&program);
    return status;
}

static const ShaderVariant *get_material_variant(const LiveExport *live) {
    if (live->export->options.billboard) return &BILLBOARD;
    if (live->shader->is_sprite) return &SPRITE;
    const welkin_frame *frame = live->shader->frame;
    const LayerPass *front = &frame->passes[frame->pass_count - 1];
    if (front->desc->draw_order != DRAW_ORDER_CLOUDS || !front->desc->low_res || live->shader->cached_pass ||
        frame->context.quality == QUALITY_EXACT)
        return &SKY;
    return front->layer->desc->traits & PHYSICAL ? &SPLIT_PHYSICAL_SKY : &SPLIT_SKY;
}

welkin_status wk_godot_write_shaders(const LiveExport *live, welkin_error *error) {
    const Shader *shader = live->shader;
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count; texture++)
        if (*texture->pass)
            TRY(write_shader(live, texture->identifier, texture->is_float32 ? &FLOATS_PASS : &PASS, texture, error));
    if (wk_godot_has_light_probe(live)) TRY(write_shader(live, LIGHT_PROBE_STEM, &LIGHT_PROBE, nullptr, error));
    return write_shader(live, wk_godot_get_stem(live), get_material_variant(live), nullptr, error);
}
