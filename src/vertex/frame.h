// Setting the GTE up for a space in a view. The GTE does the products; these change all its
// matrices and data registers.
#ifndef SRC_VERTEX_FRAME_H
#define SRC_VERTEX_FRAME_H

#include <gtelight/gte_state.h>
#include <gtelight/mesh.h>

#include "math/fixed.h"
#include "math/transform_words.h"

enum { RIGID_TOLERANCE = GTL_ONE / 256 };

// Covers that tolerance, the rounding of a rigid child, and that of the frustum's normals.
static inline uint32_t with_stretch_margin(uint32_t stretch) {
    return stretch + stretch / 128 + 1;
}

// A length in a frame's space, as the view sees it at most. It stays below 2^30.
static inline uint32_t stretched(uint32_t length, uint32_t stretch) {
    const uint64_t product = ((uint64_t)stretch * length >> 12) + 1;
    return product >> 29 ? 1u << 29 : (uint32_t)product;
}

static inline gtl_point mesh_centre(const gtl_sphere *bounds, const gtl_vec3 *origin) {
    return (gtl_point){bounds->x + origin->x * 4096, bounds->y + origin->y * 4096,
                       bounds->z + origin->z * 4096};
}

// The farthest that any of it lies from its pivot, at most.
static inline uint32_t reach_of(gtl_point centre, uint32_t radius) {
    return radius + magnitude(centre.x) + magnitude(centre.y) + magnitude(centre.z);
}

// LLM * M is gtl_light_rig_for_object, for M's columns in V0 to V2.
ALWAYS_INLINE matrix_words turned_lights(gtl_gte *gte) {
    column a, b, c;
    multiply_columns(gte, LLM, a, b, c);
    return from_columns(a, b, c);
}

// As gtl_light_rig_for_object, for a matrix that scales: each light keeps its strength.
gtl_light_rig gtl_rig_for_scaled_object(const gtl_light_rig *rig, const gtl_mat3 *to_world);

// Sets `rigid`, `mirrored` and `stretch` for any matrix, and if it scales, the `lights` for `rig`.
// Leaves the frame's RT loaded.
void gtl_frame_measure(gtl_gte *gte, gtl_view_frame *frame, const gtl_light_rig *rig,
                       const gtl_mat3 *to_world);

// Loads RT and TR for a `rigid` transform within the frame, and gives the frame's lights in its
// space; or with null for both, for the frame itself.
void gtl_frame_load(gtl_gte *gte, const gtl_view_frame *frame, const gtl_transform *rigid,
                    uint32_t lights[5]);

// Moves TR, for positions that count from 4096 times `origin`.
void gtl_frame_move_origin(gtl_gte *gte, const gtl_vec3 *origin);

// Negates LLM, which lights the other side of every face.
void gtl_frame_turn_lights_over(gtl_gte *gte);

#endif
