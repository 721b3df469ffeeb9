// Dividing faces into grids of quads, which make a small cluster for the plain loop to draw.
#ifndef SRC_FACE_GRID_H
#define SRC_FACE_GRID_H

#include "face/plan.h"

enum { GRID_POSITIONS = 54, GRID_FACES = 32 };

// Each position has a shade of its own, already lit, in the cache.
typedef struct grid_batch {
    gtl_cluster cluster;
    uint32_t position_count, face_count;
    bool splits; // whether any piece may be divided again
    gtl_vec3_words positions[GRID_POSITIONS];
    gtl_face faces[GRID_FACES];
    gtl_face_uvs uvs[GRID_FACES];
    int16_t nudges[GRID_FACES];
    uint8_t allowed[GRID_FACES];
} grid_batch;

// A quad with corners as a gtl_face's; a triangle repeats its third.
typedef struct grid_source {
    const gtl_vec3 *positions[4];
    uint32_t colors[4];
    uint32_t uvs[4]; // U and V with 8 fraction bits, in the two halves
    uint32_t plan;
    int16_t nudge;
    bool smooth;
} grid_source;

// The most parts that either of two opposite edges, or the diagonal, asks for; as a power of two.
static inline uint32_t grid_order(uint32_t plan, int edge, int opposite) {
    division most = planned(plan, ACROSS);
    most = planned(plan, edge) > most ? planned(plan, edge) : most;
    most = planned(plan, opposite) > most ? planned(plan, opposite) : most;
    return most < QUARTERS ? most : QUARTERS;
}

// It must fit. Uses the cache's screen positions as well as its colours.
void gtl_grid_add(grid_batch *batch, vertex_cache *cache, const grid_source *source);

#endif
