#include "vertex/cache.h"

#include "cop2/offsets.h"
#include "draw/frustum.h"
#include "vertex/depth.h"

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

#if GTL_CONSOLE
uint32_t gtl_cop2_mark(vertex_cache *cache, const gtl_view *view, uint32_t count);
#define mark_positions gtl_cop2_mark

ASSERT_OFFSET(gtl_view, screen, VIEW_SCREEN);
ASSERT_OFFSET(gtl_view, nearest_depth, VIEW_DEPTHS);
ASSERT_OFFSET(gtl_view, fog_ramp, VIEW_FOG);
#else
// Returns the marks that any position has, and from bit 8 those that any lacks.
//
// Nearer than the divider reaches, a position is drawn too close to the centre, so one that seems
// outside the viewport is. Past the GTE's farthest depth, the opposite holds.
static uint32_t mark_positions(vertex_cache *cache, const gtl_view *view, uint32_t count) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t z = cache->depth[i].z;
        uint32_t marks = z == GTL_GTE_MAX_DEPTH
                             ? OUTSIDE_UNSURE
                             : side_marks(&view->screen, gtl_xy_word(cache->screen[i]));
        marks |= (z < view->nearest_depth ? OUTSIDE_UNSURE : 0) | (z ? 0 : OUTSIDE_BEHIND) |
                 (z >= view->draw_distance ? OUTSIDE_FAR : 0);
        cache->depth[i].fog = fog_weight(&view->fog_ramp, z);
        cache->depth[i].outside = (uint8_t)marks;
        seen |= marks | (marks ^ 0xFF) << 8;
    }
    return seen;
}
#endif

unsigned gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count,
                                bool wide) {
    const uint32_t seen = mark_positions(cache, view, count);
    if (wide) {
        mark_saturated(cache, view, count);
    }
    return (wide || seen & 0xFF ? MARKED_SOME : 0) |
           (~seen >> 8 & OUTSIDE_VIEW ? MARKED_ALL_OUT : 0);
}
