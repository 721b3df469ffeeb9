// Lengths and directions with neither a division nor a loop.
#ifndef SRC_LIGHT_INVERSE_ROOT_H
#define SRC_LIGHT_INVERSE_ROOT_H

#include "math/fixed.h"
#include "math/matrix_words.h"

enum {
    ROOT_FIRST_STEP = 64,
    ROOT_STEPS = 192,
    STEP_FRACTION_BITS = 10,
    DIRECTION_ONE = 1 << 17,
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

// 2^30 / sqrt(square), for a square of at least 2^30.
ALWAYS_INLINE uint32_t inverse_root_at(uint32_t square) {
    uint32_t place = square >> (24 - STEP_FRACTION_BITS);
    return value_in_step(gtl_inverse_roots[(square >> 24) - ROOT_FIRST_STEP], place);
}

// For a squared length from 1 to 2^30 - 1. Good to 1 part in 16,000.
ALWAYS_INLINE inverse_root inverse_root_of(gtl_gte *gte, uint32_t square) {
    uint32_t zeros = leading_zeros(gte, square) & ~1u;
    return (inverse_root){zeros / 2 - 1, (int32_t)inverse_root_at(square << zeros)};
}

static inline int32_t low_half(uint32_t word) {
    return (int16_t)word;
}

static inline int32_t high_half(uint32_t word) {
    return (int32_t)word >> 16;
}

// The GTE multiplies three 16-bit values in the time that the processor takes for one.
ALWAYS_INLINE void load_ir(gtl_gte *gte, int32_t x, int32_t y, int32_t z) {
    gtl_gte_write(gte, GTL_IR1, (uint32_t)x);
    gtl_gte_write(gte, GTL_IR2, (uint32_t)y);
    gtl_gte_write(gte, GTL_IR3, (uint32_t)z);
}

ALWAYS_INLINE gtl_point read_mac(gtl_gte *gte) {
    gtl_point mac;
    mac.x = (int32_t)gtl_gte_result(gte, GTL_MAC1);
    mac.y = (int32_t)gtl_gte_result(gte, GTL_MAC2);
    mac.z = (int32_t)gtl_gte_result(gte, GTL_MAC3);
    return mac;
}

ALWAYS_INLINE uint32_t ir_squared(gtl_gte *gte) {
    gtl_gte_start(gte, GTL_SQR);
    gtl_point squares = read_mac(gte);
    return (uint32_t)squares.x + (uint32_t)squares.y + (uint32_t)squares.z;
}

// (x, y, z) * scale / 4096.
ALWAYS_INLINE gtl_point scaled_triple(gtl_gte *gte, int32_t x, int32_t y, int32_t z,
                                      int32_t scale) {
    load_ir(gte, x, y, z);
    gtl_gte_write(gte, GTL_IR0, (uint32_t)scale);
    gtl_gte_start(gte, GTL_GPF | GTL_SF);
    return read_mac(gte);
}

typedef struct direction {
    int32_t x, y, z; // of length DIRECTION_ONE
    uint32_t length; // of the vector that gave it
} direction;

// Zero stays zero.
ALWAYS_INLINE direction direction_of(gtl_gte *gte, int32_t x, int32_t y, int32_t z) {
    uint32_t bits = magnitude(x) | magnitude(y) | magnitude(z);
    if (!bits) {
        return (direction){0, 0, 0, 0};
    }
    // The largest element gets 14 bits, so that the length has 14 or 15.
    uint32_t spare = leading_zeros(gte, bits) - 1;
    x = shifted_left(x, spare) >> 17;
    y = shifted_left(y, spare) >> 17;
    z = shifted_left(z, spare) >> 17;
    load_ir(gte, x, y, z);
    uint32_t square = ir_squared(gte);
    inverse_root root = inverse_root_of(gte, square);
    uint32_t length = multiply_high((uint32_t)root.scale << (16 + root.shift), square << 2);
    gtl_point unit = scaled_triple(gte, x, y, z, root.scale);
    return (direction){shifted_left(unit.x, root.shift), shifted_left(unit.y, root.shift),
                       shifted_left(unit.z, root.shift), length << 2 >> spare};
}

// From an element of a direction to one of GTL_ONE.
static inline int32_t unit_element(int32_t element) {
    return (element + 16) >> 5;
}

#endif
