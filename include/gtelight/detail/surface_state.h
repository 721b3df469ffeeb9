// Not for games: what gtl_surface_init works out. It is here so that a game can own a surface's
// memory. The console's assembly reads these by their offsets. <gtelight/highlight.h> includes it.
#ifndef GTELIGHT_DETAIL_SURFACE_STATE_H
#define GTELIGHT_DETAIL_SURFACE_STATE_H

// A point from which each vertex has its own offset, or a direction.
typedef struct gtl_surface_origin {
    gtl_point at;
    int8_t position_mask; // -1 for a point, 0 for a direction
    uint8_t far_shift;    // brings an offset that is outside the box within 15 bits
} gtl_surface_origin;

// A light that takes a pass of its own over the vertices. Pairs of 16-bit values share a word.
typedef struct gtl_prepared_light {
    gtl_surface_origin origin;
    uint16_t box; // half the width of the cube in which offsets keep every bit
    uint8_t flags, square_shift;
    uint32_t near_scale, far_scale; // from a squared distance to its part of the squared range
    uint32_t red_green, blue_highlight_blue, highlight_red_green;
    uint32_t axis_xy, axis_z_cos_outer, cone_slope;
    uint32_t range;
} gtl_prepared_light;

// The highlight of one of the rig's lights, for a distant viewer.
typedef struct gtl_prepared_highlight {
    uint32_t target_xy, target_z_blue, red_green;
} gtl_prepared_highlight;

struct gtl_surface {
    uint32_t flags;
    uint32_t light_mask; // a bit for each of `lights`, and above those each of `rig.local`
    const gtl_highlight_table *table;
    uint32_t directions[5], colors[8]; // the rig: LLM, then BK and LCM
    gtl_surface_origin eye;

    // The rig's highlights, by the kind of viewer.
    union {
        struct {
            uint32_t cones[5]; // a matrix, whose rows tell which highlights a normal is in
            gtl_prepared_highlight highlights[3];
        } distant;
        gtl_prepared_light local[3];
    } rig;

    gtl_prepared_light lights[GTL_SURFACE_MAX_SOURCES];
};

#endif
