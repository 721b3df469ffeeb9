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

// The divider's seed, from a division in place of a table. The exact quotient is at least 1/1024
// from a tie, so every rounding mode gives the same.
LANES_INLINE lanes divider_seed(lanes float_divisor) {
    float_lanes rounded = (float_lanes)((float_divisor + 0x4000) & ~0x7FFF);
    return lanes_max(__builtin_convertvector(0x1p24F / rounded + 0.5F, lanes), lanes_of(0x101));
}

LANES_INLINE lanes lanes_divide(int32_t h, lanes depth) {
    // A float is normalised as the divider wants it: a new exponent puts it from 2^15 to 2^16.
    lanes bits = (lanes) __builtin_convertvector(depth, float_lanes);
    lanes float_divisor = (bits & 0x7FFFFF) | (127 + 15) << 23;
    lanes divisor = __builtin_convertvector((float_lanes)float_divisor, lanes);
    lanes seed = divider_seed(float_divisor);
    lanes correction = (0x2000080 - divisor * seed) >> 8;
    lanes reciprocal = (0x80 + correction * seed) >> 8;

    // Shifting the product right, and not h left, keeps it within 32 bits.
    ulanes exponent = (ulanes)((bits >> 23) - 127) & 15;
    ulanes quotient = (((ulanes)reciprocal * (uint32_t)h >> exponent) + 1) >> 1;
    lanes overflows = h / 2 + 1 > depth;
    return lanes_min((lanes)quotient | (overflows & QUOTIENT_MAX), lanes_of(QUOTIENT_MAX));
}

#endif
