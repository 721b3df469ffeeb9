// Fog between two depths.
#ifndef GTELIGHT_FOG_H
#define GTELIGHT_FOG_H

#include <gtelight/gte.h>
#include <gtelight/status.h>

GTL_BEGIN_DECLS

// Clear up to `near_depth`, and all `color` from `far_depth`. Zeroed, it is off.
typedef struct gtl_fog {
    uint32_t near_depth, far_depth;
    gtl_color color;
} gtl_fog;

// Changes FC, DQA and DQB for the H that is loaded, so load the projection first.
//
// The GTE's fog runs evenly in 1/depth, and its registers cannot hold a near depth of H/2 or less,
// nor a thin band far away. Those give GTL_FOG_RANGE, with the fog off. Meshes do not use DQA and
// DQB: their fog runs evenly in depth, and takes any range.
gtl_status gtl_fog_load(gtl_gte *gte, const gtl_fog *fog);

GTL_END_DECLS

#endif
