// Setting the GTE up for one object in a view.
#ifndef SRC_VIEW_OBJECT_H
#define SRC_VIEW_OBJECT_H

#include <gtelight/gte_state.h>
#include <gtelight/mesh.h>

#include "view/frustum.h"

typedef struct object_frame {
    uint32_t stretch; // nothing grows by more than this on its way to the view; GTL_ONE is 1
    bool rigid;
    bool mirrored;
} object_frame;

// Loads RT and TR, for positions that count from 4096 * origin.
void gtl_object_load_placement(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                               const gtl_vec3 *origin, object_frame *frame);

// Loads LLM, LCM and BK with the view's rig as the object sees it.
void gtl_object_load_lights(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                            const object_frame *frame);

// Negates LLM, which lights the other side of every face.
void gtl_object_turn_lights_over(gtl_gte *gte);

// Under the RT and TR that are loaded.
static inline view_sphere object_sphere(gtl_gte *gte, const object_frame *frame,
                                        const gtl_sphere *bounds) {
    gtl_gte_write(gte, GTL_VXY0, gtl_pair_word(bounds->x, bounds->y));
    gtl_gte_write(gte, GTL_VZ0, (uint32_t)bounds->z);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, TR) | GTL_SF);
    view_sphere sphere;
    // The 4 covers the rounding down of the centre and of each position.
    sphere.radius = (int32_t)multiply_high((uint32_t)bounds->radius << 16, frame->stretch << 4) + 4;
    sphere.across = magnitude((int32_t)gtl_gte_result(gte, GTL_MAC1));
    sphere.down = magnitude((int32_t)gtl_gte_result(gte, GTL_MAC2));
    sphere.depth = (int32_t)gtl_gte_result(gte, GTL_MAC3);
    return sphere;
}

#endif
