// A cluster's projected positions and lit shades.
#ifndef SRC_VERTEX_CACHE_H
#define SRC_VERTEX_CACHE_H

#include <gtelight/mesh.h>

#include "cop2/layout.h"
#include "math/fixed.h"

// No polygon within this of the centre is too large for the GPU.
enum { SAFE_HALF_WIDTH = GTL_GPU_MAX_WIDTH / 2, SAFE_HALF_HEIGHT = GTL_GPU_MAX_HEIGHT / 2 };

typedef struct cached_depth {
    GTL_WORD_ALIGNED uint16_t z;
    uint8_t fog;     // 0 to FULL_FOG_WEIGHT
    uint8_t outside; // OUTSIDE_ bits
} cached_depth;

// One index times 4 reaches a position's two words, and the whole fills the scratchpad.
typedef struct vertex_cache {
    gtl_xy screen[GTL_CLUSTER_MAX_POSITIONS];
    cached_depth depth[GTL_CLUSTER_MAX_POSITIONS];
    gtl_color colors[GTL_CLUSTER_MAX_SHADES + 1];
} vertex_cache;

GTL_STATIC_ASSERT(sizeof(vertex_cache) == 1024 && offsetof(vertex_cache, depth) == CACHE_DEPTH &&
                      offsetof(vertex_cache, colors) == CACHE_COLOR,
                  "cop2/layout.h");

// The GPU multiplies a 5-bit texel by the colour over 16, so a white texel is as bright as no
// texture at about 33/64 of the tint.
static inline uint32_t tint_for_texture(uint32_t tint) {
    return tint - (tint >> 1 & 0x7F7F7Fu) + (tint >> 6 & 0x030303u);
}

static inline bool any_color_has(const gtl_color *colors, uint32_t count, uint32_t bits) {
    for (const gtl_color *end = colors + count; colors != end; colors++) {
        if (gtl_color_word(*colors) & bits) {
            return true;
        }
    }
    return false;
}

// The OUTSIDE_ bits that follow from a screen position of 11 bits each way. With
// its sign bit flipped, each half keeps that bit wherever it is at or past the limit.
static inline uint32_t side_marks(const gtl_view_screen *limits, uint32_t position) {
    const uint32_t signs = 0x80008000, biased = position ^ signs;
    const uint32_t before = ~(biased - limits->first) & signs,
                   past = (biased - limits->past) & signs;
    if (!(before | past)) {
        return 0;
    }
    uint32_t sides = before >> 15 | past >> 14;
    bool unsafe = (~(biased - limits->first_safe) | (biased - limits->past_safe)) & signs;
    return (sides & 3) | sides >> 14 | (uint32_t)unsafe * OUTSIDE_UNSURE;
}

// Sets `outside` and `fog`. Returns the marks that any position has, and from bit 8 those that any
// lacks.
uint32_t gtl_mark_positions(vertex_cache *cache, const gtl_view *view, uint32_t count);

enum { MARKED_SOME = 1, MARKED_ALL_OUT = 2 }; // the second: all lie past one side of the view

// Returns those bits, and weighs the fog too. `wide` is as SPHERE_WIDE.
unsigned gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count,
                                bool wide);

#endif
