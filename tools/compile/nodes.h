// A scene's nodes and their meshes, as a pack holds them.
#ifndef TOOLS_COMPILE_NODES_H
#define TOOLS_COMPILE_NODES_H

#include "compile/shapes.h"

// Start with `pack` set and the rest zero.
typedef struct written_nodes {
    pack_builder pack;
    fixed_face *faces; // array: where each of the pack's came from
    size_t degenerate_count;
} written_nodes;

// Adds one rigid node for each of the scene's, in its order, with its meshes. It makes whatever
// cuts the shapes still need.
bool write_nodes(written_nodes *out, shape_plan *plan, const mesh_context *context, report *log);

#endif
