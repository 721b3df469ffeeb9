// The view's lights and its eye, in the space of the mesh in hand.
#ifndef SRC_SHADE_MESH_SPACE_H
#define SRC_SHADE_MESH_SPACE_H

#include "shade/lighting.h"

gtl_point gtl_point_in_mesh(const draw_lighting *lighting, gtl_point in_world);

// Turns a rig that is in world space.
void gtl_rig_in_mesh(const draw_lighting *lighting, gtl_light_rig *rig);

// Gives up to GTL_SURFACE_MAX_SOURCES of the per-vertex sources that reach the mesh. `next` starts
// at 0, and is 0 again once there are no more.
size_t gtl_take_vertex_sources(const face_run *run, uint32_t left_out_flags, uint32_t *next,
                               gtl_light_source *taken);

#endif
