// From a scene with static nodes to one with their light in its vertices.
#ifndef TOOLS_BAKE_BAKE_H
#define TOOLS_BAKE_BAKE_H

#include "compile/compile.h"

// Zeroed, it uses every core and says nothing.
typedef struct bake_options {
    int threads;

    // Called on the caller's thread, with a share that rises to 1. False abandons the bake.
    bool (*progress)(void *context, float share);
    void *context;
} bake_options;

// It borrows from the scene that it was made from, which must outlive it.
typedef struct baked_scene {
    scene world;
    size_t borrowed_meshes;
} baked_scene;

// Static nodes are emptied into one new last node, which `is_baked`. The same scene gives the same
// bytes on any number of threads. After a failure there is nothing to free.
bool bake_scene(const scene *world, const bake_options *options, baked_scene *out, report *log);
void baked_scene_free(baked_scene *baked);

// compile_scene, after baking whatever is static. Where the compiler's cuts take the pack past
// `max_triangles`, it starts again from a simpler copy, and so does the progress.
bool bake_and_compile(const scene *world, const bake_options *baking,
                      const compile_options *options, compiled_scene *out, report *log);

#endif
