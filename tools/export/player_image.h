// The console's player, which the build embeds in the command.
#ifndef TOOLS_EXPORT_PLAYER_IMAGE_H
#define TOOLS_EXPORT_PLAYER_IMAGE_H

#include "base/file.h"

// A PS-EXE that is neither written to nor freed. Fails if the build had no MIPS compiler.
bool player_image(bytes *out, report *log);

#endif
