// A scene's geometry, sorted into what nodes share and what they keep in the pack's space.
#ifndef TOOLS_COMPILE_SHAPES_H
#define TOOLS_COMPILE_SHAPES_H

#include "compile/fixed_mesh.h"
#include "compile/light_detail.h"

typedef struct planned_node {
    mat4s rigid; // to the pack's space
    int owner;   // the first node with the same meshes, which the shape's triangles name
    uint32_t shape;
    bool in_place;
} planned_node;

// What is left of a node's matrix after its rigid part goes into its shape, which it shares with
// every node that has the same parts and remainder. Nodes that are joined to others make one shape.
typedef struct shape_plan {
    planned_node *nodes;
    mesh_style *styles;  // for each node
    merged_mesh *shapes; // array
} shape_plan;

// The shapes of `detail`'s scene, with the seams of levels closed. Static nodes that still have
// their parts are joined, as they would be once baked.
shape_plan plan_shapes(const light_detail *detail, const pack_space *space, report *log);
void shape_plan_free(shape_plan *plan);

// `origin` is the pack's, in the scene.
void add_light_detail(shape_plan *plan, light_detail *detail, vec3s origin);

#endif
