// The functions of the player that the build embeds.
#ifndef TOOLS_BUDGET_PLAYER_FUNCTIONS_H
#define TOOLS_BUDGET_PLAYER_FUNCTIONS_H

#include <stdint.h>

typedef struct player_function {
    uint32_t address;
    const char *name;
    const char *source; // such as "src/face/clip.c"
} player_function;

// In order of address. The last has no name, and is the only one in a build with no player.
extern const player_function PLAYER_FUNCTIONS[];

// Zero if there is none of that name.
uint32_t player_function_address(const char *name);

#endif
