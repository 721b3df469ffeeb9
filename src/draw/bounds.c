#include <gtelight/mesh.h>

#include "math/fixed.h"

static inline uint64_t squared_distance(const gtl_sphere *sphere, const gtl_vec3 *position) {
    uint32_t x = magnitude(position->x - sphere->x);
    uint32_t y = magnitude(position->y - sphere->y);
    uint32_t z = magnitude(position->z - sphere->z);
    return (uint64_t)(x * x) + y * y + z * z;
}

gtl_sphere gtl_sphere_around(const gtl_vec3 *positions, size_t count) {
    gtl_point low = {INT16_MAX, INT16_MAX, INT16_MAX}, high = {INT16_MIN, INT16_MIN, INT16_MIN};
    for (size_t i = 0; i < count; i++) {
        const gtl_vec3 *at = &positions[i];
        low = (gtl_point){min_i32(low.x, at->x), min_i32(low.y, at->y), min_i32(low.z, at->z)};
        high = (gtl_point){max_i32(high.x, at->x), max_i32(high.y, at->y), max_i32(high.z, at->z)};
    }
    gtl_sphere sphere = {(int16_t)((low.x + high.x) / 2), (int16_t)((low.y + high.y) / 2),
                         (int16_t)((low.z + high.z) / 2), 0};
    uint64_t farthest = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t distance = squared_distance(&sphere, &positions[i]);
        farthest = distance > farthest ? distance : farthest;
    }
    sphere.radius = (uint16_t)gtl_sqrt_up(farthest);
    return sphere;
}
