// A node's meshes as one, so that they shrink together and no crack opens between them.
#ifndef TOOLS_SIMPLIFY_SHAPE_H
#define TOOLS_SIMPLIFY_SHAPE_H

#include "scene/scene.h"

typedef struct shape_vertex {
    scene_vertex source;
    uint32_t part;
    uint32_t chart;         // shared by vertices that no seam of UV, colour or part divides
    uint32_t next_at_point; // a ring of the vertices with one position
    bool is_flat;           // so are all its triangles
} shape_vertex;

// What meshoptimizer is given. Each field is an array.
typedef struct indexed_points {
    vec3s *positions;
    uint32_t *vertices; // for each position
    uint32_t *indices;
} indexed_points;

typedef struct shape {
    shape_vertex *vertices;        // array
    indexed_points seamed, welded; // one point for each side of a seam; one for each position
    size_t part_count;
    float extent;
} shape;

shape shape_from_parts(const scene *world, const scene_part *parts);
void shape_free(shape *form);

// An array of indices, three a triangle. It stops at `triangle_count`, or before it strays by more
// than `error` in the mesh's units.
uint32_t *shape_reduced(const shape *form, float error, size_t triangle_count);

// An array with a mesh for each part, which may be empty.
scene_mesh *shape_meshes(const shape *form, const uint32_t *indices);

#endif
