#include <gtelight/math.h>

#include "math/fixed.h"

enum { QUARTER_TURN = GTL_TURN / 4 };

// sin(pi/2 * x) = x * (a - x^2 * (b - x^2 * (c - ...))) by Taylor's series, with 31 fraction bits.
// Six terms round as the true sine does at all 1,025 angles, in a tenth of a table's size.
static const uint32_t series[] = {7728, 344545, 10053990, 171138612, 1387197337, 3373259426u};

static int16_t quarter_sine(uint32_t angle) {
    if (angle == QUARTER_TURN) {
        return GTL_ONE;
    }
    uint32_t x = angle << 22;
    uint32_t square = angle * angle << 12;
    uint32_t sum = 0;
    for (size_t i = 0; i < sizeof series / sizeof series[0]; i++) {
        sum = series[i] - multiply_high(square, sum);
    }
    return (int16_t)((multiply_high(x, sum) + (1u << 18)) >> 19);
}

int16_t gtl_sin(int32_t angle) {
    uint32_t within_half = (uint32_t)angle % (2 * QUARTER_TURN);
    int16_t size =
        quarter_sine(within_half > QUARTER_TURN ? 2 * QUARTER_TURN - within_half : within_half);
    return (int16_t)((uint32_t)angle & 2 * QUARTER_TURN ? -size : size);
}

int16_t gtl_cos(int32_t angle) {
    return gtl_sin(add_i32(angle, QUARTER_TURN));
}
