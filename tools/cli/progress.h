// A bar for a bake, which clears itself when it is full.
#ifndef TOOLS_CLI_PROGRESS_H
#define TOOLS_CLI_PROGRESS_H

#include "bake/options.h"

// They show nothing unless standard error is a terminal. `shown` is the bar's state.
bake_options options_with_progress_bar(int *shown);

#endif
