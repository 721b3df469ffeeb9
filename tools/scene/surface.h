// All the triangles of one node in one list, so that work on them can cross its materials.
#ifndef TOOLS_SCENE_SURFACE_H
#define TOOLS_SCENE_SURFACE_H

#include "scene/scene.h"

typedef struct surface_triangle {
    uint32_t corners[3];
    int material;
    int node; // for the caller, where a surface holds several; pieces keep it
} surface_triangle;

typedef struct surface {
    scene_vertex *vertices;      // array
    surface_triangle *triangles; // array
} surface;

// The parts under `matrix`. Where it mirrors, faces keep their fronts.
surface surface_from_parts(const scene *world, const scene_part *parts, mat4s matrix);
void surface_free(surface *skin);

// Adds a copy of `more`, whose triangles become `node`'s.
void surface_append(surface *skin, const surface *more, int node);

// The centre of the box round it, then half that box's diagonal.
vec4s surface_sphere(const surface *skin);

// All that a vertex holds, a share of the way from `a` to `b`.
scene_vertex surface_vertex_between(const scene_vertex *a, const scene_vertex *b, float share);

// One number for each triangle's edge, [3 * triangle + edge], shared where both ends' positions
// are. Edge i runs from corner i to the next. Released with free().
uint32_t *surface_edge_ids(const surface *skin, size_t *edge_count);

// The same by the ends' numbers in `vertex_ids`, or by the vertices themselves if that is null.
uint32_t *surface_edge_ids_by(const surface *skin, const uint32_t *vertex_ids, size_t *edge_count);

float surface_edge_length(const surface *skin, const surface_triangle *triangle, int edge);
int surface_longest_edge(const surface *skin, const surface_triangle *triangle);

#endif
