// Clusters that need more than one pass of the face loop: for their backs, an overlay, clipping or
// subdivision. Each of these takes a run that is ready to draw.
#ifndef SRC_DRAW_CLUSTER_H
#define SRC_DRAW_CLUSTER_H

#include "draw/draw.h"

// For clusters that need nothing else.
void gtl_draw_both_sides(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                         const gtl_cluster *end, unsigned place);

// For any clusters.
void gtl_draw_one_by_one(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                         const gtl_cluster *end, unsigned place, bool both_sides);

// For want of a stage. Their triangles count as having no room.
void gtl_leave_out(mesh_draw *draw, const gtl_cluster *cluster, const gtl_cluster *end);

static inline void load_far_color(gtl_gte *gte, uint32_t color) {
    gtl_gte_write(gte, GTL_RFC, color << 4 & 0xFF0);
    gtl_gte_write(gte, GTL_GFC, color >> 4 & 0xFF0);
    gtl_gte_write(gte, GTL_BFC, color >> 12 & 0xFF0);
}

#endif
