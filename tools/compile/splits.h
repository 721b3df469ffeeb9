// Which edges the console may halve. Clusters with any leave its fastest loop, so few get them.
#ifndef TOOLS_COMPILE_SPLITS_H
#define TOOLS_COMPILE_SPLITS_H

#include "compile/fixed_mesh.h"

// Marks the lone triangles on which an even spread of texture would show.
void mark_warping_faces(fixed_mesh *mesh, const merged_mesh *merged, const mesh_context *context);

// The longest edge that need not be halved for fog, in units.
float longest_evenly_fogged(const mesh_context *context);

// Lets each edge of a face that warps split, on both its sides, and each longer one split for fog.
// Comes after pairing.
void mark_split_edges(fixed_mesh *mesh, float longest_in_fog);

#endif
