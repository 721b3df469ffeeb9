// What a view makes of a depth: a slot and a fog weight.
#ifndef SRC_VERTEX_DEPTH_H
#define SRC_VERTEX_DEPTH_H

#include <gtelight/view.h>

#include "cop2/layout.h"
#include "math/fixed.h"

// From the eye, for the summed depths of a triangle's 3 corners or a quad's 2 on its diagonal,
// and the view's scale for that many.
static inline int32_t slots_to_depth(int32_t depth_sum, int32_t scale) {
    return (int32_t)((int64_t)depth_sum * scale >> 32);
}

static inline uint8_t fog_weight(const gtl_view_fog *fog, int32_t depth) {
    int32_t within = depth - fog->start;
    if ((uint32_t)within < (uint32_t)fog->range) {
        return (uint8_t)(fog->scale * (uint32_t)within >> fog->shift);
    }
    return (uint8_t)(within < 0 ? 0 : FULL_FOG_WEIGHT);
}

#endif
