// The options that can still change a pack: those that its header holds.
#ifndef TOOLS_CLI_PACK_INPUT_H
#define TOOLS_CLI_PACK_INPUT_H

#include "cli/options.h"
#include "scene/scene.h"

// As load_input, for a pack.
bool load_pack(const options *given, scene *out, report *log);

#endif
