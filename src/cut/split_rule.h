// When an edge is halved.
//
// The GPU maps textures and colours evenly across the screen, so it draws an edge's middle halfway
// between its ends. Perspective puts it length * r / 2 pixels from there, where r is the
// difference of the ends' depths over their sum.
#ifndef SRC_CUT_SPLIT_RULE_H
#define SRC_CUT_SPLIT_RULE_H

#include <gtelight/view.h>

#include "math/fixed.h"

// The length of an edge that leaves the GPU's range.
enum { UNKNOWN_LENGTH = 1023 };

static inline uint32_t screen_length(gtl_xy from, gtl_xy to) {
    uint32_t across = magnitude(from.x - to.x), down = magnitude(from.y - to.y);
    return across > down ? across : down;
}

// Fog is not even across the depths where it starts and ends.
static inline bool crosses_fog_bend(const gtl_view *view, uint32_t nearer, uint32_t farther) {
    uint32_t start = view->fog.near_depth, end = view->fog.far_depth;
    return (farther - nearer) * 8 > end - start &&
           ((nearer < start && start < farther) || (nearer < end && end < farther));
}

// For depths from 1 to twice GTL_MAX_DEPTH, and a length in pixels. It never turns false as the
// length or the span of depths grows, so a face's bounds can stand for all its edges.
//
// `steepness` is sqrt(H / tolerance). It splits an edge that is seen end on before its own error
// asks for that, in place of the diagonals beside it, so that quads stay quads.
static inline bool must_split(const gtl_view *view, uint32_t nearer, uint32_t farther,
                              uint32_t length) {
    uint32_t span = farther - nearer, sum = farther + nearer;
    return length * span > 2u * view->limits.tolerance * sum ||
           (uint32_t)view->steepness * span > sum ||
           (view->fog_ramp.range && crosses_fog_bend(view, nearer, farther));
}

// Beyond this depth, no edge up to this long splits. `split_depth` bounds both tests above, for
// an edge within the GPU's range.
static inline uint32_t farthest_split(const gtl_view *view, uint32_t edge) {
    if (edge >= 1u << 20 ||
        (view->fog_ramp.range && edge * 8 > view->fog.far_depth - view->fog.near_depth)) {
        return UINT32_MAX;
    }
    return edge * (uint32_t)view->split_depth;
}

#endif
