// The diffuse light on a triangle as the per-pixel pipeline shows it, from which the compiler sees
// where the console's cheaper ways would fall short.
#ifndef TOOLS_COMPILE_TRUE_LIGHT_H
#define TOOLS_COMPILE_TRUE_LIGHT_H

#include "scene/merged_mesh.h"

// In the scene's space. A two-sided one has the normals of the side that the camera sees.
typedef struct lit_triangle {
    const scene *world;
    const scene_material *material;
    vec3s positions[3], normals[3];
    vec3s steady[3]; // ambient or baked light
    vec3s front;     // of unit length, or zero
    vec3s color;     // a texture counts as mid-grey
    bool baked;
} lit_triangle;

// Its triangles name the node, as those below must.
merged_mesh mesh_of_node(const scene *world, int node, mat4s matrix);

// `to_world` is rigid.
lit_triangle lit_triangle_of(const scene *world, const merged_mesh *mesh,
                             const merged_triangle *triangle, mat4s to_world);

// `shares` are the corners' weights, here and below.
static inline vec3s mix_corners(const vec3s corners[3], vec3s shares) {
    return glms_mat3_mulv((mat3s){.col = {corners[0], corners[1], corners[2]}}, shares);
}

// The triangle's nearest place to a point.
vec3s nearest_shares(const lit_triangle *triangle, vec3s point);

// The most that interpolating the corners' colours is off, in any channel. It looks in the middle
// and wherever a light can peak, so a pool far smaller than the triangle counts.
float interpolation_error(const lit_triangle *triangle);

#endif
