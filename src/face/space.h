// A face's corners in view space, where they exist even without a place on the screen.
#ifndef SRC_FACE_SPACE_H
#define SRC_FACE_SPACE_H

#include <gtelight/gte_state.h>

#include "cop2/bisect_layout.h"
#include "math/fixed.h"

// The product of the MVMVA that was started.
static inline gtl_point read_position(gtl_gte *gte) {
    gtl_point at;
    at.x = clamp_i32((int32_t)gtl_gte_result(gte, GTL_MAC1), -FARTHEST_COORDINATE,
                     FARTHEST_COORDINATE);
    at.y = clamp_i32((int32_t)gtl_gte_result(gte, GTL_MAC2), -FARTHEST_COORDINATE,
                     FARTHEST_COORDINATE);
    at.z = clamp_i32((int32_t)gtl_gte_result(gte, GTL_MAC3), -FARTHEST_COORDINATE,
                     FARTHEST_COORDINATE);
    return at;
}

// Under the RT and TR that are loaded.
static inline gtl_point view_position(gtl_gte *gte, const gtl_vec3 *position) {
    gtl_gte_load_vector(gte, GTL_VXY0, position);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, TR) | GTL_SF);
    return read_position(gte);
}

// Scaled to 14 bits or fewer, so that two such can be multiplied and summed.
static inline gtl_point shrunk(int32_t x, int32_t y, int32_t z) {
    for (uint32_t size = magnitude(x) | magnitude(y) | magnitude(z); size >= 1u << 14; size >>= 2) {
        x >>= 2, y >>= 2, z >>= 2;
    }
    return (gtl_point){x, y, z};
}

// Of no particular length.
static inline gtl_point triangle_normal(const gtl_point *a, const gtl_point *b,
                                        const gtl_point *c) {
    const gtl_point u = shrunk(b->x - a->x, b->y - a->y, b->z - a->z);
    const gtl_point v = shrunk(c->x - a->x, c->y - a->y, c->z - a->z);
    return (gtl_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline int64_t along_normal(const gtl_point *point, gtl_point normal) {
    return (int64_t)point->x * normal.x + (int64_t)point->y * normal.y +
           (int64_t)point->z * normal.z;
}

#endif
