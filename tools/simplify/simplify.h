// Fewer triangles, through meshoptimizer.
#ifndef TOOLS_SIMPLIFY_SIMPLIFY_H
#define TOOLS_SIMPLIFY_SIMPLIFY_H

#include "scene/triangle_limit.h"

// Brings the scene within its `max_triangles`, by `count`, with about the same error in metres on
// every mesh. If only an empty scene would count so few, its own triangles are brought within the
// limit instead. A scene within the limit, or with none, is not changed. Fails if nothing would be
// left.
bool simplify_scene(scene *world, triangle_counter count, report *log);

#endif
