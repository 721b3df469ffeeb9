#include "simd/kernel_set.h"

#ifdef HAS_NEON_KERNELS
#include <arm_neon.h>

#define KERNEL_SET gtl_neon_kernels
#define TARGET
#define LANES 4

#include "simd/vector_lanes.h"

typedef int16x4x4_t vectors;
typedef int16x4_t matrix_row;

LANES_INLINE lanes lanes_min(lanes a, lanes b) {
    return vminq_s32(a, b);
}

LANES_INLINE lanes lanes_max(lanes a, lanes b) {
    return vmaxq_s32(a, b);
}

LANES_INLINE void lanes_store_halves(uint16_t *target, lanes value) {
    vst1_u16(target, vmovn_u32((ulanes)value));
}

LANES_INLINE lanes lanes_byte(lanes value, int index) {
    return value >> 8 * index & 0xFF;
}

LANES_INLINE lanes multiply_halves(lanes a, lanes b) {
    return a * b;
}

LANES_INLINE lanes pack_screen(lanes x, lanes y, int16_t centre_x, int16_t centre_y) {
    int16x8_t centre = (int16x8_t)vdupq_n_u32(gtl_pair_word(centre_x, centre_y));
    int16x8_t pairs = vqaddq_s16(vtrn2q_s16((int16x8_t)x, (int16x8_t)y), centre);
    return (lanes)vminq_s16(vmaxq_s16(pairs, vdupq_n_s16(-0x400)), vdupq_n_s16(0x3FF));
}

// Turns four colours into four of each channel, or back.
LANES_INLINE uint8x16_t transpose_bytes(uint8x16_t bytes) {
    return vqtbl1q_u8(bytes, (uint8x16_t)(ulanes){0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703});
}

LANES_INLINE lanes merge_channels(int16x8_t red_green, int16x8_t blue_code) {
    return (lanes)transpose_bytes(vqmovun_high_s16(vqmovun_s16(red_green), blue_code));
}

LANES_INLINE int16x8_t saturate_both(lanes first, lanes second) {
    return vqmovn_high_s32(vqmovn_s32(first), second);
}

LANES_INLINE lanes pack_color(const lanes channels[3], lanes tint) {
    return merge_channels(saturate_both(channels[0], channels[1]),
                          saturate_both(channels[2], (lanes)((ulanes)tint >> 24)));
}

// In 16 bits, with the code lit by 1.0. A negative light stays negative, and ends as zero.
LANES_INLINE lanes tint_color(const lanes light[3], lanes tint) {
    uint8x16_t channels = transpose_bytes((uint8x16_t)tint);
    int16x8_t red_green = (int16x8_t)vshll_n_u8(vget_low_u8(channels), 3);
    int16x8_t blue_code = (int16x8_t)vshll_high_n_u8(channels, 3);
    return merge_channels(vqdmulhq_s16(saturate_both(light[0], light[1]), red_green),
                          vqdmulhq_s16(saturate_both(light[2], lanes_of(GTL_ONE)), blue_code));
}

LANES_INLINE vectors vectors_load(const gtl_vec3 *source) {
    return vld4_s16((const int16_t *)source);
}

LANES_INLINE vectors vectors_positive(lanes x, lanes y, lanes z) {
    const int16x4_t zero = vdup_n_s16(0);
    return (vectors){{vmax_s16(vqmovn_s32(x), zero), vmax_s16(vqmovn_s32(y), zero),
                      vmax_s16(vqmovn_s32(z), zero), zero}};
}

LANES_INLINE matrix_row row_of(const int16_t row[3]) {
    return (matrix_row){row[0], row[1], row[2], 0};
}

LANES_INLINE lanes vectors_dot(vectors v, matrix_row row) {
    lanes sum = vmull_lane_s16(v.val[0], row, 0);
    sum = vmlal_lane_s16(sum, v.val[1], row, 1);
    return vmlal_lane_s16(sum, v.val[2], row, 2);
}

#include "simd/kernels.h"
#endif
