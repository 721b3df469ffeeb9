// Whether an edge is halved.
//
// The GPU spreads textures and colours evenly across the screen, so it draws an edge's middle
// halfway between its ends. Perspective puts it length * span / (2 * sum) pixels from there, where
// the length is on the screen, and span and sum are the difference and the sum of the ends' depths.
#ifndef SRC_FACE_EDGE_RULE_H
#define SRC_FACE_EDGE_RULE_H

#include <gtelight/view.h>

#include "math/fixed.h"

enum {
    TOLERANCE_STEPS = 8,        // to a pixel
    LARGEST_TOLERANCE = 1 << 12 // in those steps; times GTL_MAX_DEPTH it fits 32 bits
};

// At most an eighth more than the true length.
static inline int32_t screen_length(gtl_xy from, gtl_xy to) {
    int32_t across = (int32_t)magnitude(from.x - to.x), down = (int32_t)magnitude(from.y - to.y);
    return across > down ? across + (down >> 1) : down + (across >> 1);
}

// An edge is halved if its length times its span exceeds the sum of this for its two ends.
static inline int32_t allowance_at(int32_t depth, uint32_t tolerance) {
    return (int32_t)(tolerance * (uint32_t)depth / (TOLERANCE_STEPS / 2));
}

// Across no more depth than this, fog is even enough, or else too thin and distant to pay for.
static inline int32_t even_fog_span(const gtl_view_fog *fog) {
    return fog->range ? max_i32(fog->range / 4, (fog->start + fog->range) / 5) : INT32_MAX;
}

// For an edge that spans more: whether the fog along it is wrong by enough, over enough pixels.
bool gtl_fog_bends(const gtl_view_fog *fog, int32_t from, int32_t to, int32_t length,
                   uint32_t tolerance);

#endif
