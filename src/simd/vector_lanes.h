// What the vector instruction sets share, in the compilers' own vector types.
#ifndef SRC_SIMD_VECTOR_LANES_H
#define SRC_SIMD_VECTOR_LANES_H

#include "gte/arithmetic.h"
#include "gte/divide.h"

#define LANES_INLINE TARGET ALWAYS_INLINE

typedef int32_t lanes __attribute__((vector_size(4 * LANES)));
typedef uint32_t ulanes __attribute__((vector_size(4 * LANES)));
typedef float float_lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t lanes_in_memory __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

LANES_INLINE lanes lanes_min(lanes a, lanes b);
LANES_INLINE lanes lanes_max(lanes a, lanes b);

LANES_INLINE lanes lanes_of(int32_t value) {
    return (lanes){0} + value;
}

LANES_INLINE lanes lanes_load(const void *source) {
    return *(const lanes_in_memory *)source;
}

LANES_INLINE void lanes_store(void *target, lanes value) {
    *(lanes_in_memory *)target = value;
}

LANES_INLINE lanes lanes_gather(const uint32_t *words, lanes index) {
    lanes found = index;
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++) {
        found[i] = (int32_t)words[index[i]];
    }
    return found;
}

LANES_INLINE bool lanes_any(lanes value) {
    typedef uint64_t pairs __attribute__((vector_size(4 * LANES)));
    uint64_t any = 0;
    for (int i = 0; i < LANES / 2; i++) {
        any |= ((pairs)value)[i];
    }
    return any;
}

// Conversion to a float normalises a depth, as the divider needs, and counts its bits.
LANES_INLINE lanes float_bits(lanes value) {
    return (lanes) __builtin_convertvector(value, float_lanes);
}

// The divider's seed, from a division in place of a table. The exact quotient is at least 1/1024
// from a tie, so every rounding mode gives the same.
LANES_INLINE lanes lanes_begin_divide(lanes depth) {
    lanes rounded = ((float_bits(depth) & 0x7FFFFF) + (((127 + 15) << 23) + 0x4000)) & ~0x7FFF;
    float_lanes seed = 0x1p24F / (float_lanes)rounded + 0.5F;
    return lanes_max(__builtin_convertvector(seed, lanes), lanes_of(0x101));
}

LANES_INLINE lanes lanes_finish_divide(int32_t h, lanes depth, lanes seed) {
    lanes bits = float_bits(depth);
    lanes divisor = (bits >> 8 & 0x7FFF) | 0x8000;
    lanes correction = (0x2000080 - divisor * seed) >> 8;
    lanes reciprocal = (0x80 + correction * seed) >> 8;

    // Shifting the product right, and not h left, keeps it within 32 bits.
    ulanes exponent = (ulanes)((bits >> 23) - 127) & 15;
    ulanes quotient = (((ulanes)reciprocal * (uint32_t)h >> exponent) + 1) >> 1;
    lanes overflows = h / 2 + 1 > depth;
    return lanes_min((lanes)quotient | (overflows & QUOTIENT_MAX), lanes_of(QUOTIENT_MAX));
}

#endif
