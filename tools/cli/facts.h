// What `info` says of an input, as one JSON object.
#ifndef TOOLS_CLI_FACTS_H
#define TOOLS_CLI_FACTS_H

#include <jansson.h>

#include "budget/budget.h"
#include "cli/commands.h"

// It may draw other frames with the input's renderer.
json_t *gather_facts(drawn_input *input, const frame_budget *budget);

#endif
