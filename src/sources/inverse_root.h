// Lengths and directions with neither a division nor a loop.
#ifndef SRC_SOURCES_INVERSE_ROOT_H
#define SRC_SOURCES_INVERSE_ROOT_H

#include "math/fixed.h"

enum {
    ROOT_FIRST_STEP = 64,
    ROOT_STEPS = 192,
    STEP_FRACTION_BITS = 10,
    DIRECTION_ONE = 1 << 15,
};

// One step of a falling curve, so that one load and one product interpolate it: its first value,
// and below that its fall times 64.
#define STEP(value, next) ((uint32_t)(value) << 16 | (uint32_t)((value) - (next)) << 6)

// Only the low STEP_FRACTION_BITS of `place` count.
static inline uint32_t value_in_step(uint32_t step, uint32_t place) {
    return (step - (place & ((1u << STEP_FRACTION_BITS) - 1)) * (step & 0xFFFF)) >> 16;
}

extern const uint32_t gtl_inverse_roots[ROOT_STEPS];

static inline int32_t shifted_left(int32_t value, uint32_t bits) {
    return (int32_t)((uint32_t)value << bits);
}

// For a value below 2^31.
static inline uint32_t leading_zeros(gtl_gte *gte, uint32_t value) {
    gtl_gte_write(gte, GTL_LZCS, value);
    return gtl_gte_read(gte, GTL_LZCR);
}

// A vector shifted left by `shift` has a length of 15 bits, and then times `scale` one of 2^29.
typedef struct inverse_root {
    uint32_t shift;
    int32_t scale;
} inverse_root;

// For a squared length from 1 to 2^30 - 1. Good to 1 part in 16,000.
static inline inverse_root inverse_root_of(gtl_gte *gte, uint32_t square) {
    uint32_t zeros = leading_zeros(gte, square) & ~1u;
    uint32_t place = square << zeros >> (24 - STEP_FRACTION_BITS);
    uint32_t step = gtl_inverse_roots[(place >> STEP_FRACTION_BITS) - ROOT_FIRST_STEP];
    return (inverse_root){zeros / 2 - 1, (int32_t)value_in_step(step, place)};
}

typedef struct direction {
    int32_t x, y, z; // of length DIRECTION_ONE
    uint32_t length; // of the vector that gave it
} direction;

// For elements above INT32_MIN. Zero stays zero.
direction gtl_direction_of(gtl_gte *gte, int32_t x, int32_t y, int32_t z);

#endif
