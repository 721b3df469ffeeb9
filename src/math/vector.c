#include <gtelight/math.h>

#include "math/fixed.h"

uint32_t gtl_sqrt(uint32_t value) {
    uint32_t root = 0;
    for (uint32_t bit = 1u << 30; bit; bit >>= 2) {
        uint32_t trial = root + bit;
        root >>= 1;
        if (value >= trial) {
            value -= trial;
            root += bit;
        }
    }
    return root;
}

uint32_t gtl_sqrt_up(uint64_t value) {
    uint32_t below = 0;
    for (uint32_t bit = 1u << 31; bit; bit >>= 1) {
        if ((uint64_t)(below | bit) * (below | bit) < value) {
            below |= bit;
        }
    }
    return value ? below + 1 : 0;
}

static int16_t unit_element(int32_t sign, uint32_t size, uint32_t length) {
    int32_t unit = (int32_t)((size * GTL_ONE + length / 2) / length);
    return (int16_t)(sign < 0 ? -unit : unit);
}

gtl_vec3 gtl_normalize(int32_t x, int32_t y, int32_t z) {
    uint32_t a = magnitude(x), b = magnitude(y), c = magnitude(z);
    if (!(a | b | c)) {
        return (gtl_vec3){0, 0, 0, 0};
    }
    // The largest gets 15 bits, the most at which three squares fit a word.
    while ((a | b | c) >= 1u << 15) {
        a >>= 1, b >>= 1, c >>= 1;
    }
    while ((a | b | c) < 1u << 14) {
        a <<= 1, b <<= 1, c <<= 1;
    }
    uint32_t length = gtl_sqrt(a * a + b * b + c * c);
    return (gtl_vec3){unit_element(x, a, length), unit_element(y, b, length),
                      unit_element(z, c, length), 0};
}

int32_t gtl_vec3_dot(gtl_vec3 a, gtl_vec3 b) {
    return (int32_t)(((int64_t)(a.x * b.x) + a.y * b.y + a.z * b.z) >> 12);
}

gtl_vec3 gtl_vec3_cross(gtl_vec3 a, gtl_vec3 b) {
    return (gtl_vec3){saturate_i16((a.y * b.z - a.z * b.y) >> 12),
                      saturate_i16((a.z * b.x - a.x * b.z) >> 12),
                      saturate_i16((a.x * b.y - a.y * b.x) >> 12), 0};
}
