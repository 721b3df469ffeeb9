// The help and the manual page, both from the tables of commands and options.
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "cli/commands.h"

void print_overview(const command *commands, size_t count);
void print_command_help(const command *chosen);

// In roff, for the build to install.
void print_man_page(const command *commands, size_t count);

#endif
