// What messages call a node or a material, so that a user can find it. Released with free().
#ifndef TOOLS_SCENE_LABELS_H
#define TOOLS_SCENE_LABELS_H

#include "scene/scene.h"

// `node "Wheel"`, or `unnamed node 12` by its number in the model's file.
char *label_of(const char *kind, const char *name, int number);

// The same. In a scene file, they go on to say of which model: for a material, that of a node
// which shows it.
char *node_label(const scene *world, int node);
char *material_label(const scene *world, int material, int node);

#endif
