// The first step of a draw under a transform: cull it, or else work out its frame.
#ifndef SRC_DRAW_ENTER_H
#define SRC_DRAW_ENTER_H

#include "draw/frustum.h"

// Places the object's pivot in the view. Returns the SPHERE_ bits of all within `reach` of it, or
// if the matrix may enlarge that, SPHERE_MIXED. Unless it is out of view, gtl_enter_frame must come
// next.
unsigned gtl_locate_object(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                           uint32_t reach);

// The same, for a matrix that is promised to be rigid. It gives closer bounds.
unsigned gtl_locate_rigid_object(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                                 uint32_t reach);

// Loads RT and TR, and sets the frame's transform, and its lights from the world's `directions`.
// Returns whether the frame is surely rigid, or if `is_promised`, takes that for granted; if not,
// gtl_frame_measure must come next.
bool gtl_enter_frame(gtl_gte *gte, gtl_view_frame *frame, const uint32_t directions[5],
                     bool is_promised);

#endif
