// A hand-made square in front of a camera, for tests to vary and draw.
#ifndef TESTS_LIBRARY_STAGE_H
#define TESTS_LIBRARY_STAGE_H

#include "support/polygons.h"
#include "support/support.h"

enum { STAGE_SLOTS = 1000, STAGE_WORDS = 20000, STAGE_POLYGONS = 2000 };

// The square is 1000 wide, faces the eye from 2000 away, and covers pixels 110 to 210 by 70 to 170.
// One white light shines on it squarely at half strength, over an ambient quarter.
typedef struct stage {
    gtl_vec3 positions[GTL_CLUSTER_MAX_POSITIONS], normals[GTL_CLUSTER_MAX_SHADES];
    gtl_color tints[GTL_CLUSTER_MAX_SHADES];
    gtl_face faces[64];
    gtl_face_uvs uvs[64];
    int16_t nudges[64];
    gtl_material material;
    gtl_cluster cluster;
    gtl_geometry geometry;
    gtl_mesh mesh;
    gtl_transform transform;
    gtl_draw_options options;
    gtl_view_def def;
    size_t packet_words;

    gtl_gte gte;
    gtl_view view;
    gtl_draw_list list;
    uint32_t table[STAGE_SLOTS], packets[STAGE_WORDS];
    gtl_status status;
    polygon drawn[STAGE_POLYGONS];
} stage;

// The one stage, set afresh.
stage *new_stage(void);

// Bounds the mesh, draws it into an empty list, and returns the number of polygons in `drawn`.
// Fails unless every triangle is counted once and nothing is written past the buffer.
int draw_stage(stage *set);

#endif
