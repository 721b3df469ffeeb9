// What a view makes of a depth: a slot and a fog weight.
#ifndef SRC_VIEW_DEPTH_H
#define SRC_VIEW_DEPTH_H

#include <gtelight/view.h>

#include "math/fixed.h"

enum { FULL_FOG_WEIGHT = 128 };

// For the summed depths of 3 or 4 corners; it may lie outside the view's range.
static inline int32_t unclamped_slot(const gtl_view *view, uint32_t depth_sum, int corner_count) {
    return view->slot_at_eye +
           (int32_t)multiply_high(depth_sum, view->slot_scale[corner_count - 3]);
}

static inline uint8_t fog_weight(const gtl_view *view, uint32_t depth) {
    if (depth <= view->fog.near_depth) {
        return 0;
    }
    uint32_t weight = multiply_high((depth - view->fog.near_depth) << 8, view->fog_scale);
    return (uint8_t)(weight < FULL_FOG_WEIGHT ? weight : FULL_FOG_WEIGHT);
}

#endif
