// A surface in fixed point, on its way to becoming clusters.
#ifndef TOOLS_COMPILE_FIXED_MESH_H
#define TOOLS_COMPILE_FIXED_MESH_H

#include "compile/materials.h"
#include "scene/surface.h"

typedef struct fixed_shade {
    gtl_vec3 normal;
    gtl_color tint;
} fixed_shade;

// A gtl_face with indices into the whole mesh.
typedef struct fixed_face {
    uint32_t positions[4];
    uint32_t shades[4];
    gtl_face_uvs uvs;
    int material;
    bool flat;
    bool solid; // as GTL_CLUSTER_SOLID
} fixed_face;

// Arrays. No two positions are equal, nor any two shades.
typedef struct fixed_mesh {
    gtl_point *positions;
    fixed_shade *shades;
    fixed_face *faces;
} fixed_mesh;

static inline bool face_is_quad(const fixed_face *face) {
    return face->positions[3] != face->positions[2];
}

static inline vec3s point_as_floats(gtl_point point) {
    return (vec3s){{(float)point.x, (float)point.y, (float)point.z}};
}

// Splits triangles whose texture repeats more often than 8-bit coordinates reach.
bool split_for_textures(surface *skin, const material_table *materials);

// Lone triangles, without those that have two corners in one place.
fixed_mesh fixed_mesh_from_surface(const surface *skin, const scene *world,
                                   const material_table *materials, double units_per_metre);
void fixed_mesh_free(fixed_mesh *mesh);

// Marks the two-sided triangles whose backs a closed, opaque surface hides from outside.
void mark_solid_faces(fixed_mesh *mesh, const scene *world);

// Joins neighbouring triangles into quads, which cost the CPU and the GPU far less than two. Flat
// triangles of different shades pair up too: they are culled together and drawn apart.
void pair_triangles(fixed_mesh *mesh);

#endif
