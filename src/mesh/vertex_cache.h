// A cluster's projected positions and lit shades.
#ifndef SRC_MESH_VERTEX_CACHE_H
#define SRC_MESH_VERTEX_CACHE_H

#include <gtelight/mesh.h>

#include "math/fixed.h"
#include "mesh/layout.h"
#include "view/frustum.h"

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

typedef struct screen_limits {
    int32_t left, right, top, bottom, centre_x, centre_y;
} screen_limits;

static inline screen_limits screen_limits_of(const gtl_view *view) {
    gtl_rect viewport = view->viewport;
    return (screen_limits){viewport.x,     viewport.x + viewport.width,
                           viewport.y,     viewport.y + viewport.height,
                           view->centre.x, view->centre.y};
}

// The OUTSIDE_ bits that follow from a screen position.
static inline unsigned side_marks(const screen_limits *limits, int32_t x, int32_t y) {
    unsigned marks = 0;
    if (x < limits->left) {
        marks =
            limits->centre_x - x > SAFE_HALF_WIDTH ? OUTSIDE_LEFT | OUTSIDE_UNSURE : OUTSIDE_LEFT;
    } else if (x >= limits->right) {
        marks =
            x - limits->centre_x > SAFE_HALF_WIDTH ? OUTSIDE_RIGHT | OUTSIDE_UNSURE : OUTSIDE_RIGHT;
    }
    if (y < limits->top) {
        marks |=
            limits->centre_y - y > SAFE_HALF_HEIGHT ? OUTSIDE_TOP | OUTSIDE_UNSURE : OUTSIDE_TOP;
    } else if (y >= limits->bottom) {
        marks |= y - limits->centre_y > SAFE_HALF_HEIGHT ? OUTSIDE_BOTTOM | OUTSIDE_UNSURE
                                                         : OUTSIDE_BOTTOM;
    }
    return marks;
}

void gtl_cache_weigh_fog(vertex_cache *cache, const gtl_view *view, uint32_t count);

enum { MARKED_SOME = 1, MARKED_ALL_OUT = 2 }; // the second: all lie past one side of the view

// Returns those bits. `wide` is as SPHERE_WIDE.
unsigned gtl_cache_mark_outside(vertex_cache *cache, const gtl_view *view, uint32_t count,
                                bool wide);

#endif
