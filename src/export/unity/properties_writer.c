#include "export/unity/properties_writer.h"

#include <math.h>

#include "export/glsl/glsl_writer.h"

/* The camera is Unity's. */
static bool is_property(const Shader *shader, const Uniform *uniform) {
    return uniform->section != &shader->scene->sections[CAMERA_SECTION];
}

/* ShaderLab takes no exponents. */
static void put_decimal(FILE *out, double number) {
    long long billionths = llround(fabs(number) * 1e9), fraction = billionths % 1000000000;
    int digits = 9;
    for (; fraction && fraction % 10 == 0; fraction /= 10) digits--;
    fprintf(out, "%s%lld", number < 0 ? "-" : "", billionths / 1000000000);
    if (fraction) fprintf(out, ".%0*lld", digits, fraction);
}

/* Attributes allow only letters, digits and spaces. */
static void put_label(FILE *out, const char *name, bool is_capital) {
    for (const char *c = name; *c; c++)
        fputc(*c == '_' || *c == '-' ? ' ' : is_capital && c == name && *c >= 'a' ? *c - 'a' + 'A' : *c, out);
}

static void put_attribute(FILE *out, const Uniform *uniform, bool has_slider) {
    const welkin_parameter *parameter = uniform->parameter;
    if (uniform->role == UNIFORM_IS_SET || parameter->type == WELKIN_SWITCH) {
        fputs("[ToggleUI] ", out);
    } else if (parameter->choices && parameter->max < 7) { /* an Enum's limit */
        for (int i = 0; parameter->choices[i]; i++) {
            fputs(i ? ", " : "[Enum(", out);
            put_label(out, parameter->choices[i], true);
            fprintf(out, ", %d", i);
        }
        fputs(")] ", out);
    } else if (parameter->type == WELKIN_WHOLE && has_slider) {
        fputs("[IntRange] ", out);
    }
}

static void put_value(FILE *out, const Uniform *uniform) {
    fputs(uniform->component_count > 1 ? ") = (" : ") = ", out);
    for (int i = 0; i < uniform->component_count; i++) {
        if (i) fputs(", ", out);
        put_decimal(out, uniform->value[i]);
    }
    fputs(uniform->component_count == 3 ? ", 1)\n" : uniform->component_count == 4 ? ")\n" : "\n", out);
}

static void put_parameter(FILE *out, const Uniform *uniform) {
    const welkin_parameter *parameter = uniform->parameter;
    bool is_value = uniform->role == UNIFORM_VALUE, is_color = is_value && parameter->type == WELKIN_COLOR;
    bool has_slider = is_value && !is_color && parameter->type != WELKIN_SWITCH && !parameter->choices &&
                      parameter->max - parameter->min <= 1e5;
    fputs("        ", out);
    put_attribute(out, uniform, has_slider);
    fprintf(out, "%s (\"%s", uniform->identifier, is_value ? "" : "Use ");
    put_label(out, parameter->name, is_value);
    if (is_value && *parameter->unit) fprintf(out, " (%s)", parameter->unit);
    fprintf(out, "\", %s", is_color ? "Color" : has_slider ? "Range(" : "Float");
    if (has_slider) {
        put_decimal(out, parameter->min);
        fputs(", ", out);
        put_decimal(out, parameter->max);
        fputc(')', out);
    }
    put_value(out, uniform);
}

static void put_heading(FILE *out, const Uniform *uniform, const Uniform *previous) {
    if (previous && previous->section == uniform->section &&
        strcmp(previous->parameter->group, uniform->parameter->group) == 0)
        return;
    fputs("        [Header(", out);
    put_label(out, uniform->section->name, true);
    fputc(' ', out);
    put_label(out, uniform->parameter->group, false);
    fputs(")]\n", out);
}

void wk_put_unity_properties(FILE *out, const void *context) {
    const Shader *shader = context;
    const Uniform *previous = nullptr;
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (uniform->role == UNIFORM_EPHEMERIS) {
            fprintf(out, "        [HideInInspector] %s (\"\", %s", uniform->identifier,
                    uniform->component_count > 1 ? "Vector" : "Float");
            put_value(out, uniform);
        } else if (is_property(shader, uniform)) {
            put_heading(out, uniform, previous);
            put_parameter(out, uniform);
            previous = uniform;
        }
    }
    fputs("        [HideInInspector] welkin_time (\"\", Vector) = (0, 0, 0, 0)\n", out);
    /* A SpriteRenderer requires this property. */
    if (shader->is_sprite) fputs("        [HideInInspector] _MainTex (\"\", 2D) = \"white\" {}\n", out);
    for (int i = 0; i < shader->texture_count; i++)
        fprintf(out, "        [HideInInspector] %s (\"\", 2D) = \"black\" {}\n", shader->textures[i].identifier);
}

void wk_put_unity_uniforms(FILE *out, const void *context) {
    const Shader *shader = context;
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (!is_property(shader, uniform)) continue;
        fprintf(out, "float%s %s; // ",
                uniform->component_count == 1   ? ""
                : uniform->component_count == 3 ? "3"
                                                : "4",
                uniform->identifier);
        wk_put_uniform_help(out, uniform);
        fputc('\n', out);
    }
}

void wk_put_unity_textures(FILE *out, const void *context) {
    const Shader *shader = context;
    for (int i = 0; i < shader->texture_count; i++)
        fprintf(out, "Texture2D<float4> %s;\n", shader->textures[i].identifier);
}
