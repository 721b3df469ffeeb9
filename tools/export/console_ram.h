// Whether a pack fits in the console's RAM. An error says what is over, and by how much.
#ifndef TOOLS_EXPORT_CONSOLE_RAM_H
#define TOOLS_EXPORT_CONSOLE_RAM_H

#include "render/ps1_renderer.h"

// For a game, whose own needs are unknown: the pack alone.
bool ram_holds_pack(const gtl_pack *pack, report *log);

// In bytes. The frames take the textures' place once those are in VRAM, so `total` has the larger.
typedef struct ram_use {
    size_t geometry, textures, frames, player, stack;
    size_t total, available;
} ram_use;

// It may draw other frames with the renderer. An empty `player` counts for nothing.
ram_use ram_used_by_player(bytes player, ps1_renderer *renderer);

// With the player and its frames. It may draw other frames with the renderer.
bool ram_holds_player(bytes player, ps1_renderer *renderer, report *log);

#endif
