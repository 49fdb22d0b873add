/* The welkin program: selects a command, runs it and reports its status. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "arguments.h"
#include "bake/textures.h"
#include "help.h"
#include "scene/text.h"

enum { EXIT_BAD_INPUT = 2 };

#define COMMAND(name) extern const Command name##_command;
#include "commands.h"
#undef COMMAND

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.h"
#undef COMMAND
    nullptr,
};

static welkin_status find_command(const char *name, const Command **result, welkin_error *error) {
    Suggestion suggestion = {.typed = make_span(name)};
    for (const Command *const *command = commands; *command; command++) {
        *result = *command;
        if (wk_is_same_name(suggestion.typed, (*command)->name)) return WELKIN_OK;
        wk_update_suggestion(&suggestion, (*command)->name);
    }
    return wk_fail(error, WELKIN_BAD_INPUT, "there is no command \"%s\"; %s", name,
                   wk_format_hint(&suggestion, "see `welkin --help`"));
}

static welkin_status run_command(int argc, char **argv, Arguments *arguments, welkin_error *error) {
    bool is_help_command = strcmp(argv[0], "help") == 0;
    const Command *command;
    TRY(find_command(argv[is_help_command], &command, error));
    if (!is_help_command) TRY(parse_arguments(command, argc, argv, arguments, error));
    if (is_help_command || is_option_given(arguments, "help")) {
        print_command_help(command);
        return WELKIN_OK;
    }
    if (command->operand == SCENE_OPERAND) TRY(load_scene(arguments, error));
    /* `welkin show` works even if the scene's texture files are missing. */
    if (arguments->scene && command != &show_command)
        TRY(wk_load_textures(arguments->scene, get_option_text(arguments, "texture-root"), error));
    return command->run(arguments, error);
}

static bool is_overview_requested(int argc, char **argv) {
    return argc == 0 || strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
           (argc == 1 && strcmp(argv[0], "help") == 0);
}

static welkin_status run_program(int argc, char **argv, Arguments *arguments, welkin_error *error) {
    if (is_overview_requested(argc, argv))
        print_overview(commands);
    else if (strcmp(argv[0], "--version") == 0)
        puts("welkin " WELKIN_RELEASE);
    else
        TRY(run_command(argc, argv, arguments, error));
    if (fflush(stdout) != 0 || ferror(stdout))
        return wk_fail(error, WELKIN_IO_FAILED, "cannot write to standard output: %s", strerror(errno));
    return WELKIN_OK;
}

int main(int argc, char **argv) {
    Arguments arguments = {};
    welkin_error error = {""};
    welkin_status status = run_program(argc - 1, argv + 1, &arguments, &error);
    welkin_scene_destroy(arguments.scene);
    free(arguments.given);
    if (status == WELKIN_OK) return EXIT_SUCCESS;
    fprintf(stderr, "welkin: %s\n", error.message);
    return status == WELKIN_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
