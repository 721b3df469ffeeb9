// Small integer steps that the library's files share.
#ifndef SRC_MATH_FIXED_H
#define SRC_MATH_FIXED_H

#include "freestanding.h"

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high) {
    return min_i32(max_i32(value, low), high);
}

static inline uint32_t magnitude(int32_t value) {
    return value < 0 ? 0u - (uint32_t)value : (uint32_t)value;
}

static inline int16_t saturate_i16(int32_t value) {
    return (int16_t)clamp_i32(value, INT16_MIN, INT16_MAX);
}

// Wrapping, so that no input is undefined.
static inline int32_t add_i32(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t subtract_i32(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

// One MULTU on the console.
static inline uint32_t multiply_high(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

// 2^32 * numerator / denominator, for numerator < denominator < 2^24. The console has no 64-bit
// division, so this goes a byte at a time.
static inline uint32_t fraction_u32(uint32_t numerator, uint32_t denominator) {
    uint32_t quotient = 0;
    for (int i = 0; i < 4; i++) {
        numerator <<= 8;
        quotient = quotient << 8 | numerator / denominator;
        numerator %= denominator;
    }
    return quotient;
}

// Of two 64-bit squares' sum or the like; rounded up.
uint32_t gtl_sqrt_up(uint64_t value);

#endif
