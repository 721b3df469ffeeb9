#include "light/highlight/half_vector.h"

#include "light/inverse_root.h"

enum { FRACTION_BITS = 29 };

ALWAYS_INLINE int32_t high_product(int32_t a, int32_t b) {
    return (int32_t)((int64_t)a * b >> 32);
}

// Adds the unit vector toward `origin`, good to the last few of its FRACTION_BITS.
__attribute__((noinline)) static void add_unit_vector(gtl_gte *gte, gtl_point *sum,
                                                      const gtl_surface_origin *origin,
                                                      const gtl_vec3 *position) {
    gtl_point way = offset_to(origin, *position);
    uint32_t spare = leading_zeros(gte, magnitude(way.x) | magnitude(way.y) | magnitude(way.z)) - 1;
    int32_t x = shifted_left(way.x, spare), y = shifted_left(way.y, spare);
    int32_t z = shifted_left(way.z, spare);
    load_ir(gte, x >> 17, y >> 17, z >> 17);
    inverse_root root = inverse_root_of(gte, ir_squared(gte));
    int32_t scale = root.scale << (15 + root.shift);
    x = high_product(x, scale), y = high_product(y, scale), z = high_product(z, scale);

    // The squared length is now 1 + 2 e, whose inverse root is 1 - e + 1.5 e^2. e has 32 fraction
    // bits, and is below 1/3,000.
    int64_t square = (int64_t)x * x + (int64_t)y * y + (int64_t)z * z;
    int32_t e = (int32_t)((square >> (2 * FRACTION_BITS - 31)) - ((int64_t)1 << 31));
    int32_t excess = e - high_product(e, e + e / 2);
    sum->x += x - high_product(excess, x);
    sum->y += y - high_product(excess, y);
    sum->z += z - high_product(excess, z);
}

bool gtl_precise_half_vector(gtl_gte *gte, const gtl_surface *surface,
                             const gtl_prepared_light *light, const gtl_vec3 *position,
                             gtl_point *half) {
    half->x = half->y = half->z = 0;
    add_unit_vector(gte, half, &light->origin, position);
    add_unit_vector(gte, half, &surface->eye, position);
    direction sum = direction_of(gte, half->x, half->y, half->z);
    half->x = sum.x, half->y = sum.y, half->z = sum.z;
    return sum.length >= SHORTEST_SUM(FRACTION_BITS);
}
