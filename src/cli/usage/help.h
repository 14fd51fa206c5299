/* What `throng help` prints. */
#ifndef THRONG_CLI_HELP_H
#define THRONG_CLI_HELP_H

#include "cli/usage/options.h"

/* `commands` ends with NULL. */
void print_overview(FILE *stream, const command *const *commands);
void print_command_help(const command *chosen);

#endif
