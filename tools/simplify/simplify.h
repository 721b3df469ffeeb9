// Fewer triangles, through meshoptimizer.
#ifndef TOOLS_SIMPLIFY_SIMPLIFY_H
#define TOOLS_SIMPLIFY_SIMPLIFY_H

#include "scene/scene.h"

// Brings the scene within its scene_triangle_budget, each instance counted, with about the same
// error in metres on every mesh. A scene within that, or with no limit, is not changed. Fails if
// nothing would be left.
bool simplify_scene(scene *world, report *log);

#endif
