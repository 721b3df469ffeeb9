// Nodes that shrink together, and the scene that they make once they have.
#ifndef TOOLS_SIMPLIFY_FAMILIES_H
#define TOOLS_SIMPLIFY_FAMILIES_H

#include "simplify/shape.h"

// The nodes that have one list of meshes.
typedef struct family {
    shape form;
    int *nodes;  // array
    float scale; // the largest of theirs
} family;

// An array, with every node that has parts in one of them.
family *find_families(const scene *world);
void families_free(family *families);

// An array with an element for each family: the array of indices that it keeps.
typedef uint32_t **reduction;

void reduction_free(reduction kept);

// Each instance counts.
size_t triangles_of(const family *kin, const uint32_t *indices);
size_t triangles_in(const family *families, reduction kept);

// A copy with its own meshes, nodes and lists of parts, which free_geometry releases. It borrows
// the rest.
scene reduced_scene(const scene *world, const family *families, reduction kept);
void free_geometry(scene *world);

#endif
