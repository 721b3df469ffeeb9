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

LANES_INLINE lanes pack_screen(lanes x, lanes y) {
    int16x8_t planes = vqmovn_high_s32(vqmovn_s32(x), y);
    planes = vminq_s16(vmaxq_s16(planes, vdupq_n_s16(-0x400)), vdupq_n_s16(0x3FF));
    const ulanes order = {0x09080100, 0x0B0A0302, 0x0D0C0504, 0x0F0E0706};
    return (lanes)vqtbl1q_u8((uint8x16_t)planes, (uint8x16_t)order);
}

LANES_INLINE lanes pack_color(const lanes channels[3], lanes tint) {
    int16x8_t red_green = vuzp1q_s16((int16x8_t)channels[0], (int16x8_t)channels[1]);
    int16x8_t blue_code = vuzp1q_s16((int16x8_t)channels[2], (int16x8_t)((ulanes)tint >> 24));
    const ulanes order = {0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703};
    return (lanes)vqtbl1q_u8(vqmovun_high_s16(vqmovun_s16(red_green), blue_code),
                             (uint8x16_t)order);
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
