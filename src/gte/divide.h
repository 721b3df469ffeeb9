// The GTE's divider: a table seed and one Newton-Raphson step, so not an exact quotient.
#ifndef SRC_GTE_DIVIDE_H
#define SRC_GTE_DIVIDE_H

#include <gtelight/types.h>

#define QUOTIENT_MAX 0x1FFFF

extern const uint16_t gtl_divider_seeds[257];

static inline bool divide_overflows(uint32_t h, uint32_t depth) {
    return h >= depth * 2;
}

// About h * 65536 / depth, for 16-bit operands that do not overflow.
static inline uint32_t divide(uint32_t h, uint32_t depth) {
    int shift = __builtin_clz(depth) - 16;
    uint32_t divisor = depth << shift;
    uint32_t seed = gtl_divider_seeds[(divisor - 0x7FC0) >> 7];
    uint32_t correction = (0x2000080 - divisor * seed) >> 8;
    uint32_t reciprocal = (0x80 + correction * seed) >> 8;
    uint32_t quotient = (uint32_t)(((uint64_t)(h << shift) * reciprocal + 0x8000) >> 16);
    return quotient < QUOTIENT_MAX ? quotient : QUOTIENT_MAX;
}

#endif
