// Where a sphere lies in a view.
#ifndef SRC_DRAW_FRUSTUM_H
#define SRC_DRAW_FRUSTUM_H

#include "math/transform_words.h"
#include "vertex/cache.h"

// Where a sphere lies, as bits. With none, all of it projects truly and within the GPU's limits.
enum {
    SPHERE_OUT_OF_VIEW = 1 << 0, // then the rest mean nothing
    SPHERE_UNSAFE = 1 << 1,
    SPHERE_WIDE = 1 << 2,       // it reaches where the GTE saturates X or Y before dividing
    SPHERE_OFF_CENTRE = 1 << 3, // its centre is outside the viewport
    SPHERE_IN_FOG = 1 << 4,
    SPHERE_AT_EYE = 1 << 5, // it reaches back to the nearest depth, so the eye may be within it
    SPHERE_AT_FOG_START = 1 << 6, // part of it is clear of the fog

    // With any of these, what lies within the sphere is worth locating for itself.
    SPHERE_MIXED = SPHERE_UNSAFE | SPHERE_OFF_CENTRE | SPHERE_AT_FOG_START,
};

// Times 4096, and positive outside.
ALWAYS_INLINE int32_t past_side(const gtl_view_side *side, int32_t offset, int32_t depth) {
    return side->outward * offset - side->back * depth;
}

// The centre is in view space, and the radius below 2^30.
ALWAYS_INLINE unsigned locate(const gtl_view *view, column centre, int32_t radius) {
    enum { LARGEST_TESTED = 1 << 17 }; // within this, a distance from a side fits 32 bits
    radius += 4;                       // for the rounding down of the centre and of each position
    const int32_t draw_distance = view->draw_distance;
    uint32_t across = magnitude((int32_t)centre.x), down = magnitude((int32_t)centre.y);
    int32_t depth = (int32_t)centre.z;
    if (depth < -radius || depth > draw_distance + radius) {
        return SPHERE_OUT_OF_VIEW;
    }
    const int32_t nearest = depth - radius, farthest = add_i32(depth, radius);
    unsigned place = 0;
    if (__builtin_expect((across | down | (uint32_t)max_i32(depth, 0) >> 1) + (uint32_t)radius >
                             INT16_MAX,
                         false)) {
        uint32_t farther = across > down ? across : down;
        place = farther + (uint32_t)radius > INT16_MAX ? SPHERE_WIDE | SPHERE_UNSAFE : 0;
        while ((across | down | magnitude(depth) | (uint32_t)radius) >= LARGEST_TESTED) {
            across /= 2, down /= 2, depth /= 2, radius = radius / 2 + 2;
        }
    }
    const int32_t reach = radius << 12;
    const int32_t past_across = past_side(&view->visible[0], (int32_t)across, depth);
    if (past_across > reach) {
        return SPHERE_OUT_OF_VIEW;
    }
    const int32_t past = max_i32(past_across, past_side(&view->visible[1], (int32_t)down, depth));
    if (past > reach) {
        return SPHERE_OUT_OF_VIEW;
    }
    if (nearest < view->nearest_depth) {
        place |= SPHERE_AT_EYE | SPHERE_UNSAFE;
    } else if ((uint32_t)farthest >= (uint32_t)min_i32(draw_distance, GTL_GTE_MAX_DEPTH)) {
        place |= SPHERE_UNSAFE;
    }
    if (view->fog_ramp.range && (uint32_t)farthest > (uint32_t)view->fog_ramp.start) {
        place |=
            nearest > view->fog_ramp.start ? SPHERE_IN_FOG : SPHERE_IN_FOG | SPHERE_AT_FOG_START;
    }
    if (past > -reach) {
        place |= past >= 0 ? SPHERE_OFF_CENTRE : 0;
        if (!(place & SPHERE_UNSAFE) &&
            (past_side(&view->safe[1], (int32_t)down, depth) > -reach ||
             past_side(&view->safe[0], (int32_t)across, depth) > -reach)) {
            place |= SPHERE_UNSAFE;
        }
    }
    return place;
}

// Under the RT and TR that are loaded. `radius` is in view space.
unsigned gtl_locate_sphere(gtl_gte *gte, const gtl_view *view, const gtl_point *centre,
                           uint32_t radius);

// Sets `places` for these clusters, without SPHERE_OFF_CENTRE and SPHERE_AT_FOG_START.
void gtl_locate_clusters(gtl_gte *gte, const gtl_view *view, const gtl_cluster *clusters,
                         uint32_t count, uint32_t stretch, uint8_t *places);

#endif
