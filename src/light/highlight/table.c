#include <gtelight/highlight.h>
#include <gtelight/math.h>

#include "light/inverse_root.h"

// The table ends where the power falls below this, which rounds to nothing at full strength.
enum { FAINTEST = 6 };

#define WHOLE (1u << 31)

static uint32_t times(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 31);
}

// cosine^shininess, of GTL_ONE, for a squared chord with 24 fraction bits.
static uint32_t power_at(uint32_t chord_squared, uint32_t shininess) {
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

void gtl_highlight_table_init_fixed(gtl_highlight_table *table, int32_t shininess) {
    uint32_t exponent =
        (uint32_t)clamp_i32(shininess, GTL_MIN_SHININESS * GTL_ONE, GTL_MAX_SHININESS * GTL_ONE);
    uint32_t step_bits = STEP_FRACTION_BITS;
    while (power_at((uint32_t)GTL_HIGHLIGHT_STEPS << step_bits, exponent) >= FAINTEST) {
        step_bits++;
    }
    uint32_t count = 0, value = GTL_ONE;
    for (uint32_t i = 0; i < GTL_HIGHLIGHT_STEPS; i++) {
        table->steps[i] = 0;
        if (value >= FAINTEST) {
            uint32_t next = power_at(++count << step_bits, exponent);
            table->steps[i] = STEP(value, next);
            value = next;
        }
    }
    table->shift = (uint8_t)(step_bits - STEP_FRACTION_BITS);
    table->step_count = (uint8_t)count;
    table->cosine = (uint16_t)(((2u << 24) - (count << step_bits)) >> 15);
}

void gtl_highlight_table_init(gtl_highlight_table *table, int32_t shininess) {
    gtl_highlight_table_init_fixed(table, clamp_i32(shininess, 0, GTL_MAX_SHININESS) * GTL_ONE);
}
