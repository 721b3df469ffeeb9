#include <gtelight/highlight.h>

#include "light/highlight/power.h"
#include "light/inverse_root.h"

// The table ends where the power falls below this, which rounds to nothing at full strength.
enum { FAINTEST = 6 };

void gtl_highlight_table_init_fixed(gtl_highlight_table *table, int32_t shininess) {
    uint32_t exponent = exponent_for(shininess);
    uint32_t step_bits = STEP_FRACTION_BITS;
    while (gtl_power_at((uint32_t)GTL_HIGHLIGHT_STEPS << step_bits, exponent) >= FAINTEST) {
        step_bits++;
    }
    uint32_t count = 0, value = GTL_ONE;
    for (uint32_t i = 0; i < GTL_HIGHLIGHT_STEPS; i++) {
        table->steps[i] = 0;
        if (value >= FAINTEST) {
            uint32_t next = gtl_power_at(++count << step_bits, exponent);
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
