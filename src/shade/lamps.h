// Lighting a cluster through a gtl_surface: for baked light, the view's sources, and highlights.
#ifndef SRC_SHADE_LAMPS_H
#define SRC_SHADE_LAMPS_H

#include "draw/draw.h"

// Fills the cache's colours. Returns true if it has put a textured cluster's highlights there
// instead, for gtl_draw_highlights. Leaves the GTE's lights as they were.
bool gtl_light_as_surface(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool backs);

#endif
