#include "face/grid.h"

#include "math/matrix_words.h"

ALWAYS_INLINE uint32_t mean_of_fields(uint32_t a, uint32_t b, uint32_t low_bits) {
    return (a & b) + (((a ^ b) & ~low_bits) >> 1);
}

ALWAYS_INLINE uint32_t mean_of_signed_halves(uint32_t a, uint32_t b) {
    const uint32_t signs = 0x80008000;
    return mean_of_fields(a ^ signs, b ^ signs, 0x00010001) ^ signs;
}

// The grid's vertices. Until they are projected, their UVs wait in place of screen positions.
typedef struct grid_points {
    gtl_vec3_words *positions;
    aliased_word *colors, *uvs;
} grid_points;

// Halving is symmetric, so the faces on both sides of an edge make the same points on it.
ALWAYS_INLINE void fill_line(grid_points grid, uint32_t first, uint32_t stride, uint32_t order) {
    // The middle, then for four parts the two quarters: as steps from the start, and to each end.
    for (uint32_t todo = order == 0 ? 0 : order == 1 ? 0x11 : 0x131122; todo; todo >>= 8) {
        uint32_t middle = first + (todo & 0xF) * stride, reach = (todo >> 4 & 0xF) * stride;
        uint32_t a = middle - reach, b = middle + reach;
        gtl_vec3_words p = grid.positions[a], q = grid.positions[b];
        grid.positions[middle] =
            (gtl_vec3_words){mean_of_signed_halves(p.xy, q.xy), mean_of_signed_halves(p.z, q.z)};
        grid.colors[middle] = mean_of_fields(grid.colors[a], grid.colors[b], 0x01010101);
        grid.uvs[middle] = mean_of_fields(grid.uvs[a], grid.uvs[b], 0x00010001);
    }
}

// Along an edge with fewer parts than the grid, the points between its own fall together: toward
// corner 0 on the top and left, and toward corner 3 on the others, so that no piece folds over.
ALWAYS_INLINE uint32_t between_bits(uint32_t plan, int edge, uint32_t order) {
    division parts = planned(plan, edge);
    return (1u << (order - (parts < QUARTERS ? parts : QUARTERS))) - 1;
}

ALWAYS_INLINE uint32_t split_bit(uint32_t plan, int edge) {
    return planned(plan, edge) == QUARTERS_AND_MORE ? 1u << edge / 2 : 0;
}

static void allow_splits(grid_batch *batch, uint32_t plan, uint32_t columns, uint32_t rows) {
    unsigned outer = split_bit(plan, TOP) | split_bit(plan, RIGHT) | split_bit(plan, BOTTOM) |
                     split_bit(plan, LEFT);
    bool any = outer | split_bit(plan, ACROSS);
    batch->splits |= any;
    uint32_t face = batch->face_count;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t place = 0; place < columns; place++, face++) {
            unsigned inner = (row ? GTL_SPLIT_0_1 : 0) | (place + 1 < columns ? GTL_SPLIT_1_3 : 0) |
                             (row + 1 < rows ? GTL_SPLIT_3_2 : 0) | (place ? GTL_SPLIT_2_0 : 0);
            unsigned allowed = any ? inner | outer : 0;
            // Where corners 2 and 3 fell together, the right edge is a lone triangle's third.
            const uint8_t *at = batch->faces[face].positions;
            batch->allowed[face] =
                (uint8_t)(allowed |
                          (any && (at[2] != at[3] || allowed & GTL_SPLIT_1_3) ? GTL_SPLIT_1_2 : 0));
        }
    }
}

void gtl_grid_add(grid_batch *batch, vertex_cache *cache, const grid_source *source) {
    const uint32_t plan = source->plan, first = batch->position_count;
    const uint32_t across = grid_order(plan, TOP, BOTTOM), down = grid_order(plan, LEFT, RIGHT);
    const uint32_t columns = 1u << across, rows = 1u << down, stride = columns + 1;
    const uint32_t last_row = first + (stride << down);
    const grid_points grid = {batch->positions, (aliased_word *)cache->colors,
                              (aliased_word *)cache->screen};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t corner = (i & 2 ? last_row : first) + (i & 1 ? columns : 0);
        grid.positions[corner] = gtl_vec3_to_words(source->positions[i]);
        grid.colors[corner] = source->colors[i];
        grid.uvs[corner] = source->uvs[i];
    }
    for (uint32_t line = 0; line < rows + 3; line++) { // the two sides, then each row
        bool side = line < 2;
        fill_line(grid, first + (side ? line << across : (line - 2) * stride), side ? stride : 1,
                  side ? down : across);
    }

    // Each point's UV is rounded, and joined by the index of the point that stands for it.
    const uint32_t end = last_row + stride;
    for (uint32_t i = first; i < end; i++) {
        grid.uvs[i] = rounded_uv(grid.uvs[i]) | i << 24;
    }
    const uint32_t top = between_bits(plan, TOP, across),
                   bottom = between_bits(plan, BOTTOM, across);
    for (uint32_t i = 1; top | bottom && i < columns; i++) {
        grid.uvs[first + i] = grid.uvs[first + (i & ~top)];
        grid.uvs[last_row + i] = grid.uvs[last_row + ((i + bottom) & ~bottom)];
    }
    const uint32_t left = between_bits(plan, LEFT, down), right = between_bits(plan, RIGHT, down);
    for (uint32_t i = 1; left | right && i < rows; i++) {
        grid.uvs[first + i * stride] = grid.uvs[first + (i & ~left) * stride];
        grid.uvs[first + columns + i * stride] =
            grid.uvs[first + columns + ((i + right) & ~right) * stride];
    }

    uint32_t face = batch->face_count;
    const int16_t nudge = source->nudge;
    for (const aliased_word *row = &grid.uvs[first]; row != &grid.uvs[last_row]; row += stride) {
        for (const aliased_word *point = row; point != row + columns; point++, face++) {
            uint32_t a = point[0], b = point[1], c = point[stride], d = point[stride + 1];
            uint32_t corners = a >> 24 | b >> 24 << 8 | c >> 24 << 16 | d >> 24 << 24;
            aliased_word *words = (aliased_word *)&batch->faces[face],
                         *uvs = (aliased_word *)&batch->uvs[face];
            words[0] = corners;
            words[1] = source->smooth ? corners : first * 0x01010101;
            uvs[0] = paired(a, b);
            uvs[1] = paired(c, d);
            batch->nudges[face] = nudge;
            batch->allowed[face] = 0;
        }
    }
    if (plan & plan >> 1 & 0x155) {
        allow_splits(batch, plan, columns, rows);
    }
    batch->face_count = face;
    batch->position_count = end;
}
