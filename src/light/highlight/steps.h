// What the passes in C share.
#ifndef SRC_LIGHT_HIGHLIGHT_STEPS_H
#define SRC_LIGHT_HIGHLIGHT_STEPS_H

#include <gtelight/project.h>

#include "light/highlight/passes.h"
#include "light/inverse_root.h"
#include "math/matrix_words.h"

static inline void load_mac(gtl_gte *gte, int32_t x, int32_t y, int32_t z) {
    gtl_gte_write(gte, GTL_MAC1, (uint32_t)x);
    gtl_gte_write(gte, GTL_MAC2, (uint32_t)y);
    gtl_gte_write(gte, GTL_MAC3, (uint32_t)z);
}

// MAC and IR become MAC + (x, y, z) * scale / 4096.
static inline void add_scaled(gtl_gte *gte, int32_t x, int32_t y, int32_t z, int32_t scale) {
    load_ir(gte, x, y, z);
    gtl_gte_write(gte, GTL_IR0, (uint32_t)scale);
    gtl_gte_execute(gte, GTL_GPL | GTL_SF);
}

// Adds MAC, in sixteenths of a step, to `sum`, rounding and saturating.
static inline void add_mac_to_color(gtl_gte *gte, gtl_color *sum) {
    add_scaled(gte, 16 * sum->r + ROUNDING, 16 * sum->g + ROUNDING, 16 * sum->b + ROUNDING,
               GTL_ONE);
    uint32_t code = (uint32_t)sum->code << 24;
    *sum = gtl_color_from_word((gtl_gte_read(gte, GTL_RGB2) & 0xFFFFFF) | code);
}

// `place` is a squared chord, in 1/1024 of the table's steps. `facing` is N.L, with 14 fraction
// bits. Returns 0 to GTL_ONE.
static inline uint32_t gated_power(const gtl_highlight_table *table, uint32_t place,
                                   int32_t facing) {
    if (place >> STEP_FRACTION_BITS >= table->step_count || facing <= GATE_START) {
        return 0;
    }
    uint32_t power = value_in_step(table->steps[place >> STEP_FRACTION_BITS], place);
    int32_t gate = (facing - GATE_START) * GATE_SLOPE;
    return gate < GTL_ONE ? power * (uint32_t)gate >> 12 : power;
}

static inline void add_highlight(gtl_gte *gte, const gtl_surface_batch *batch, size_t index,
                                 uint32_t red_green, int32_t blue, uint32_t power) {
    if (power) {
        load_mac(gte, 0, 0, 0);
        add_scaled(gte, low_half(red_green), high_half(red_green), blue, (int32_t)power);
        add_mac_to_color(gte, &(batch->highlights ? batch->highlights : batch->colors)[index]);
    }
}

#endif
