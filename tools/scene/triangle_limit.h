// How many triangles a scene may have on the console, each instance counted.
#ifndef TOOLS_SCENE_TRIANGLE_LIMIT_H
#define TOOLS_SCENE_TRIANGLE_LIMIT_H

#include "scene/scene.h"

// The most whose packets are sure to lie within a link's reach.
enum { MOST_TRIANGLES = 200000 };

// That, or the scene's `max_triangles` if it is lower.
static inline size_t scene_triangle_limit(const scene *world) {
    int asked = world->settings.max_triangles;
    return asked && asked < MOST_TRIANGLES ? (size_t)asked : MOST_TRIANGLES;
}

// How many a scene will have in the end, which is what `max_triangles` limits. A stage is given
// one of these, so that it leaves room for what later stages must add without knowing them.
// scene_triangle_count serves where they add none.
typedef size_t (*triangle_counter)(const scene *world);

#endif
