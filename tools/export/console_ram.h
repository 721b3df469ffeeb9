// Whether a pack fits in the console's RAM. An error says what is over, and by how much.
#ifndef TOOLS_EXPORT_CONSOLE_RAM_H
#define TOOLS_EXPORT_CONSOLE_RAM_H

#include "render/ps1_renderer.h"

// For a game, whose own needs are unknown: the pack alone.
bool ram_holds_pack(const gtl_pack *pack, report *log);

// With the player and its frames. It may draw other frames with the renderer.
bool ram_holds_player(bytes player, ps1_renderer *renderer, report *log);

#endif
