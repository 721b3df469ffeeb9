#include "draw/frustum.h"

#include "math/fixed.h"
#include "math/matrix_words.h"

// Within this, a distance from a side fits 32 bits.
enum { LARGEST_TESTED = 1 << 17 };

// Times 4096, and positive outside.
ALWAYS_INLINE int32_t past_side(const gtl_view_side *side, int32_t offset, int32_t depth) {
    return side->outward * offset - side->back * depth;
}

unsigned gtl_locate_sphere(gtl_gte *gte, const gtl_view *view, const gtl_sphere *bounds,
                           uint32_t stretch) {
    const aliased_word *words = (const aliased_word *)bounds;
    uint32_t x_and_y = words[0], z_and_radius = words[1];
    gtl_gte_write(gte, GTL_VXY0, x_and_y);
    gtl_gte_write(gte, GTL_VZ0, z_and_radius);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, TR) | GTL_SF);
    // The 4 covers the rounding down of the centre and of each position.
    int32_t radius = (int32_t)multiply_high(stretch << 4, z_and_radius & 0xFFFF0000u) + 4;
    int32_t draw_distance = view->draw_distance, nearest_depth = view->nearest_depth;
    uint32_t across = magnitude((int32_t)gtl_gte_result(gte, GTL_MAC1));
    uint32_t down = magnitude((int32_t)gtl_gte_result(gte, GTL_MAC2));
    int32_t depth = (int32_t)gtl_gte_result(gte, GTL_MAC3);
    if (depth < -radius || depth > draw_distance + radius) {
        return SPHERE_OUT_OF_VIEW;
    }

    unsigned place = 0;
    if (depth - radius < nearest_depth) {
        place = SPHERE_AT_EYE | SPHERE_UNSAFE;
    } else if (depth + radius >= min_i32(draw_distance, GTL_GTE_MAX_DEPTH)) {
        place = SPHERE_UNSAFE;
    }
    if (view->fog_ramp.range && (uint32_t)(depth + radius) > view->fog.near_depth) {
        place |= SPHERE_IN_FOG;
    }
    if ((across | down | (uint32_t)max_i32(depth, 0) >> 1) + (uint32_t)radius > INT16_MAX) {
        uint32_t farther = across > down ? across : down;
        place |= farther + (uint32_t)radius > INT16_MAX ? SPHERE_WIDE | SPHERE_UNSAFE : 0;
        while ((across | down | magnitude(depth) | (uint32_t)radius) >= LARGEST_TESTED) {
            across /= 2, down /= 2, depth /= 2, radius = radius / 2 + 2;
        }
    }

    int32_t reach = radius << 12;
    int32_t past = max_i32(past_side(&view->visible[0], (int32_t)across, depth),
                           past_side(&view->visible[1], (int32_t)down, depth));
    if (past > reach) {
        return SPHERE_OUT_OF_VIEW;
    }
    if (past >= 0) {
        place |= SPHERE_OFF_CENTRE;
    }
    if (past > -reach && !(place & SPHERE_UNSAFE) &&
        (past_side(&view->safe[0], (int32_t)across, depth) > -reach ||
         past_side(&view->safe[1], (int32_t)down, depth) > -reach)) {
        place |= SPHERE_UNSAFE;
    }
    return place;
}
