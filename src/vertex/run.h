// Neighbouring clusters that are drawn alike, and the passes over each one's vertices.
#ifndef SRC_VERTEX_RUN_H
#define SRC_VERTEX_RUN_H

#include "vertex/cache.h"

// Added to twice a triangle's area, one of these leaves the sign bit clear if it is to be drawn.
#define WINDING_CLOCKWISE 0xFFFFFFFFu
#define WINDING_ANTICLOCKWISE 0x80000000u

// What a material adds to a polygon. Attributes are in the high half, over every UV's offset.
typedef struct polygon_texture {
    uint32_t palette, page;
    uint32_t window;
    uint32_t mask_palette;
} polygon_texture;

typedef struct face_run face_run;

// Fills part of the run's cache, or turns its faces into packets. Those that are in assembly on the
// console have the same name as their C version, and src/CMakeLists.txt picks one.
typedef void cluster_pass(gtl_gte *gte, face_run *run, const gtl_cluster *cluster);

// The assembly reads it: see cop2/layout.h.
struct face_run {
    vertex_cache *cache;
    const gtl_view *view;
    const gtl_geometry *geometry;
    int32_t slot_at_eye; // from the view's first, with the draw's bias
    uint32_t winding;

    // Null if no position is marked outside. Else the end of a list of the faces that need more
    // than the plain loop does; and beside it, the triangles that the loop found out of view.
    const gtl_face **put_off;
    uint32_t out_of_view;

    uint32_t tint;       // the material's colour, scaled if it has a texture
    uint32_t style;      // of the flat faces; the smooth ones add STYLE_SMOOTH
    uint32_t face_bytes; // what most_face_words gives for it
    polygon_texture texture;

    // For gtl_draw_run: the vertex passes, which end with null; and the loops for flat faces and
    // for smooth ones.
    cluster_pass *passes[4];
    cluster_pass *const *loops;
    const gtl_cluster *cached; // the one whose vertices gtl_draw_run has just left there, or null

    struct draw_lighting *lighting;
};

// Sets each position's `screen` and `z`, and leaves its `fog` and `outside` zero.
cluster_pass gtl_project_rigid;

// The same, and lights the shades of a cluster with GTL_SHADE_RIG_FUSED.
cluster_pass gtl_project_and_light;

cluster_pass gtl_weigh_fog;

#endif
