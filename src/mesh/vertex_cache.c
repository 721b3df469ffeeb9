#include "mesh/vertex_cache.h"

#include "view/depth.h"
#include "view/frustum.h"

void gtl_cache_weigh_fog(vertex_cache *cache, const gtl_view *view, uint32_t count) {
    const gtl_view_fog fog = view->fog_ramp;
    for (cached_depth *depth = cache->depth, *end = depth + count; depth != end; depth++) {
        depth->fog = fog_weight(&fog, depth->z);
    }
}

// The GTE saturates X and Y at 16 bits before it divides, which only their projection betrays.
static void mark_saturated(vertex_cache *cache, const gtl_view *view, uint32_t count) {
    uint32_t limit = (uint32_t)INT16_MAX * view->focal_length;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t across = magnitude(cache->screen[i].x - view->centre.x);
        uint32_t down = magnitude(cache->screen[i].y - view->centre.y);
        if (((across > down ? across : down) + 2) * cache->depth[i].z >= limit) {
            cache->depth[i].outside |= OUTSIDE_UNSURE;
        }
    }
}

// Nearer than the divider reaches, a position is drawn too close to the centre, so one that seems
// outside the viewport is. Past the GTE's farthest depth, the opposite holds.
unsigned gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count,
                                bool wide) {
    const screen_limits limits = screen_limits_of(view);
    const int32_t nearest = view->nearest_depth, farthest = view->draw_distance;
    const uint32_t depth_range =
        (uint32_t)max_i32(min_i32(farthest, GTL_GTE_MAX_DEPTH) - nearest, 0);
    unsigned any = wide, all = OUTSIDE_VIEW;
    const gtl_xy *screen = cache->screen;
    for (cached_depth *depth = cache->depth, *end = depth + count; depth != end;
         depth++, screen++) {
        int32_t z = depth->z;
        unsigned marks = side_marks(&limits, screen->x, screen->y);
        if ((uint32_t)(z - nearest) >= depth_range) {
            marks = z == GTL_GTE_MAX_DEPTH ? OUTSIDE_UNSURE
                    : z < nearest          ? marks | OUTSIDE_UNSURE
                                           : marks;
            marks |= z == 0 ? OUTSIDE_BEHIND : z >= farthest ? OUTSIDE_FAR : 0;
        }
        depth->outside = (uint8_t)marks;
        any |= marks;
        all &= marks;
    }
    if (wide) {
        mark_saturated(cache, view, count);
    }
    return (any ? MARKED_SOME : 0) | (all ? MARKED_ALL_OUT : 0);
}
