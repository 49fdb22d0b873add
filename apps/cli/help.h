/* Prints help from the command descriptors. The man page and shell completion parse this output. */
#ifndef WELKIN_CLI_HELP_H
#define WELKIN_CLI_HELP_H

#include "command.h"

/* `commands` ends with nullptr. */
void print_overview(const Command *const *commands);
void print_command_help(const Command *command);

#endif
