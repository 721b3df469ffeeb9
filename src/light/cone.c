#include "light/gather.h"
#include "light/inverse_root.h"

// The cone's edge is widened by the object's own width, so that even a hard one takes that long to
// cross. Inside the object, the strength tends to the cone's part of a sphere.
int32_t gtl_cone_strength(gtl_gte *gte, const gtl_light_source *spot, const gtl_vec3 *way,
                          uint32_t distance, uint32_t radius) {
    // By the chord, which forgives the rounding of both lengths where the cone is narrow.
    const gtl_vec3 *axis = &spot->to_light;
    load_ir(gte, way->x - axis->x, way->y - axis->y, way->z - axis->z);
    const int32_t cosine = GTL_CONE_ONE - (int32_t)(ir_squared(gte) >> 10);
    const int32_t outer = spot->cos_outer, inner = max_i32(spot->cos_inner, outer);
    const uint32_t sine_squared = (uint32_t)max_i32((1 << 30) - 1 - outer * outer, 1);
    const inverse_root root = inverse_root_of(gte, sine_squared);
    const uint32_t sine =
        multiply_high((uint32_t)root.scale << 16, sine_squared << 1) >> (14 - root.shift);
    const int32_t margin = 1 + ((int32_t)sine * ratio(radius, distance) >> 12);
    const int32_t low = outer - margin, high = min_i32(inner + margin, GTL_CONE_ONE);
    const int32_t t = ratio((uint32_t)max_i32(cosine - low, 0), (uint32_t)(high - low));
    if (distance > radius) {
        return t * t >> 12;
    }
    const int32_t outside = distance ? ratio(distance, radius) : 0;
    return ((t * t >> 12) * outside + ((GTL_CONE_ONE - outer) >> 4) * (GTL_ONE - outside)) >> 12;
}
