// Choosing how a cluster's shades become colours.
#ifndef SRC_SHADE_SHADING_H
#define SRC_SHADE_SHADING_H

#include "draw/draw.h"

// Fills the cache's colours for the fronts or the `backs`, and leaves the GTE's lights as they
// were. Returns true where gtl_draw_highlights must come next.
bool gtl_shade_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool backs);

#endif
