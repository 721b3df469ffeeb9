// Rays against the static faces that stop light. Only rays.c sees Embree.
#ifndef TOOLS_BAKE_RAYS_H
#define TOOLS_BAKE_RAYS_H

#include "bake/faces.h"

typedef struct ray_scene ray_scene;

// A side of one of the faces that the ray scene was made from: 2 * face, and 1 more for its back.
typedef uint32_t face_side;

typedef struct ray_hit {
    float distance; // INFINITY for a miss
    face_side side;
} ray_hit;

// Cut-out, blended and unlit surfaces do not, except those made unlit to show their emission or
// a reflection.
static inline bool stops_light(const scene_material *material) {
    return material->alpha_mode == ALPHA_OPAQUE &&
           (!material->unlit || emits_light(material) || material->reflection.replaces);
}

// Null after a failure. Any thread may cast.
ray_scene *ray_scene_open(const scene *world, const face_set *set, report *log);
void ray_scene_close(ray_scene *rays);

// How far off a surface a ray must start, to clear it whatever the rounding.
float ray_clearance(const ray_scene *rays);

// Directions are of unit length.
ray_hit ray_cast(const ray_scene *rays, vec3s from, vec3s direction);
bool ray_is_clear(const ray_scene *rays, vec3s from, vec3s direction, float distance);
bool ray_connects(const ray_scene *rays, vec3s from, vec3s to);

// One of `count` directions about `normal`, as dense as their cosine. Each `pattern` differs.
vec3s ray_direction(vec3s normal, int index, int count, int pattern);

#endif
