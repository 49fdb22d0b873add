#include <jansson.h>
#include <stdio.h>

#include "command.h"
#include "scene/format_value.h"
#include "scene/slot.h"

static void print_catalogue() {
    puts("Presets:");
    for (int i = 0; welkin_preset_at(i); i++)
        printf("  %-20s %s\n", welkin_preset_at(i)->name, welkin_preset_at(i)->summary);
    for (int i = 0; welkin_kind_at(i); i++) {
        if (i == SCENE_SECTION) puts("\nIn every scene:");
        if (i == FIRST_LAYER) puts("\nLayers:");
        printf("  %-20s %s\n", welkin_kind_at(i)->name, welkin_kind_at(i)->summary);
    }
    puts("\n`welkin list LAYER` shows a layer's parameters, and `welkin show PRESET` a preset's values.");
}

static void print_section_type(const welkin_section_kind *type) {
    printf("%s: %s\n", type->name, type->summary);
    for (int i = 0; i < type->parameter_count; i++) {
        const welkin_parameter *parameter = &type->parameters[i];
        if (i == 0 || strcmp(parameter->group, parameter[-1].group) != 0) printf("\n%s\n", parameter->group);
        printf("  %-24s %-14s %s (%s)\n", parameter->name, wk_format_default(parameter).text, parameter->help,
               wk_format_range(parameter).text);
    }
}

static json_t *make_default_json(const welkin_parameter *parameter) {
    const double *value = parameter->initial;
    if (parameter->optional || parameter->type == WELKIN_TEXTURE) return json_null();
    switch (parameter->type) {
    case WELKIN_COLOR: return json_pack("[fff]", value[0], value[1], value[2]);
    case WELKIN_WHOLE: return json_integer((json_int_t)*value);
    case WELKIN_SWITCH: return json_boolean(*value != 0);
    case WELKIN_CHOICE:
    case WELKIN_DATE: return json_string(wk_format_default(parameter).text);
    default: return json_real(*value);
    }
}

static json_t *make_parameter_json(const welkin_parameter *parameter) {
    json_t *choices = json_array();
    for (int i = 0; parameter->choices && parameter->choices[i]; i++)
        choices = append_json_item(choices, json_string(parameter->choices[i]));
    return json_pack("{ss ss ss so sf sf ss? so sb ss ss ss}", "name", parameter->name, "group", parameter->group,
                     "type", wk_get_type_name(parameter), "default", make_default_json(parameter), "min",
                     parameter->min, "max", parameter->max, "unit", parameter->unit, "choices", choices, "optional",
                     parameter->optional, "help", parameter->help, "default_text", wk_format_default(parameter).text,
                     "range_text", wk_format_range(parameter).text);
}

static json_t *make_section_type_json(const welkin_section_kind *type) {
    json_t *parameters = json_array();
    for (int i = 0; i < type->parameter_count; i++)
        parameters = append_json_item(parameters, make_parameter_json(&type->parameters[i]));
    return json_pack("{ss ss so}", "name", type->name, "summary", type->summary, "parameters", parameters);
}

static json_t *make_catalogue_json() {
    json_t *presets = json_array(), *settings = json_array(), *layers = json_array();
    for (int i = 0; welkin_preset_at(i); i++) {
        const welkin_preset *preset = welkin_preset_at(i);
        presets = append_json_item(presets, json_pack("{ss ss}", "name", preset->name, "summary", preset->summary));
    }
    for (int i = 0; i < FIRST_LAYER; i++)
        settings = append_json_item(settings, make_section_type_json(welkin_kind_at(i)));
    for (int i = FIRST_LAYER; welkin_kind_at(i); i++)
        layers = append_json_item(layers, make_section_type_json(welkin_kind_at(i)));
    return json_pack("{so so so}", "presets", presets, "settings", settings, "layers", layers);
}

static welkin_status find_section_type(const char *name, const LayerDesc **type, welkin_error *error) {
    welkin_status status = wk_find_section_type(make_span(name), type, error);
    for (int i = 0; status != WELKIN_OK && welkin_preset_at(i); i++)
        if (wk_is_same_name(make_span(name), welkin_preset_at(i)->name))
            return wk_fail(error, status, "%s is a preset, not a layer; `welkin show %s` prints it", name, name);
    return status;
}

static welkin_status run_list(const Arguments *arguments, welkin_error *error) {
    const LayerDesc *type = nullptr;
    if (arguments->operand) TRY(find_section_type(arguments->operand, &type, error));
    if (is_option_given(arguments, "json"))
        return print_json(type ? make_section_type_json(&type->section) : make_catalogue_json(), error);
    if (type)
        print_section_type(&type->section);
    else
        print_catalogue();
    return WELKIN_OK;
}

const Command list_command = {
    .name = "list",
    .usage = "[LAYER]",
    .summary = "List the presets and layers, or one layer's parameters",
    .examples = "welkin list\n"
                "welkin list plasma_sun\n"
                "welkin list camera --json\n",
    .operand = OPTIONAL_OPERAND,
    .options = {JSON_OPTION},
    .run = run_list,
};
