/* Rejects options that would have no effect on a command's output. */
#ifndef WELKIN_CLI_OPTION_EFFECTS_H
#define WELKIN_CLI_OPTION_EFFECTS_H

#include <welkin/export.h>

#include "command.h"
#include "scene/key_effect.h"

/* Checks every key that the command line sets. Call it once the scene's view is final. */
welkin_status check_given_keys(const Arguments *arguments, OutputTraits output, welkin_error *error);
/* check_given_keys for `welkin export`, and that command's own options. */
welkin_status check_export_options(const Arguments *arguments, const welkin_export_options *options,
                                   welkin_error *error);

#endif
