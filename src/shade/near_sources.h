// Which of the view's sources reach the mesh in hand, and where they lie in its space.
#ifndef SRC_SHADE_NEAR_SOURCES_H
#define SRC_SHADE_NEAR_SOURCES_H

#include "draw/draw.h"

// Sets the draw's `near_sources` and world bounds.
void gtl_find_sources(mesh_draw *draw);

gtl_point gtl_point_in_mesh(const mesh_draw *draw, gtl_point in_world);

// Gives up to GTL_SURFACE_MAX_SOURCES of the per-vertex sources that reach the mesh, in its space.
// `next` starts at 0, and is 0 again once there are no more.
size_t gtl_take_vertex_sources(const mesh_draw *draw, uint32_t left_out_flags, uint32_t *next,
                               gtl_light_source *taken);

// Adds to a rig, in world space, the sources that have none of these flags.
void gtl_fold_sources(gtl_gte *gte, const mesh_draw *draw, uint32_t left_out_flags,
                      gtl_light_rig *rig);

#endif
