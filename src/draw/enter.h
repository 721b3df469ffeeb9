// The first steps of a draw under a transform: cull it, or else load its matrices.
#ifndef SRC_DRAW_ENTER_H
#define SRC_DRAW_ENTER_H

#include <gtelight/view.h>

// Whether all within `reach` of the object's pivot is surely out of view. It loads the view's RT,
// with the pivot in TR.
bool gtl_cull_object(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                     uint32_t reach);

// Follows gtl_cull_object. Loads the object's RT, and its LLM from the world's `directions`.
// Returns whether RT is surely a rotation, which it need not check if that `is_promised`.
bool gtl_enter_object(gtl_gte *gte, const gtl_transform *to_world, const uint32_t directions[5],
                      bool is_promised);

#endif
