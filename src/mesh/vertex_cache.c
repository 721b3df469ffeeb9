#include "mesh/vertex_cache.h"

#include <gtelight/batch.h>

#include "view/depth.h"

void gtl_cache_project(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *positions,
                       uint32_t count) {
    uint16_t depths[GTL_CLUSTER_MAX_POSITIONS];
    gtl_vertex_batch batch = {count, positions, NULL, NULL, cache->screen, depths, NULL};
    gtl_project_batch(gte, &batch);
    for (uint32_t i = 0; i < count; i++) {
        cache->depth[i] = (cached_depth){depths[i], 0, 0};
    }
}

void gtl_cache_copy_tints(vertex_cache *cache, const shade_stream *shades) {
    for (uint32_t i = 0; i < shades->count; i++) {
        uint32_t tint = gtl_color_word(shades->tints ? shades->tints[i] : shades->tint);
        cache->colors[i] = gtl_color_from_word(shades->textured ? tint_for_texture(tint) : tint);
    }
}

void gtl_cache_light(gtl_gte *gte, vertex_cache *cache, const shade_stream *shades) {
    gtl_cache_copy_tints(cache, shades);
    gtl_vertex_batch batch = {shades->count, NULL, shades->normals, cache->colors,
                              NULL,          NULL, cache->colors};
    gtl_light_batch(gte, &batch);
}

void gtl_cache_weigh_fog(vertex_cache *cache, const gtl_view *view, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cache->depth[i].fog = fog_weight(view, cache->depth[i].z);
    }
}

static inline bool screen_saturated(int32_t coordinate) {
    return coordinate <= -1024 || coordinate >= 1023;
}

// The GTE saturates X and Y at 16 bits before it divides, which only their projection betrays.
static bool view_saturated(const gtl_view *view, gtl_xy screen, uint32_t depth) {
    uint32_t across = magnitude(screen.x - view->centre.x);
    uint32_t down = magnitude(screen.y - view->centre.y);
    return ((across > down ? across : down) + 2) * depth >=
           (uint32_t)INT16_MAX * view->camera.focal_length;
}

void gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count, bool wide) {
    int32_t left = view->viewport.x, right = left + view->viewport.width;
    int32_t top = view->viewport.y, bottom = top + view->viewport.height;
    for (uint32_t i = 0; i < count; i++) {
        gtl_xy screen = cache->screen[i];
        int32_t z = cache->depth[i].z;
        unsigned outside = 0;
        if (z < view->nearest_depth) {
            outside = z == 0 ? OUTSIDE_NEAR | OUTSIDE_BEHIND : OUTSIDE_NEAR;
        } else {
            outside |= screen.x < left ? OUTSIDE_LEFT : screen.x >= right ? OUTSIDE_RIGHT : 0;
            outside |= screen.y < top ? OUTSIDE_TOP : screen.y >= bottom ? OUTSIDE_BOTTOM : 0;
            outside |= z >= view->far_depth ? OUTSIDE_FAR : 0;
            if (z == GTL_MAX_DEPTH || screen_saturated(screen.x) || screen_saturated(screen.y) ||
                (wide && view_saturated(view, screen, (uint32_t)z))) {
                outside |= OUTSIDE_RANGE;
            }
        }
        cache->depth[i].outside = (uint8_t)outside;
    }
}
