// From a scene with static nodes to one with their light in its vertices.
#ifndef TOOLS_BAKE_BAKE_H
#define TOOLS_BAKE_BAKE_H

#include "bake/options.h"
#include "scene/triangle_limit.h"

// It borrows from the scene that it was made from, which must outlive it.
typedef struct baked_scene {
    scene world;
    bool has_baked_node;
} baked_scene;

// Static nodes are emptied into one new last node, which `is_baked`. Faces are added only within
// `max_triangles`, by `count`. The same scene gives the same bytes on any number of threads. After
// a failure there is nothing to free.
bool bake_scene(const scene *world, triangle_counter count, const bake_options *options,
                baked_scene *out, report *log);
void baked_scene_free(baked_scene *baked);

#endif
