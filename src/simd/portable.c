// The kernels in plain C, one lane wide. It is also the reference for what each function means.
#include "gte/arithmetic.h"
#include "gte/divide.h"
#include "simd/kernel_set.h"

#define KERNEL_SET gtl_portable_kernels
#define TARGET
#define LANES 1
#define LANES_INLINE ALWAYS_INLINE

typedef int32_t lanes;
typedef uint32_t ulanes;
typedef int32_t any_word __attribute__((may_alias));

typedef struct vectors {
    int16_t x, y, z;
} vectors;

typedef vectors matrix_row;

LANES_INLINE lanes lanes_of(int32_t value) {
    return value;
}

LANES_INLINE lanes lanes_min(lanes a, lanes b) {
    return a < b ? a : b;
}

LANES_INLINE lanes lanes_max(lanes a, lanes b) {
    return a > b ? a : b;
}

// Any 32-bit objects, aligned to 4.
LANES_INLINE lanes lanes_load(const void *source) {
    return *(const any_word *)source;
}

LANES_INLINE void lanes_store(void *target, lanes value) {
    *(any_word *)target = value;
}

LANES_INLINE lanes lanes_gather(const uint32_t *words, lanes index) {
    return (lanes)words[index];
}

// Whether any lane is not zero.
LANES_INLINE bool lanes_any(lanes value) {
    return value;
}

// For values from 0 to 65535.
LANES_INLINE void lanes_store_halves(uint16_t *target, lanes value) {
    *target = (uint16_t)value;
}

LANES_INLINE lanes lanes_byte(lanes value, int index) {
    return value >> 8 * index & 0xFF;
}

// For factors that fit int16_t, the second of them not negative.
LANES_INLINE lanes multiply_halves(lanes a, lanes b) {
    return (int16_t)a * (int16_t)b;
}

// These two give the GTE's quotient, for h up to 32767. The first does what suits a pass of its
// own, and the second gets its result.
LANES_INLINE lanes lanes_begin_divide(lanes depth) {
    return depth;
}

LANES_INLINE lanes lanes_finish_divide(int32_t h, lanes depth, lanes begun) {
    (void)begun;
    return divide_overflows((uint32_t)h, (uint32_t)depth)
               ? QUOTIENT_MAX
               : (lanes)divide((uint32_t)h, (uint32_t)depth);
}

// SXY, from coordinates with 16 fraction bits and a centre in whole pixels.
LANES_INLINE lanes pack_screen(lanes x, lanes y, int16_t centre_x, int16_t centre_y) {
    return (lanes)gtl_pair_word((int16_t)clamp((x >> 16) + centre_x, -0x400, 0x3FF),
                                (int16_t)clamp((y >> 16) + centre_y, -0x400, 0x3FF));
}

// Saturates channels that fit int16_t, and adds the tint's code.
LANES_INLINE lanes pack_color(const lanes channels[3], lanes tint) {
    lanes color = tint & ~0xFFFFFF;
    FOR_EACH_AXIS(i) {
        color |= clamp(channels[i], 0, 0xFF) << 8 * i;
    }
    return color;
}

// NCCS's colour, from the light before it is saturated.
LANES_INLINE lanes tint_color(const lanes light[3], lanes tint) {
    lanes channels[3];
    FOR_EACH_AXIS(i) {
        channels[i] = multiply_halves(clamp(light[i], 0, INT16_MAX), lanes_byte(tint, i)) >> 12;
    }
    return pack_color(channels, tint);
}

LANES_INLINE vectors vectors_load(const gtl_vec3 *source) {
    return (vectors){source->x, source->y, source->z};
}

// Saturates as lm does, to the range from 0 to 32767.
LANES_INLINE vectors vectors_positive(lanes x, lanes y, lanes z) {
    return (vectors){(int16_t)clamp(x, 0, INT16_MAX), (int16_t)clamp(y, 0, INT16_MAX),
                     (int16_t)clamp(z, 0, INT16_MAX)};
}

LANES_INLINE matrix_row row_of(const int16_t row[3]) {
    return (matrix_row){row[0], row[1], row[2]};
}

// For a row whose magnitudes sum to less than 65536.
LANES_INLINE lanes vectors_dot(vectors v, matrix_row row) {
    return v.x * row.x + v.y * row.y + v.z * row.z;
}

#include "simd/kernels.h"
