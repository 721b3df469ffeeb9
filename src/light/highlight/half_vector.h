// Blinn-Phong's half vector where the light is nearly opposite the eye. L + V is then so short that
// the last bits of L and V decide its direction.
#ifndef SRC_LIGHT_HIGHLIGHT_HALF_VECTOR_H
#define SRC_LIGHT_HIGHLIGHT_HALF_VECTOR_H

#include "light/highlight/passes.h"

// As in the float models, there is no half vector where |L + V| is below 1/10,000.
#define SHORTEST_SUM(fraction_bits) ((1u << (fraction_bits)) / 10000)

static inline gtl_point offset_to(const gtl_surface_origin *origin, gtl_vec3 position) {
    int32_t mask = origin->position_mask ? -1 : 0;
    return (gtl_point){origin->at.x - (position.x & mask), origin->at.y - (position.y & mask),
                       origin->at.z - (position.z & mask)};
}

// Finds H, with 17 fraction bits, or returns false where there is none. Neither the light nor the
// eye may be on the position. The assembly calls it too, and keeps constants in the GTE meanwhile:
// it may change only IR0 to IR3, MAC1 to MAC3, the colour FIFO, LZCS and FLAG.
bool gtl_precise_half_vector(gtl_gte *gte, const gtl_surface *surface,
                             const gtl_prepared_light *light, const gtl_vec3 *position,
                             gtl_point *half);

#endif
