// A face's corners in view space, where they exist even without a place on the screen.
#ifndef SRC_FACE_SPACE_H
#define SRC_FACE_SPACE_H

#include <gtelight/gte_state.h>

#include "math/fixed.h"

// What keeps every sum and difference of coordinates within 32 bits, with 4 more of fraction.
enum { FARTHEST_COORDINATE = 1 << 24 };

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

#endif
