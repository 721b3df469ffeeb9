// Normals for triangles that have none.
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

// One for each corner, of which `corners` has three for each of `groups`, as indices into
// `positions`. Released with free().
vec3s *make_normals(const vec3s *positions, size_t position_count, const uint32_t *corners,
                    const int *groups, size_t triangle_count);

#endif
