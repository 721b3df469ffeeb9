// The stages of the GTE's commands in 32-bit lanes, each as one pass over a block of vertices.
#ifndef SRC_SIMD_PASSES_H
#define SRC_SIMD_PASSES_H

#include "gte/arithmetic.h"

enum {
    BLOCK_SIZE = 96, // vertices; holds any cluster of a mesh
    BLOCK_GROUPS = BLOCK_SIZE / LANES + 1,
    PREFETCH_DISTANCE = 192, // vertices
};

// A range of a batch, worked on in groups of LANES vertices.
typedef struct block {
    size_t first, count;
} block;

typedef struct block_triples {
    lanes at[3][BLOCK_GROUPS];
} block_triples;

#define FOR_EACH_GROUP(group, b)                                                                   \
    for (size_t group = 0; (group) < ((b).count + LANES - 1) / LANES; (group)++)

// The last group overlaps the one before it, and so stays inside the arrays.
LANES_INLINE size_t group_start(block b, size_t group) {
    size_t start = group * LANES;
    return b.first + (LANES == 1 || start < b.count - LANES ? start : b.count - LANES);
}

// A hint, so its address may lie past the array.
LANES_INLINE void prefetch_ahead(const void *element, size_t size) {
    if (LANES > 1) {
        __builtin_prefetch((const void *)((uintptr_t)element + PREFETCH_DISTANCE * size));
    }
}

LANES_INLINE lanes lanes_clamp(lanes value, int32_t low, int32_t high) {
    return lanes_min(lanes_max(value, lanes_of(low)), lanes_of(high));
}

// A sum that wraps at 44 bits and then loses 12 has wrapped at 32, so every offset is exact.
LANES_INLINE lanes add_offset(lanes sum, int32_t offset) {
    return (lanes)((ulanes)(sum >> 12) + (uint32_t)offset);
}

// MAC1 to MAC3 for a matrix times each input.
LANES_INLINE void multiply_pass(const gtl_gte *gte, int reg, triple offset, const gtl_vec3 *inputs,
                                block b, block_triples *out) {
    const int16_t *matrix = matrix_at(gte, reg);
    const matrix_row rows[3] = {row_of(matrix), row_of(matrix + 3), row_of(matrix + 6)};
    FOR_EACH_GROUP(g, b) {
        const gtl_vec3 *source = &inputs[group_start(b, g)];
        prefetch_ahead(source, sizeof *source);
        vectors input = vectors_load(source);
        FOR_EACH_AXIS(i) {
            out->at[i][g] = add_offset(vectors_dot(input, rows[i]), offset.at[i]);
        }
    }
}

// Stores SZ, and leaves H / SZ in `scales`.
LANES_INLINE void divide_pass(const gtl_gte *gte, block_triples *view, block b, uint16_t *depths,
                              lanes *scales) {
    const int32_t h = gte->values[GTL_H];
    FOR_EACH_GROUP(g, b) {
        lanes depth = view->at[2][g] = lanes_clamp(view->at[2][g], 0, UINT16_MAX);
        uint16_t *target = &depths[group_start(b, g)];
        prefetch_ahead(target, sizeof *target);
        lanes_store_halves(target, depth);
        scales[g] = lanes_begin_divide(depth);
    }
    FOR_EACH_GROUP(g, b) {
        scales[g] = lanes_finish_divide(h, view->at[2][g], scales[g]);
    }
}

// Stores SX and SY.
LANES_INLINE void screen_pass(const gtl_gte *gte, const block_triples *view, const lanes *scales,
                              block b, gtl_xy *screen) {
    const int32_t centre_x = gte->values[GTL_OFX], centre_y = gte->values[GTL_OFY];
    FOR_EACH_GROUP(g, b) {
        // From a scale of 1.0 up, a coordinate past 15 bits saturates the result whatever its
        // size. Cutting it there keeps the product within 32 bits.
        lanes scale = scales[g];
        lanes high = INT16_MAX - ((scale & 0x10000) >> 2), low = ~high;
        lanes x = lanes_min(lanes_max(view->at[0][g], low), high) * scale + (centre_x & 0xFFFF);
        lanes y = lanes_min(lanes_max(view->at[1][g], low), high) * scale + (centre_y & 0xFFFF);
        gtl_xy *target = &screen[group_start(b, g)];
        prefetch_ahead(target, sizeof *target);
        lanes_store(target,
                    pack_screen(x, y, (int16_t)(centre_x >> 16), (int16_t)(centre_y >> 16)));
    }
}

// Leaves in `scales` the IR0 that RTPS makes of each.
LANES_INLINE void fog_weight_pass(const gtl_gte *gte, block b, lanes *scales) {
    const lanes slope = lanes_of(gte->values[GTL_DQA]);
    const int32_t offset = gte->values[GTL_DQB];
    FOR_EACH_GROUP(g, b) {
        // The whole product has 33 bits, so the 12 that are shifted out go first.
        lanes carry = (multiply_halves(slope, scales[g] & 0xFFF) + (offset & 0xFFF)) >> 12;
        lanes weight = multiply_halves(slope, scales[g] >> 12) + (offset >> 12) + carry;
        scales[g] = lanes_clamp(weight, 0, GTL_ONE);
    }
}

LANES_INLINE lanes fog_color(const lanes light[3], lanes tint, triple far_color, lanes weight) {
    lanes channels[3];
    FOR_EACH_AXIS(i) {
        lanes lit = multiply_halves(lanes_clamp(light[i], 0, INT16_MAX), lanes_byte(tint, i)) << 4;
        lanes gap = lanes_clamp(add_offset(-lit, far_color.at[i]), INT16_MIN, INT16_MAX);
        channels[i] = (lit + multiply_halves(gap, weight)) >> 16;
    }
    return pack_color(channels, tint);
}

// From each light's strength, stores NCDS's colour or, without `fog_weights`, NCCS's.
LANES_INLINE void color_pass(const gtl_gte *gte, const block_triples *strengths,
                             const lanes *fog_weights, block b, const gtl_color *tints,
                             gtl_color *colors) {
    const int16_t *matrix = matrix_at(gte, GTL_LCM);
    const matrix_row rows[3] = {row_of(matrix), row_of(matrix + 3), row_of(matrix + 6)};
    const triple ambient = triple_at(gte, GTL_RBK), far_color = triple_at(gte, GTL_RFC);
    // Tints are read a group early, because groups overlap and colours may replace tints.
    lanes next_tint = lanes_load(&tints[b.first]); // NOLINT(*DeadStores): only with one lane
    FOR_EACH_GROUP(g, b) {
        size_t start = group_start(b, g);
        lanes tint = LANES > 1 ? next_tint : lanes_load(&tints[start]), light[3];
        if (LANES > 1) {
            next_tint = lanes_load(&tints[group_start(b, g + 1)]);
        }
        prefetch_ahead(&tints[start], sizeof *tints);
        prefetch_ahead(&colors[start], sizeof *colors);
        vectors ir =
            vectors_positive(strengths->at[0][g], strengths->at[1][g], strengths->at[2][g]);
        FOR_EACH_AXIS(i) {
            light[i] = add_offset(vectors_dot(ir, rows[i]), ambient.at[i]);
        }
        lanes_store(&colors[start], fog_weights ? fog_color(light, tint, far_color, fog_weights[g])
                                                : tint_color(light, tint));
    }
}

#endif
