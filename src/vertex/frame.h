// Setting the GTE up for a space in a view. The GTE does the products; these change all its
// matrices and data registers.
#ifndef SRC_VERTEX_FRAME_H
#define SRC_VERTEX_FRAME_H

#include <gtelight/gte_state.h>
#include <gtelight/view.h>

#include "math/fixed.h"
#include "math/matrix_words.h"

enum { RIGID_TOLERANCE = GTL_ONE / 256 };

// Covers that tolerance, the rounding of a rigid child, and that of the frustum's normals.
static inline uint32_t with_stretch_margin(uint32_t stretch) {
    return stretch + stretch / 128 + 1;
}

// As gtl_transform_multiply, but rounding down.
void gtl_compose(gtl_gte *gte, const gtl_transform *outer, const gtl_transform *inner,
                 gtl_transform *product);

// As gtl_light_rig_for_object, for a matrix that scales: each light keeps its strength.
gtl_light_rig gtl_rig_for_scaled_object(const gtl_light_rig *rig, const gtl_mat3 *to_world);

// The frame of an object with any matrix.
void gtl_frame_enter(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                     gtl_view_frame *frame);

// Loads RT, TR and LLM for a `rigid` transform within the frame, or for the frame itself if null.
void gtl_frame_load(gtl_gte *gte, const gtl_view_frame *frame, const gtl_transform *rigid);

// Moves TR, for positions that count from 4096 times `origin`.
void gtl_frame_move_origin(gtl_gte *gte, const gtl_vec3 *origin);

// Negates LLM, which lights the other side of every face.
void gtl_frame_turn_lights_over(gtl_gte *gte);

#endif
