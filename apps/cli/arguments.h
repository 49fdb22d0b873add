/* Parses a command line into Arguments. */
#ifndef WELKIN_CLI_ARGUMENTS_H
#define WELKIN_CLI_ARGUMENTS_H

#include "command.h"

/* Each list ends with an option that has no name. */
extern const Option scene_options[], help_options[];

/* argv[0] is the command's name. The caller frees `arguments->given`, even after a failure. */
welkin_status parse_arguments(const Command *command, int argc, char **argv, Arguments *arguments, welkin_error *error);

/* Fills `arguments->scene`, which the caller frees, even after a failure. */
welkin_status load_scene(Arguments *arguments, welkin_error *error);

#endif
