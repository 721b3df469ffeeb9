// Repeatable pseudo-random numbers.
#ifndef TOOLS_SORTING_CHANCE_H
#define TOOLS_SORTING_CHANCE_H

#include <stdint.h>

// From 0 up to 1. Any state will do to start from.
static inline float chance(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (float)(*state >> 40) * 0x1p-24f;
}

#endif
