// What a view makes of a depth: a slot and a fog weight.
#ifndef SRC_VIEW_DEPTH_H
#define SRC_VIEW_DEPTH_H

#include "math/fixed.h"

enum { FULL_FOG_WEIGHT = 128 };

// From the eye, for the summed depths of a triangle's 3 corners or a quad's 2 on its diagonal,
// and the view's scale for that many.
static inline int32_t slots_to_depth(int32_t depth_sum, int32_t scale) {
    return (int32_t)((int64_t)depth_sum * scale >> 32);
}

static inline uint8_t fog_weight(uint32_t depth, uint32_t near_depth, uint32_t scale) {
    if (depth <= near_depth) {
        return 0;
    }
    uint32_t weight = multiply_high((depth - near_depth) << 8, scale);
    return (uint8_t)(weight < FULL_FOG_WEIGHT ? weight : FULL_FOG_WEIGHT);
}

#endif
