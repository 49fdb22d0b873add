#include "arguments.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "scene/text.h"

enum { MAX_OPTIONS = MAX_COMMAND_OPTIONS + 16, FIRST_LONG_CODE = UCHAR_MAX + 1 };

const Option help_options[] = {{"help", nullptr, "Show this help", 'h'}, {}};

/* A command's options, in the forms that getopt_long takes. */
typedef struct OptionTable {
    struct option long_options[MAX_OPTIONS];
    char short_options[2 * MAX_OPTIONS];
    int count;
} OptionTable;

static void add_options(OptionTable *table, const Option *options) {
    for (const Option *option = options; option->name; option++, table->count++) {
        int code = option->short_name ? option->short_name : FIRST_LONG_CODE + table->count;
        table->long_options[table->count] =
            (struct option){option->name, option->value_name ? required_argument : no_argument, nullptr, code};
        size_t length = strlen(table->short_options);
        if (option->short_name)
            snprintf(table->short_options + length, sizeof table->short_options - length, "%c%s", code,
                     option->value_name ? ":" : "");
    }
}

/* Returns nullptr if no option has `code`. */
static const char *get_option_name(const OptionTable *table, int code) {
    const struct option *entry = table->long_options;
    while (entry->name && entry->val != code) entry++;
    return entry->name;
}

/* Returns the name of the first section type that has a parameter `name`, or nullptr. */
static const char *find_parameter_section(Span name) {
    const welkin_section_kind *section_type;
    for (int k = 0; (section_type = welkin_kind_at(k)); k++)
        for (int i = 0; i < section_type->parameter_count; i++)
            if (wk_is_same_name(name, section_type->parameters[i].name)) return section_type->name;
    return nullptr;
}

static welkin_status reject_option(const Command *command, const OptionTable *table, const char *argument,
                                   welkin_error *error) {
    if (get_option_name(table, optopt))
        return wk_fail(error, WELKIN_BAD_INPUT, "--%s takes no value", get_option_name(table, optopt));
    if (optopt)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%s has no option -%c; see `welkin %s --help`, or put ./ before a file's name", command->name,
                       optopt, command->name);
    Span given_name = {argument + 2, span_find(make_span(argument), '=')};
    const char *section_name = command->operand == SCENE_OPERAND ? find_parameter_section(given_name) : nullptr;
    if (section_name)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has no option --%.*s; for a parameter, write --set %s.%.*s=VALUE",
                       command->name, QUOTED(given_name), section_name, QUOTED(given_name));
    Suggestion suggestion = {.typed = given_name};
    for (int i = 0; i < table->count; i++) wk_update_suggestion(&suggestion, table->long_options[i].name);
    if (suggestion.nearest)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has no option --%.*s; did you mean --%s?", command->name,
                       QUOTED(given_name), suggestion.nearest);
    return wk_fail(error, WELKIN_BAD_INPUT, "%s has no option --%.*s; see `welkin %s --help`", command->name,
                   QUOTED(given_name), command->name);
}

static welkin_status set_operand(const Command *command, const char *argument, Arguments *arguments,
                                 welkin_error *error) {
    if (arguments->operand || command->operand == NO_OPERAND)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "\"%s\" is one argument too many; quote values that hold spaces. Usage: welkin %s %s", argument,
                       command->name, command->usage);
    arguments->operand = argument;
    return WELKIN_OK;
}

/* A later option overrides an earlier one, so that a script can override its defaults. A second --output or --to is
   rejected, because it reads as a request for both. */
static welkin_status append_option(GivenOption option, Arguments *arguments, welkin_error *error) {
    const char *previous =
        wk_list_has_name("output to", make_span(option.name)) ? get_option_text(arguments, option.name) : nullptr;
    if (previous && strcmp(previous, option.value) != 0)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "--%s is given twice, as \"%.100s\" and \"%.100s\"; run one command for each", option.name,
                       previous, option.value);
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `given` has an element for each byte of the command line */
    arguments->given[arguments->given_count++] = option;
    return WELKIN_OK;
}

welkin_status parse_arguments(const Command *command, int argc, char **argv, Arguments *arguments,
                              welkin_error *error) {
    OptionTable table = {.short_options = "-:"}; /* operands come in order, and getopt prints nothing */
    add_options(&table, command->options);
    add_options(&table, help_options);
    if (command->operand == SCENE_OPERAND) add_options(&table, scene_options);
    size_t max_given_count = 1; /* one argument may contain many short flags */
    for (int i = 0; i < argc; i++) max_given_count += strlen(argv[i]);
    arguments->given = calloc(max_given_count, sizeof *arguments->given);
    if (!arguments->given) return wk_fail_no_memory(error);

    for (int code; (code = getopt_long(argc, argv, table.short_options, table.long_options, nullptr)) != -1;) {
        if (code == '?') return reject_option(command, &table, argv[optind - 1], error);
        if (code == ':') return wk_fail(error, WELKIN_BAD_INPUT, "--%s needs a value", get_option_name(&table, optopt));
        const char *name = get_option_name(&table, code), *value = optarg ? optarg : "";
        /* getopt_long gives an operand the code 1, which no option has. */
        TRY(name ? append_option((GivenOption){name, value}, arguments, error)
                 : set_operand(command, value, arguments, error));
    }
    for (int i = optind; i < argc; i++) TRY(set_operand(command, argv[i], arguments, error));
    return WELKIN_OK;
}
