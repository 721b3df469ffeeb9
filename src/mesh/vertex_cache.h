// A cluster's projected positions and lit shades, and the passes that fill them in.
#ifndef SRC_MESH_VERTEX_CACHE_H
#define SRC_MESH_VERTEX_CACHE_H

#include <gtelight/mesh.h>

// Why a position cannot simply be drawn.
enum {
    OUTSIDE_LEFT = 1 << 0,
    OUTSIDE_RIGHT = 1 << 1,
    OUTSIDE_TOP = 1 << 2,
    OUTSIDE_BOTTOM = 1 << 3,
    OUTSIDE_FAR = 1 << 4,
    OUTSIDE_BEHIND = 1 << 5,
    OUTSIDE_VIEW = (1 << 6) - 1, // a triangle whose corners share one of these is out of view
    OUTSIDE_NEAR = 1 << 6,       // the divider saturated
    OUTSIDE_RANGE = 1 << 7,      // a coordinate saturated
};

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

GTL_STATIC_ASSERT(sizeof(vertex_cache) == 1024, "the scratchpad's size");

// A cluster's shades. Without `tints`, all have `tint`.
typedef struct shade_stream {
    const gtl_vec3 *normals;
    const gtl_color *tints;
    gtl_color tint;
    uint32_t count;
    bool textured;
} shade_stream;

// The GPU multiplies a 5-bit texel by the colour over 16, so a white texel is as bright as no
// texture at about 33/64 of the tint.
static inline uint32_t tint_for_texture(uint32_t tint) {
    return tint - (tint >> 1 & 0x7F7F7Fu) + (tint >> 6 & 0x030303u);
}

// Leaves each position's `fog` and `outside` zero.
void gtl_cache_project(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *positions,
                       uint32_t count);
void gtl_cache_light(gtl_gte *gte, vertex_cache *cache, const shade_stream *shades);
void gtl_cache_copy_tints(vertex_cache *cache, const shade_stream *shades);

void gtl_cache_weigh_fog(vertex_cache *cache, const gtl_view *view, uint32_t count);

// `wide` is what sphere_is_wide says of the cluster.
void gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count, bool wide);

#endif
