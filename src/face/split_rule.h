// Into how many parts an edge is divided.
//
// The GPU maps textures and colours evenly across the screen, so it draws an edge's middle halfway
// between its ends. Perspective puts it up to H * length * span / sum^2 pixels from there, where
// span and sum are the difference and the sum of the ends' depths. Each halving quarters that.
#ifndef SRC_FACE_SPLIT_RULE_H
#define SRC_FACE_SPLIT_RULE_H

#include <gtelight/view.h>

#include "math/fixed.h"

// 1 << the first three is the number of parts. The last is four parts that are tested in turn.
typedef enum division { WHOLE, HALVES, QUARTERS, QUARTERS_AND_MORE } division;

// Fog is not even across the depths where it starts and ends.
static inline bool crosses_fog_bend(const gtl_view_fog *fog, int32_t nearer, int32_t farther) {
    int32_t start = fog->start, end = start + fog->range;
    return fog->range && (farther - nearer) * 4 > fog->range &&
           ((nearer < start && start < farther) || (nearer < end && end < farther));
}

// sum^2 * tolerance / H, for a sum of depths below 2^18.
static inline uint32_t allowed_product(uint32_t sum, uint32_t split_scale) {
    uint32_t root = sum * split_scale >> 12;
    return root < UINT16_MAX ? root * root : UINT32_MAX;
}

// For depths as the cache holds them. The sum is that of the nearest part, which strays most.
// `product` is the span times the length.
static inline division division_of(const gtl_view *view, uint32_t nearer, uint32_t span,
                                   uint32_t product) {
    uint32_t allowed = allowed_product(2 * nearer + span / 4, view->split_scale);
    if (product <= allowed) {
        return WHOLE;
    }
    return product / 4 <= allowed ? HALVES : product / 16 <= allowed ? QUARTERS : QUARTERS_AND_MORE;
}

#endif
