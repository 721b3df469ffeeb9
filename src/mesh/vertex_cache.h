// A cluster's projected positions and lit shades.
#ifndef SRC_MESH_VERTEX_CACHE_H
#define SRC_MESH_VERTEX_CACHE_H

#include <gtelight/mesh.h>

#include "math/fixed.h"
#include "mesh/layout.h"

typedef struct cached_depth {
    GTL_WORD_ALIGNED uint16_t z;
    uint8_t fog;     // 0 to FULL_FOG_WEIGHT
    uint8_t outside; // OUTSIDE_ bits
} cached_depth;

// One index times 4 reaches a position's two words, and the whole fills the scratchpad.
typedef struct vertex_cache {
    gtl_xy screen[GTL_CLUSTER_MAX_POSITIONS];
    cached_depth depth[GTL_CLUSTER_MAX_POSITIONS];
    gtl_color colors[GTL_CLUSTER_MAX_SHADES + 1];
} vertex_cache;

GTL_STATIC_ASSERT(sizeof(vertex_cache) == 1024 && offsetof(vertex_cache, depth) == CACHE_DEPTH &&
                      offsetof(vertex_cache, colors) == CACHE_COLOR,
                  "mesh/layout.h");

// For a coordinate that is outside the viewport. `low` is the bit of its lower side.
static inline unsigned side_bits(int32_t from_centre, int32_t safe_half, unsigned low) {
    return (from_centre < 0 ? low : low << 1) |
           (magnitude(from_centre) > (uint32_t)safe_half ? OUTSIDE_UNSURE : 0);
}

void gtl_cache_weigh_fog(vertex_cache *cache, const gtl_view *view, uint32_t count);

// Whether any position is marked. `wide` is as SPHERE_WIDE.
bool gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count, bool wide);

#endif
