// The commands that push a colour.
#ifndef SRC_GTE_COLOR_H
#define SRC_GTE_COLOR_H

#include "gte/arithmetic.h"

// What becomes of the light that reaches a vertex.
typedef enum shading { LIGHT_ALONE, TINTED, TINTED_AND_FOGGED } shading;

ALWAYS_INLINE int32_t channel(uint32_t color, int index) {
    return (int32_t)(color >> 8 * index & 0xFF);
}

ALWAYS_INLINE void push_color(operation *op) {
    uint32_t color = op->gte->words[GTL_RGBC] & 0xFF000000;
    FOR_EACH_AXIS(i) {
        color |= (uint32_t)saturate(op, op->mac.at[i] >> 4, 0, 0xFF, GTL_FLAG_COLOR(i)) << 8 * i;
    }
    push_fifo(op->gte, GTL_RGB0, GTL_RGB2, color);
    store_results(op);
}

// Pushes color + (FC - color) * IR0, for a colour with 16 fraction bits.
ALWAYS_INLINE void push_fogged(operation *op, triple color) {
    const int32_t *values = op->gte->values;
    FOR_EACH_AXIS(i) {
        int64_t gap = wrap_mac(op, i, (int64_t)values[GTL_RFC + i] * GTL_ONE - color.at[i]);
        int64_t step =
            saturate_rarely(op, (int32_t)(gap >> op->shift), INT16_MIN, INT16_MAX, GTL_FLAG_IR(i));
        set_result(op, i, color.at[i] + step * values[GTL_IR0]);
    }
    push_color(op);
}

ALWAYS_INLINE triple tint(const operation *op, triple light) {
    FOR_EACH_AXIS(i) {
        light.at[i] *= channel(op->gte->words[GTL_RGBC], i) * 16;
    }
    return light;
}

// CC and CDP, and the second half of the commands that take a normal.
ALWAYS_INLINE void shade(operation *op, triple strengths, shading kind) {
    const gtl_gte *gte = op->gte;
    FOR_EACH_AXIS(i) {
        set_result(op, i,
                   row_sum(op, i, matrix_at(gte, GTL_LCM), strengths, gte->values[GTL_RBK + i]));
    }
    if (kind == TINTED_AND_FOGGED) {
        push_fogged(op, tint(op, op->ir));
        return;
    }
    if (kind == TINTED) {
        triple color = tint(op, op->ir);
        FOR_EACH_AXIS(i) {
            set_result(op, i, color.at[i]);
        }
    }
    push_color(op);
}

// NCS, NCCS and NCDS, and their triple forms.
ALWAYS_INLINE void light_normals(operation *op, int count, shading kind) {
    for (int index = 0; index < count; index++) {
        triple normal = vector_at(op->gte, index), strengths;
        FOR_EACH_AXIS(i) {
            int64_t sum = row_sum(op, i, matrix_at(op->gte, GTL_LLM), normal, 0);
            strengths.at[i] =
                saturate(op, (int32_t)(sum >> op->shift), op->ir_min, INT16_MAX, GTL_FLAG_IR(i));
        }
        shade(op, strengths, kind);
    }
}

// DPCS and DPCT.
ALWAYS_INLINE void fog_colors(operation *op, int reg, int count) {
    for (int index = 0; index < count; index++) {
        triple color;
        FOR_EACH_AXIS(i) {
            color.at[i] = channel(op->gte->words[reg], i) << 16;
        }
        push_fogged(op, color);
    }
}

// INTPL.
ALWAYS_INLINE void fog_vector(operation *op) {
    triple color;
    FOR_EACH_AXIS(i) {
        color.at[i] = op->gte->values[GTL_IR1 + i] * GTL_ONE;
    }
    push_fogged(op, color);
}

// GPF and GPL.
ALWAYS_INLINE void add_scaled_vector(operation *op, triple base) {
    const int32_t *values = op->gte->values;
    FOR_EACH_AXIS(i) {
        int64_t product = (int64_t)values[GTL_IR1 + i] * values[GTL_IR0];
        set_result(op, i, wrap_mac(op, i, (int64_t)base.at[i] * (1 << op->shift) + product));
    }
    push_color(op);
}

#endif
