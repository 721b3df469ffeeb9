// The commands that work on positions and vectors.
#ifndef SRC_GTE_GEOMETRY_H
#define SRC_GTE_GEOMETRY_H

#include "gte/arithmetic.h"
#include "gte/divide.h"

ALWAYS_INLINE int16_t screen_coordinate(operation *op, int axis, int64_t scale, uint32_t flag) {
    int64_t sum = check_mac0(op, scale * op->ir.at[axis] + op->gte->values[GTL_OFX + axis]);
    return (int16_t)saturate_rarely(op, (int32_t)(sum >> 16), -0x400, 0x3FF, flag);
}

// Sets MAC3 and IR3, and returns the depth. IR3's flag ignores sf and lm; its value obeys both.
ALWAYS_INLINE int32_t set_depth_row(operation *op, const int16_t *rotation, triple vector) {
    if (set_row_if_plain(op, 2, rotation, vector, op->gte->values[GTL_TRZ])) {
        return op->mac.at[2] >> (12 - op->shift);
    }
    int64_t sum = row_sum(op, 2, rotation, vector, op->gte->values[GTL_TRZ]);
    op->mac.at[2] = (int32_t)(sum >> op->shift);
    op->ir.at[2] = clamp(op->mac.at[2], op->ir_min, INT16_MAX);
    saturate_rarely(op, (int32_t)(sum >> 12), INT16_MIN, INT16_MAX, GTL_FLAG_IR(2));
    return (int32_t)(sum >> 12);
}

// Pushes the vertex's depth and screen position, and returns H / depth.
ALWAYS_INLINE int64_t project_vertex(operation *op, int index) {
    gtl_gte *gte = op->gte;
    const int16_t *rotation = matrix_at(gte, GTL_RT);
    triple vector = vector_at(gte, index);

    // Depth first, so that the other two rows fill the wait for the divider.
    int32_t z = set_depth_row(op, rotation, vector);
    uint32_t depth = (uint32_t)saturate_rarely(op, z, 0, UINT16_MAX, GTL_FLAG_DEPTH);
    uint32_t h = (uint16_t)gte->words[GTL_H];
    int64_t scale = QUOTIENT_MAX;
    if (RARELY(divide_overflows(h, depth))) {
        op->flag |= GTL_FLAG_DIVIDE;
    } else {
        scale = divide(h, depth);
    }
    push_fifo(gte, GTL_SZ0, GTL_SZ3, depth);
    set_row(op, 0, rotation, vector, gte->values[GTL_TRX]);
    set_row(op, 1, rotation, vector, gte->values[GTL_TRY]);
    store_results(op);

    int16_t x = screen_coordinate(op, 0, scale, GTL_FLAG_SX);
    int16_t y = screen_coordinate(op, 1, scale, GTL_FLAG_SY);
    push_fifo(gte, GTL_SXY0, GTL_SXY2, gtl_pair_word(x, y));
    return scale;
}

// RTPS and RTPT. Only the last vertex gets a fog weight.
ALWAYS_INLINE void project(operation *op, int count) {
    int32_t *values = op->gte->values;
    int64_t scale = 0;
    for (int index = 0; index < count; index++) {
        scale = project_vertex(op, index);
    }
    int64_t sum = check_mac0(op, scale * values[GTL_DQA] + values[GTL_DQB]);
    values[GTL_MAC0] = (int32_t)sum;
    values[GTL_IR0] = saturate(op, (int32_t)(sum >> 12), 0, GTL_ONE, GTL_FLAG_IR0);
}

// NCLIP.
ALWAYS_INLINE void signed_area(operation *op) {
    const int16_t *xy = &op->gte->halves[2 * GTL_SXY0];
    int64_t sum = (int64_t)xy[0] * (xy[3] - xy[5]) + (int64_t)xy[2] * (xy[5] - xy[1]) +
                  (int64_t)xy[4] * (xy[1] - xy[3]);
    op->gte->values[GTL_MAC0] = (int32_t)check_mac0(op, sum);
}

// AVSZ3 and AVSZ4.
ALWAYS_INLINE void average_depths(operation *op, int first, int factor) {
    int32_t *values = op->gte->values;
    int64_t total = 0;
    for (int reg = first; reg <= GTL_SZ3; reg++) {
        total += values[reg];
    }
    int64_t sum = check_mac0(op, total * values[factor]);
    values[GTL_MAC0] = (int32_t)sum;
    values[GTL_OTZ] = saturate_rarely(op, (int32_t)(sum >> 12), 0, UINT16_MAX, GTL_FLAG_DEPTH);
}

// SQR.
ALWAYS_INLINE void square(operation *op) {
    triple ir = triple_at(op->gte, GTL_IR1);
    FOR_EACH_AXIS(i) {
        set_result(op, i, (int64_t)ir.at[i] * ir.at[i]);
    }
    store_results(op);
}

// OP.
ALWAYS_INLINE void cross_product(operation *op) {
    const int16_t *rotation = matrix_at(op->gte, GTL_RT);
    triple ir = triple_at(op->gte, GTL_IR1);
    FOR_EACH_AXIS(i) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        set_result(op, i,
                   (int64_t)rotation[4 * next] * ir.at[last] -
                       (int64_t)rotation[4 * last] * ir.at[next]);
    }
    store_results(op);
}

// The fourth matrix of MVMVA is whatever lies on the hardware's buses.
ALWAYS_INLINE void fill_stray_matrix(const gtl_gte *gte, int16_t matrix[9]) {
    const int16_t *rotation = matrix_at(gte, GTL_RT);
    int32_t red = (gte->values[GTL_RGBC] & 0xFF) * 16;
    matrix[0] = (int16_t)-red;
    matrix[1] = (int16_t)red;
    matrix[2] = (int16_t)gte->values[GTL_IR0];
    FOR_EACH_AXIS(i) {
        matrix[3 + i] = rotation[2];
        matrix[6 + i] = rotation[4];
    }
}

// MVMVA. Matrices lie eight registers apart, and so do offsets.
ALWAYS_INLINE void multiply_vector(operation *op, uint32_t command) {
    const gtl_gte *gte = op->gte;
    int matrix_index = (int)(command >> 17 & 3), vector_index = (int)(command >> 15 & 3);
    int offset_index = (int)(command >> 13 & 3);

    int16_t stray[9];
    const int16_t *matrix = matrix_at(gte, GTL_RT + 8 * matrix_index);
    if (RARELY(matrix_index == 3)) {
        fill_stray_matrix(gte, stray);
        matrix = stray;
    }
    triple vector = vector_index == 3 ? triple_at(gte, GTL_IR1) : vector_at(gte, vector_index);
    triple offset = zero_triple;
    if (RARELY(offset_index == 2)) {
        // The far colour and the first column set flags, and are then lost.
        FOR_EACH_AXIS(i) {
            int64_t lost =
                (int64_t)gte->values[GTL_RFC + i] * GTL_ONE + (int64_t)matrix[3 * i] * vector.at[0];
            saturate(op, (int32_t)(wrap_mac(op, i, lost) >> op->shift), INT16_MIN, INT16_MAX,
                     GTL_FLAG_IR(i));
        }
        vector.at[0] = 0;
    } else if (offset_index != 3) {
        offset = triple_at(gte, GTL_TRX + 8 * offset_index);
    }
    FOR_EACH_AXIS(i) {
        if (op->ir_min == 0 && offset.at[i] == 0) { // most likely a light's strength
            op->mac.at[i] = (int32_t)(dot(&matrix[3 * i], vector) >> op->shift);
            op->ir.at[i] = saturate_strength(op, i, op->mac.at[i]);
        } else {
            set_row(op, i, matrix, vector, offset.at[i]);
        }
    }
    store_results(op);
}

#endif
