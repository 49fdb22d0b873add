/* Generates the code that evaluates each section's parameters at a time, from uniforms, constants or keyframes. */
#include "generate.h"
#include "globals.h"
#include "scene/pins.h"
#include "scene/slot.h"

/* One parameter of one section. */
typedef struct Key {
    const Shader *shader;
    const Section *section;
    const welkin_parameter *parameter;
    const Value *value;
    int section_index; /* makes the generated function names unique */
} Key;

static Key make_key(const Shader *shader, int section_index, int index) {
    const Section *section = &shader->scene->sections[section_index];
    return (Key){shader, section, &section->desc->section.parameters[index], &section->values[index], section_index};
}

static const Uniform *find_uniform(Key key, UniformRole role) {
    return wk_find_uniform(key.shader, key.section, key.parameter, role);
}

static void write_segment_arguments(FILE *out, const welkin_keyframe *from) {
    fprintf(out, "(time, %s, %s, ", wk_format_literal(from->time_s).text, wk_format_literal(from[1].time_s).text);
    if (from->easing != WELKIN_HOLD) fputs(from->easing == WELKIN_SMOOTH ? "1.0" : "0.0", out);
}

/* No early returns: compilers nest those, and Mesa fails past 80 deep. */
static void write_keyframe_evaluation(FILE *out, Key key) {
    int channel_count = get_channel_count(key.parameter);
    const char *type = channel_count == 3 ? "vec3" : "float";
    const welkin_keyframe *first = key.value->keyframes, *last = first + key.value->keyframe_count - 1;
    fprintf(out,
            "/* The keyframes of %s.%s. */\n%s welkin_evaluate%d_%s(vec2 time) {\n    %s value = ", key.section->name,
            key.parameter->name, type, key.section_index, key.parameter->name, type);
    wk_write_vector(out, first->value, channel_count);
    for (const welkin_keyframe *from = first; from <= last; from++) {
        bool is_held = from == last || from->easing == WELKIN_HOLD;
        fprintf(out, ";\n    if (get_seconds_since(time, %s) >= 0.0) value = %s", wk_format_literal(from->time_s).text,
                is_held ? "" : "mix(");
        wk_write_vector(out, from->value, channel_count);
        if (is_held) continue;
        fputs(", ", out);
        wk_write_vector(out, from[1].value, channel_count);
        fputs(", compute_keyframe_weight", out);
        write_segment_arguments(out, from);
        fputs("))", out);
    }
    fputs(";\n    return value;\n}\n\n", out);
}

static void write_integral(FILE *out, Key key, const char *prefix) {
    const welkin_keyframe *first = key.value->keyframes, *last = first + key.value->keyframe_count - 1;
    fprintf(out, "/* The keyframes of %s.%s, integrated from the start of the current loop. */\n", key.section->name,
            key.parameter->name);
    fprintf(out,
            "float welkin_%s%d_%s(vec2 time) {\n    float integral = integrate_held_segment(time, -1.0e30, %s, %s);\n",
            prefix, key.section_index, key.parameter->name, wk_format_literal(first->time_s).text,
            wk_format_literal(first->value[0]).text);
    for (const welkin_keyframe *from = first; from < last; from++) {
        fprintf(out, "    integral += integrate_%s_segment", from->easing == WELKIN_HOLD ? "held" : "eased");
        write_segment_arguments(out, from);
        if (from->easing == WELKIN_HOLD)
            fprintf(out, "%s);\n", wk_format_literal(from->value[0]).text);
        else
            fprintf(out, ", %s, %s);\n", wk_format_literal(from->value[0]).text,
                    wk_format_literal(from[1].value[0]).text);
    }
    fprintf(out, "    return integral + integrate_held_segment(time, %s, 1.0e30, %s);\n}\n\n",
            wk_format_literal(last->time_s).text, wk_format_literal(last->value[0]).text);
}

/* Writes a value that has no keyframes. */
static void write_static_value(FILE *out, Key key) {
    const Uniform *uniform = find_uniform(key, UNIFORM_VALUE);
    const char *reader = is_integer_parameter(key.parameter)   ? "float"
                         : key.parameter->type == WELKIN_COLOR ? key.shader->options.color_reader
                                                               : nullptr;
    if (!uniform)
        wk_write_vector(out, key.value->is_set ? key.value->constant : (double[3]){}, get_channel_count(key.parameter));
    else if (reader)
        fprintf(out, "%s(@%s)", reader, uniform->identifier);
    else
        fprintf(out, "@%s", uniform->identifier);
}

static void write_value(FILE *out, Key key) {
    const char *name = key.parameter->name;
    if (key.value->keyframe_count == 0) {
        if (key.parameter->type == WELKIN_RATE) fputs("integrate_constant_rate(welkin_get_clock(time), ", out);
        write_static_value(out, key);
        if (key.parameter->type == WELKIN_RATE) fputc(')', out);
    } else if (key.parameter->type == WELKIN_RATE) {
        fprintf(out,
                "make_integrated_rate(welkin_evaluate%d_%s(time), welkin_evaluate%d_%s(vec2(time.x, "
                "welkin_get_clock(time).loop_s)))",
                key.section_index, name, key.section_index, name);
    } else {
        fprintf(out,
                is_integer_parameter(key.parameter) ? "floor(welkin_evaluate%d_%s(time) + 0.5)"
                                                    : "welkin_evaluate%d_%s(time)",
                key.section_index, name);
    }
}

static void write_members(FILE *out, Key key) {
    const welkin_parameter *parameter = key.parameter;
    if (parameter->type == WELKIN_DATE) return;
    bool is_texture = parameter->type == WELKIN_TEXTURE;
    if (!is_texture) {
        fprintf(out, "    p.%s = ", parameter->name);
        write_value(out, key);
        fputs(";\n", out);
    }
    if (!parameter->optional) return;
    const Uniform *flag = find_uniform(key, UNIFORM_IS_SET);
    bool is_set = is_texture ? key.section->texture.grey != nullptr : key.value->is_set;
    if (flag)
        fprintf(out, "    p.has_%s = float(@%s);\n", parameter->name, flag->identifier);
    else
        fprintf(out, "    p.has_%s = %s;\n", parameter->name, is_set ? "1.0" : "0.0");
}

static void write_params(FILE *out, const Shader *shader, int section_index) {
    const Section *section = &shader->scene->sections[section_index];
    const LayerDesc *desc = section->desc;
    for (int i = 0; i < desc->section.parameter_count; i++) {
        Key key = make_key(shader, section_index, i);
        if (key.value->keyframe_count == 0) continue;
        if (key.parameter->type == WELKIN_RATE)
            write_integral(out, key, "evaluate");
        else
            write_keyframe_evaluation(out, key);
    }
    fprintf(out, "%s welkin_%s_params(vec2 time) {\n    %s p;\n", desc->params_type, section->name, desc->params_type);
    for (int i = 0; i < desc->section.parameter_count; i++) write_members(out, make_key(shader, section_index, i));
    fputs("    return p;\n}\n\n", out);
}

/* The GPU equivalent of wk_get_pin_elapsed_days. */
static void write_elapsed_days(FILE *out, const Shader *shader) {
    Key rate = make_key(shader, SCENE_SECTION, wk_get_parameter_index(wk_section_types[SCENE_SECTION], "time_lapse"));
    bool is_moving = wk_pins_follow_time_lapse(shader->scene);
    if (is_moving && rate.value->keyframe_count) write_integral(out, rate, "integrate");
    fputs("float welkin_get_elapsed_days(vec2 time) { return ", out);
    if (is_moving && rate.value->keyframe_count)
        fprintf(out, "compute_elapsed_days(vec2(0.0, welkin_integrate%d_time_lapse(vec2(0.0, time.x + time.y))), 1.0)",
                rate.section_index);
    else if (is_moving && rate.value->constant[0] != 0)
        fprintf(out, "compute_elapsed_days(time, %s)", wk_format_literal(rate.value->constant[0]).text);
    else
        fputs("0.0", out);
    fputs("; }\n\n", out);
}

static void write_clock(FILE *out, const Shader *shader) {
    Key loop = make_key(shader, SCENE_SECTION, wk_get_parameter_index(wk_section_types[SCENE_SECTION], "loop"));
    fputs("Clock welkin_get_clock(vec2 time) { return make_playback_clock(time, ", out);
    write_static_value(out, loop);
    fputs(", welkin_get_elapsed_days(time)); }\n\n", out);
}

static void write_celestial_state(FILE *out, const Shader *shader, const Library *library) {
    Uniform members[MAX_EPHEMERIS_UNIFORMS];
    int count = wk_list_ephemeris_uniforms(shader, library, members);
    fputs("CelestialState welkin_get_celestial_state() {\n    CelestialState state;\n", out);
    for (const Uniform *member = members; member < members + count; member++) {
        fprintf(out, "    state.%s = ", member->identifier + strlen(EPHEMERIS_PREFIX));
        if (wk_has_ephemeris_uniforms(shader))
            fprintf(out, "@%s", member->identifier);
        else
            wk_write_vector(out, member->value, member->component_count);
        fputs(";\n", out);
    }
    fputs("    return state;\n}\n\n", out);
}

void wk_write_values(FILE *out, const Shader *shader, const Library *library) {
    write_elapsed_days(out, shader);
    write_clock(out, shader);
    for (int i = 0; i < shader->scene->section_count; i++) write_params(out, shader, i);
    write_celestial_state(out, shader, library);
}
