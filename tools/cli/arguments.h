// From the words of a command line to its options.
#ifndef TOOLS_CLI_ARGUMENTS_H
#define TOOLS_CLI_ARGUMENTS_H

#include "cli/options.h"

// `arguments` starts with the command's name. A failure is bad usage.
bool options_parse(command_id command, int count, char **arguments, options *out, report *log);

#endif
