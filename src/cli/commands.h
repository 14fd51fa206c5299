/* The commands, each defined in the file of its name. */
#ifndef THRONG_CLI_COMMANDS_H
#define THRONG_CLI_COMMANDS_H

#include "cli/usage/options.h"

extern const command run_command;
extern const command view_command;
extern const command bench_command;
extern const command validate_command;
extern const command devices_command;
extern const command scenes_command;

#endif
