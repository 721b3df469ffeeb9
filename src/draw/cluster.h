// Clusters that need more than one pass of the face loop: for their backs, an overlay, clipping or
// subdivision. Each of these takes a run that is ready to draw.
#ifndef SRC_DRAW_CLUSTER_H
#define SRC_DRAW_CLUSTER_H

#include "draw/draw.h"

// As gtl_draw_run, for fronts and backs.
const gtl_cluster *gtl_draw_both_sides(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                                       const gtl_cluster *end);

// For any clusters.
void gtl_draw_one_by_one(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                         const gtl_cluster *end, unsigned place);

// For want of a stage. Their triangles count as having no room.
void gtl_leave_out(mesh_draw *draw, const gtl_cluster *cluster, const gtl_cluster *end);

#endif
