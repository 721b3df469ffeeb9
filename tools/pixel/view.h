// The shaders' space: the eye at the origin, looking down -Z, and the whole scene within 1 of it.
// Scenes of any size and place thus reach the shaders as the same numbers.
#ifndef TOOLS_PIXEL_VIEW_H
#define TOOLS_PIXEL_VIEW_H

#include "scene/staging.h"

enum { VIEW_DEPTH_OCTAVES = 20 }; // depths from 2^-20 to 1 are drawn

typedef struct pixel_view {
    vec3s eye;
    mat3s rotation;
    float reach; // metres in one unit
} pixel_view;

bool pixel_view_init(pixel_view *view, const scene_camera *camera, scene_box bounds, report *log);

vec3s pixel_view_point(const pixel_view *view, vec3s point);

// From a node's space, given its world matrix.
mat4s pixel_view_matrix(const pixel_view *view, mat4s node);

// Turns normals as `matrix` turns surfaces, at some length. True if it mirrors.
bool pixel_normal_matrix(mat4s matrix, mat3s *out);

// `fov` is vertical, and `aspect` is width over height.
mat4s pixel_projection(float fov, float aspect);

#endif
