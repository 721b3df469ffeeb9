// The pass that culls a cluster's faces and turns the rest into packets.
#ifndef SRC_MESH_FACES_H
#define SRC_MESH_FACES_H

#include "mesh/polygon.h"
#include "mesh/vertex_cache.h"

// Faces of one style, with their vertices in the cache.
typedef struct face_run {
    const gtl_view *view;
    const vertex_cache *cache;
    const gtl_face *faces;
    const gtl_face_uvs *uvs; // if the style is textured
    const int16_t *nudges;   // or null
    uint32_t count;
    polygon_style style;
    uint16_t uv_offset;
    int32_t bias;
    bool smooth;
    bool anticlockwise; // which winding is drawn
    bool second_pass;   // the first has counted what lies outside the view
} face_run;

// Counts each triangle in the view's list, except those that face away.
void gtl_faces_draw(gtl_gte *gte, const face_run *run);

#endif
