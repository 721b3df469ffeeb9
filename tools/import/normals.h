// The normals that a list of triangle corners lacks.
#ifndef TOOLS_IMPORT_NORMALS_H
#define TOOLS_IMPORT_NORMALS_H

#include "scene/scene.h"

// A triangle's smoothing group. With a positive one, it is smooth across every edge that it shares
// with that group.
enum {
    SMOOTHING_FLAT = -1,
    SMOOTHING_BY_ANGLE = 0, // smooth across edges that bend by less than the crease angle
};

enum { CREASE_ANGLE = 50 };

// `corners` has three for each of `groups`. Those with a zero normal get one.
void fill_missing_normals(scene_vertex *corners, const float *groups, size_t triangle_count);

#endif
