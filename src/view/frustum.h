// Where a sphere lies in a view.
#ifndef SRC_VIEW_FRUSTUM_H
#define SRC_VIEW_FRUSTUM_H

#include <gtelight/gte.h>
#include <gtelight/view.h>

#include "math/fixed.h"

// No polygon within this many pixels of the view's centre breaks a limit of the GPU.
enum { SAFE_HALF_WIDTH = GTL_GPU_MAX_WIDTH / 2, SAFE_HALF_HEIGHT = GTL_GPU_MAX_HEIGHT / 2 };

typedef struct view_sphere {
    uint32_t across, down; // distances from the view's axis
    int32_t depth;
    int32_t radius;
} view_sphere;

// The distance, positive outside.
static inline int32_t past_side(const gtl_view_side *side, uint32_t offset, int32_t depth) {
    return (int32_t)(((int64_t)side->outward * (int32_t)offset - (int64_t)side->back * depth) >>
                     12);
}

static inline bool sphere_is_out_of_view(const gtl_view *view, const view_sphere *sphere) {
    return sphere->depth < -sphere->radius || sphere->depth > view->far_depth + sphere->radius ||
           (sphere->across | sphere->down) >= 1u << 30 ||
           past_side(&view->visible[0], sphere->across, sphere->depth) > sphere->radius ||
           past_side(&view->visible[1], sphere->down, sphere->depth) > sphere->radius;
}

// For a sphere that is not out of view: whether its centre is within the viewport.
static inline bool sphere_is_centred(const gtl_view *view, const view_sphere *sphere) {
    return past_side(&view->visible[0], sphere->across, sphere->depth) < 0 &&
           past_side(&view->visible[1], sphere->down, sphere->depth) < 0;
}

static inline bool sphere_is_in_fog(const gtl_view *view, const view_sphere *sphere) {
    return view->fog_scale && (uint32_t)(sphere->depth + sphere->radius) > view->fog.near_depth;
}

// Whether it reaches where the GTE saturates X or Y before dividing.
static inline bool sphere_is_wide(const view_sphere *sphere) {
    return max_i32((int32_t)sphere->across, (int32_t)sphere->down) + sphere->radius > INT16_MAX;
}

// For a sphere that is not out of view: whether all of it projects truly, within the GPU's limits.
static inline bool sphere_is_safe(const gtl_view *view, const view_sphere *sphere) {
    return sphere->depth - sphere->radius >= view->nearest_depth &&
           sphere->depth + sphere->radius < view->far_depth && !sphere_is_wide(sphere) &&
           past_side(&view->safe[0], sphere->across, sphere->depth) < -sphere->radius &&
           past_side(&view->safe[1], sphere->down, sphere->depth) < -sphere->radius;
}

#endif
