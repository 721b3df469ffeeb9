// Where meshes meet. Each draw rounds its own transform and each vertex its own pixel, so only
// an edge with the very same ends on both sides is sure to stay closed.
#ifndef TOOLS_COMPILE_SEAMS_H
#define TOOLS_COMPILE_SEAMS_H

#include "scene/merged_mesh.h"

// For each node, whether a vertex of its open border lies on one of another node's. The limbs of
// a figure never count. Released with free().
bool *find_joined_nodes(const scene *world, const mat4s *matrices, double units_per_metre);

// Welds the open borders, and divides each edge of them at the vertices that lie along it.
void close_seams(merged_mesh *mesh, double units_per_metre);

#endif
