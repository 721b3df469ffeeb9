#include "mesh/vertex_cache.h"

#include "view/depth.h"
#include "view/frustum.h"

void gtl_cache_weigh_fog(vertex_cache *cache, const gtl_view *view, uint32_t count) {
    uint32_t near_depth = view->fog.near_depth, scale = view->fog_scale;
    for (cached_depth *depth = cache->depth, *end = depth + count; depth != end; depth++) {
        depth->fog = fog_weight(depth->z, near_depth, scale);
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

bool gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count, bool wide) {
    const int32_t left = view->viewport.x, top = view->viewport.y;
    const uint32_t width = view->viewport.width, height = view->viewport.height;
    const int32_t centre_x = view->centre.x, centre_y = view->centre.y;
    const int32_t nearest = view->nearest_depth, farthest = view->draw_distance;
    const uint32_t depth_range =
        (uint32_t)max_i32(min_i32(farthest, GTL_GTE_MAX_DEPTH) - nearest, 0);
    bool marked = wide;
    for (uint32_t i = 0; i < count; i++) {
        int32_t x = cache->screen[i].x, y = cache->screen[i].y, z = cache->depth[i].z;
        bool across = (uint32_t)(x - left) < width, down = (uint32_t)(y - top) < height;
        if (across & down & ((uint32_t)(z - nearest) < depth_range)) {
            continue;
        }
        unsigned outside;
        if (z < nearest) {
            outside = z == 0 ? OUTSIDE_UNSURE | OUTSIDE_BEHIND : OUTSIDE_UNSURE;
        } else {
            outside =
                (z < farthest ? 0 : OUTSIDE_FAR) | (z == GTL_GTE_MAX_DEPTH ? OUTSIDE_UNSURE : 0);
            across |= z == GTL_GTE_MAX_DEPTH; // where it seems to lie means nothing
            down |= z == GTL_GTE_MAX_DEPTH;
            if (!across) {
                outside |= side_bits(x - centre_x, SAFE_HALF_WIDTH, OUTSIDE_LEFT);
            }
            if (!down) {
                outside |= side_bits(y - centre_y, SAFE_HALF_HEIGHT, OUTSIDE_TOP);
            }
        }
        cache->depth[i].outside = (uint8_t)outside;
        marked = true;
    }
    if (wide) {
        mark_saturated(cache, view, count);
    }
    return marked;
}
