// A scene's nodes and their meshes, as a pack holds them.
#ifndef TOOLS_COMPILE_NODES_H
#define TOOLS_COMPILE_NODES_H

#include "compile/materials.h"

// Adds one rigid node for each of the scene's, in its order, with its meshes and their nudges.
bool compile_nodes(const scene *world, const material_table *materials, const pack_space *space,
                   pack_builder *pack, size_t *degenerate_count, report *log);

#endif
