#ifndef SRC_MESH_SPHERE_H
#define SRC_MESH_SPHERE_H

#include <gtelight/mesh.h>

#include "math/fixed.h"

static inline uint64_t squared_distance(const gtl_sphere *sphere, const gtl_vec3 *position) {
    uint32_t x = magnitude(position->x - sphere->x);
    uint32_t y = magnitude(position->y - sphere->y);
    uint32_t z = magnitude(position->z - sphere->z);
    return (uint64_t)(x * x) + y * y + z * z;
}

#endif
