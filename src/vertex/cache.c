#include "vertex/cache.h"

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

unsigned gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count,
                                bool wide) {
    const uint32_t seen = gtl_mark_positions(cache, view, count);
    if (wide) {
        mark_saturated(cache, view, count);
    }
    return (wide || seen & 0xFF ? MARKED_SOME : 0) |
           (~seen >> 8 & OUTSIDE_VIEW ? MARKED_ALL_OUT : 0);
}
