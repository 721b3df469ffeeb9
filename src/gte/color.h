// The commands that push a colour.
#ifndef SRC_GTE_COLOR_H
#define SRC_GTE_COLOR_H

#include "gte/arithmetic.h"
#ifdef __SSE2__
#include "gte/light_sse2.h"
#endif

// What becomes of the light that reaches a vertex.
typedef enum shading { LIGHT_ALONE, TINTED, TINTED_AND_FOGGED } shading;

ALWAYS_INLINE int32_t channel(uint32_t color, int index) {
    return (int32_t)(color >> 8 * index & 0xFF);
}

// Colours are often too bright, at random, but seldom negative.
ALWAYS_INLINE uint32_t saturate_channel(operation *op, int axis, int32_t value) {
    value = saturate_rarely(op, value, 0, INT32_MAX, GTL_FLAG_COLOR(axis));
    uint32_t too_bright = (uint32_t)((0xFF - value) >> 31);
    op->flag |= GTL_FLAG_COLOR(axis) & too_bright;
    return ((uint32_t)value | too_bright) & 0xFF;
}

ALWAYS_INLINE void push_color(operation *op) {
    uint32_t color = op->gte->words[GTL_RGBC] & 0xFF000000;
    FOR_EACH_AXIS(i) {
        color |= saturate_channel(op, i, op->mac.at[i] >> 4) << 8 * i;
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
        set_row(op, i, matrix_at(gte, GTL_LCM), strengths, gte->values[GTL_RBK + i]);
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

// Returns false where the command has to go the long way.
ALWAYS_INLINE bool light_normal_quickly(operation *op, int index, shading kind) {
#ifdef __SSE2__
    __m128i light;
    if (op->shift && op->ir_min == 0 && gather_light(op, index, &light)) {
        if (kind == TINTED_AND_FOGGED) {
            push_fogged(op, tint(op, triple_of(light)));
        } else {
            push_light(op, kind == TINTED ? tint_light(op, light) : light);
        }
        return true;
    }
#endif
    (void)op, (void)index, (void)kind;
    return false;
}

// NCS, NCCS and NCDS, and their triple forms.
ALWAYS_INLINE void light_normals(operation *op, int count, shading kind) {
    for (int index = 0; index < count; index++) {
        if (light_normal_quickly(op, index, kind)) {
            continue;
        }
        triple normal = vector_at(op->gte, index), strengths;
        FOR_EACH_AXIS(i) {
            int64_t sum = dot(&matrix_at(op->gte, GTL_LLM)[3 * i], normal);
            strengths.at[i] = saturate_strength(op, i, (int32_t)(sum >> op->shift));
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
