/* The command descriptor, its parsed arguments and the option parsers. commands.h lists the commands. */
#ifndef WELKIN_CLI_COMMAND_H
#define WELKIN_CLI_COMMAND_H

#include <welkin/bake.h>

#include "core/error.h"
#include "scene/text.h"

enum { MAX_COMMAND_OPTIONS = 48 };

typedef struct Option {
    const char *name;       /* without its dashes */
    const char *value_name; /* the value's placeholder in the help; nullptr for a flag */
    const char *help;
    char short_name; /* a short form, or 0 */
} Option;

typedef struct GivenOption {
    const char *name, *value; /* a flag's value is "" */
} GivenOption;

typedef struct Arguments {
    const char *operand; /* the positional argument, or nullptr */
    welkin_scene *scene; /* loaded from the operand and changed by the scene options; main frees it */
    GivenOption *given;  /* in command-line order */
    int given_count;
} Arguments;

typedef enum OperandType { NO_OPERAND, OPTIONAL_OPERAND, SCENE_OPERAND } OperandType;

typedef struct Command {
    const char *name;
    const char *usage;    /* what follows the name, as in "SCENE -o FILE" */
    const char *summary;  /* one short line, with no full stop */
    const char *examples; /* complete command lines, each ending in a newline */
    OperandType operand;
    Option options[MAX_COMMAND_OPTIONS]; /* ends at a null name; --help and the scene options are implicit */
    /* main prints a failure's message, and exits with 2 for WELKIN_BAD_INPUT and 1 for the rest. */
    welkin_status (*run)(const Arguments *arguments, welkin_error *error);
} Command;

/* Returns the last value given for the option `name`, or nullptr. */
const char *get_option_text(const Arguments *arguments, const char *name);
static inline bool is_option_given(const Arguments *arguments, const char *name) {
    return get_option_text(arguments, name);
}

/* These leave the result unchanged if the option is absent. `choices` ends with nullptr. A quantity is converted to
   `unit`, as a parameter is. */
welkin_status parse_quantity_option(const Arguments *arguments, const char *name, const char *unit, double min,
                                    double max, double *value, welkin_error *error);
welkin_status parse_integer_option(const Arguments *arguments, const char *name, int min, int max, int *number,
                                   welkin_error *error);
welkin_status parse_choice_option(const Arguments *arguments, const char *name, const char *const *choices, int *index,
                                  welkin_error *error);

welkin_status parse_backend_option(const Arguments *arguments, welkin_backend *backend, welkin_error *error);
/* Parses --size. `view` determines the size of "4k" and "1080p". `*height` is unchanged if only a width is given. */
welkin_status parse_size_option(const Arguments *arguments, welkin_view view, int *width, int *height,
                                welkin_error *error);

/* Parses one integer, which leaves `*second` unchanged, or two joined by one of `separators`, which ends with
   nullptr. */
bool parse_integer_pair(Span text, const char *const *separators, int *first, int *second);

/* An entry for Command.options, and its parser. */
#define TIME_OPTION {"time", "SECONDS", "Scene time (default 0)", 0}
welkin_status parse_time_option(const Arguments *arguments, double *time_s, welkin_error *error);

#define JSON_OPTION {"json", nullptr, "Print JSON", 0}
struct json_t;
/* Appends `item` and returns `array`. If either allocation failed, releases both and returns nullptr. */
struct json_t *append_json_item(struct json_t *array, struct json_t *item);
/* Prints a Jansson value on standard output and releases it. nullptr means that building it ran out of memory. */
welkin_status print_json(struct json_t *value, welkin_error *error);

#endif
