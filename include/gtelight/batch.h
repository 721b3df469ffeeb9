// Projection and lighting of whole arrays, under the control registers that are loaded.
//
// Each call leaves the control registers, FLAG aside, as they were, and the data registers
// unspecified. The results equal the single commands' for every input and register state.
#ifndef GTELIGHT_BATCH_H
#define GTELIGHT_BATCH_H

#include <gtelight/gte.h>

GTL_BEGIN_DECLS

// Arrays of `count` elements. They need only their types' alignment and must not overlap, except
// that `colors` may be `tints`.
typedef struct gtl_vertex_batch {
    size_t count;
    const gtl_vec3 *positions;
    const gtl_vec3 *normals;
    const gtl_color *tints;
    gtl_xy *screen;
    uint16_t *depth;
    gtl_color *colors;
} gtl_vertex_batch;

// RTPS, then NCCS, for each vertex.
void gtl_project_lit_batch(gtl_gte *gte, const gtl_vertex_batch *batch);

// RTPS, then NCDS, for each vertex.
void gtl_project_fogged_batch(gtl_gte *gte, const gtl_vertex_batch *batch);

// RTPS alone. Uses `positions`, `screen` and `depth`.
void gtl_project_batch(gtl_gte *gte, const gtl_vertex_batch *batch);

// NCCS alone. Uses `normals`, `tints` and `colors`.
void gtl_light_batch(gtl_gte *gte, const gtl_vertex_batch *batch);

GTL_END_DECLS

#endif
