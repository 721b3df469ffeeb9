// The stages of the GTE's commands in 32-bit lanes, each as one pass over a block of vertices.
#ifndef SRC_SIMD_PASSES_H
#define SRC_SIMD_PASSES_H

#include "gte/arithmetic.h"

enum { BLOCK_SIZE = 96, BLOCK_GROUPS = BLOCK_SIZE / LANES + 1, PREFETCH_DISTANCE = 192 };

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
    size_t start = group * LANES, last = b.count - LANES;
    return b.first + (LANES == 1 || start < last ? start : last);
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
LANES_INLINE void divide_pass(const gtl_gte *gte, const block_triples *view, block b,
                              uint16_t *depths, lanes *scales) {
    const int32_t h = gte->values[GTL_H];
    FOR_EACH_GROUP(g, b) {
        lanes depth = lanes_clamp(view->at[2][g], 0, UINT16_MAX);
        uint16_t *target = &depths[group_start(b, g)];
        prefetch_ahead(target, sizeof *target);
        lanes_store_halves(target, depth);
        scales[g] = lanes_divide(h, depth);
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
                    pack_screen((x >> 16) + (centre_x >> 16), (y >> 16) + (centre_y >> 16)));
    }
}

// Turns each light's strength into IR1 to IR3: the red, green and blue that reach the vertex.
LANES_INLINE void mix_lights_pass(const gtl_gte *gte, block b, block_triples *light) {
    const int16_t *matrix = matrix_at(gte, GTL_LCM);
    const matrix_row rows[3] = {row_of(matrix), row_of(matrix + 3), row_of(matrix + 6)};
    const triple ambient = triple_at(gte, GTL_RBK);
    FOR_EACH_GROUP(g, b) {
        vectors strengths = vectors_positive(light->at[0][g], light->at[1][g], light->at[2][g]);
        FOR_EACH_AXIS(i) {
            lanes sum = add_offset(vectors_dot(strengths, rows[i]), ambient.at[i]);
            light->at[i][g] = lanes_clamp(sum, 0, INT16_MAX);
        }
    }
}

// A pass of its own, because groups overlap and the colours may replace the tints.
LANES_INLINE void load_tints_pass(const gtl_color *source, block b, lanes *tints) {
    FOR_EACH_GROUP(g, b) {
        prefetch_ahead(&source[group_start(b, g)], sizeof *source);
        tints[g] = lanes_load(&source[group_start(b, g)]);
    }
}

// Stores NCCS's colour.
LANES_INLINE void tint_pass(const block_triples *light, const lanes *tints, block b,
                            gtl_color *colors) {
    FOR_EACH_GROUP(g, b) {
        lanes channels[3];
        FOR_EACH_AXIS(i) {
            channels[i] = multiply_halves(light->at[i][g], lanes_byte(tints[g], i)) >> 12;
        }
        gtl_color *target = &colors[group_start(b, g)];
        prefetch_ahead(target, sizeof *target);
        lanes_store(target, pack_color(channels, tints[g]));
    }
}

// Stores NCDS's colour, under the IR0 that RTPS makes of each scale.
LANES_INLINE void fog_pass(const gtl_gte *gte, const block_triples *light, const lanes *tints,
                           const lanes *scales, block b, gtl_color *colors) {
    const lanes slope = lanes_of(gte->values[GTL_DQA]);
    const int32_t offset = gte->values[GTL_DQB];
    const triple far_color = triple_at(gte, GTL_RFC);
    FOR_EACH_GROUP(g, b) {
        // The whole product has 33 bits, so the 12 that are shifted out go first.
        lanes carry = (multiply_halves(slope, scales[g] & 0xFFF) + (offset & 0xFFF)) >> 12;
        lanes weight = multiply_halves(slope, scales[g] >> 12) + (offset >> 12) + carry;
        weight = lanes_clamp(weight, 0, GTL_ONE);
        lanes channels[3];
        FOR_EACH_AXIS(i) {
            lanes lit = multiply_halves(light->at[i][g], lanes_byte(tints[g], i)) << 4;
            lanes gap = lanes_clamp(add_offset(-lit, far_color.at[i]), INT16_MIN, INT16_MAX);
            channels[i] = (lit + multiply_halves(gap, weight)) >> 16;
        }
        gtl_color *target = &colors[group_start(b, g)];
        prefetch_ahead(target, sizeof *target);
        lanes_store(target, pack_color(channels, tints[g]));
    }
}

#endif
