// Seeded random numbers. Freestanding, so that console programs draw the same values.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct random_state {
    uint32_t counter;
} random_state;

static inline uint32_t random_word(random_state *state) {
    uint32_t value = state->counter += 0x9E3779B9u;
    value = (value ^ value >> 16) * 0x85EBCA6Bu;
    value = (value ^ value >> 13) * 0xC2B2AE35u;
    return value ^ value >> 16;
}

// Both ends included.
static inline int32_t random_between(random_state *state, int32_t low, int32_t high) {
    return low + (int32_t)(random_word(state) % (uint32_t)(high - low + 1));
}

#endif
