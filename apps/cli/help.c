#include "help.h"

#include <stdio.h>
#include <string.h>

#include "arguments.h"

enum { HELP_COLUMN = 28 };

static void print_options(const Option *options) {
    for (const Option *option = options; option->name; option++) {
        int column = option->short_name ? printf("  -%c, ", option->short_name) : printf("  ");
        column += printf("--%s%s%s", option->name, option->value_name ? " " : "",
                         option->value_name ? option->value_name : "");
        printf("%*s  %s\n", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "", option->help);
    }
}

/* Prints the first line of `examples`, and returns the remaining lines. */
static const char *print_example(const char *examples) {
    size_t length = strcspn(examples, "\n");
    printf("  %.*s\n", (int)length, examples);
    return examples + length + (examples[length] == '\n');
}

void print_overview(const Command *const *commands) {
    puts("Usage: welkin COMMAND [OPTIONS]\n\n"
         "Procedural suns and skies: one scene renders, bakes to asset files and exports as a shader.\n\n"
         "Commands:");
    for (const Command *const *command = commands; *command; command++)
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    puts("\nExamples:");
    for (const Command *const *command = commands; *command; command++) print_example((*command)->examples);
    puts("\n`welkin COMMAND --help` shows a command's options, and `welkin --version` the version.\n"
         "The exit status is 0 on success, 2 on bad input and 1 on any other failure.");
}

void print_command_help(const Command *command) {
    printf("Usage: welkin %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage, command->summary);
    print_options(command->options);
    print_options(help_options);
    if (command->operand == SCENE_OPERAND) {
        puts("\nSCENE is a preset's name or a scene file. To change it:");
        print_options(scene_options);
    }
    puts("\nExamples:");
    for (const char *rest = command->examples; *rest;) rest = print_example(rest);
}
