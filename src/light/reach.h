// How far a light reaches.
#ifndef SRC_LIGHT_REACH_H
#define SRC_LIGHT_REACH_H

#include <gtelight/sources.h>

#include "math/fixed.h"

// Within this, no difference of two coordinates wraps.
enum { FARTHEST = (1 << 30) - 1 };

static inline int32_t within_world(int32_t coordinate) {
    return clamp_i32(coordinate, -FARTHEST, FARTHEST);
}

// Whether two points are less than `range` + `radius` apart. A range of 0 has no end.
bool gtl_within_range(const gtl_point *a, const gtl_point *b, uint32_t range, uint32_t radius);

#endif
