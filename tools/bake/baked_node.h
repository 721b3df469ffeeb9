// The faces as a scene's last node, with a mesh for each material.
#ifndef TOOLS_BAKE_BAKED_NODE_H
#define TOOLS_BAKE_BAKED_NODE_H

#include "bake/faces.h"

void add_baked_node(scene *world, const face_set *set);
void remove_baked_node(scene *world);

#endif
