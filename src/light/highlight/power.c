#include "light/highlight/power.h"

#include <gtelight/math.h>

#include "light/inverse_root.h"

#define WHOLE (1u << 31)

static uint32_t times(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 31);
}

uint32_t gtl_power_at(uint32_t chord_squared, uint32_t shininess) {
    if (chord_squared >= 2u << 24) {
        return 0;
    }
    uint32_t cosine = WHOLE - (chord_squared << 6), power = WHOLE;
    uint32_t factor = cosine;
    for (uint32_t bits = shininess / GTL_ONE; bits; bits >>= 1) {
        power = bits & 1 ? times(power, factor) : power;
        factor = times(factor, factor);
    }
    factor = cosine;
    for (uint32_t bits = shininess % GTL_ONE; bits; bits = bits * 2 % GTL_ONE) {
        factor = gtl_sqrt_up((uint64_t)factor << 31);
        power = bits >= GTL_ONE / 2 ? times(power, factor) : power;
    }
    return (power + (1u << 18)) >> 19;
}
