// What AVX2 and AVX-512 share. The including file defines `native`, the intrinsics' type, and
// INTRINSIC(name), which gives a name the prefix for that type.
#ifndef SRC_SIMD_X86_LANES_H
#define SRC_SIMD_X86_LANES_H

#include "simd/vector_lanes.h"

#define APPLY(name, a, b) ((lanes)INTRINSIC(name)((native)(a), (native)(b)))

// Each lane holds a pair of 16-bit values, for PMADDWD. A row has zero beside its z.
typedef struct vectors {
    lanes xy, z;
} vectors;

typedef vectors matrix_row;

LANES_INLINE lanes lanes_min(lanes a, lanes b) {
    return APPLY(min_epi32, a, b);
}

LANES_INLINE lanes lanes_max(lanes a, lanes b) {
    return APPLY(max_epi32, a, b);
}

// Rearranges each 16 bytes; a negative index gives zero.
LANES_INLINE lanes shuffle_bytes(lanes value, int32_t a, int32_t b, int32_t c, int32_t d) {
    return APPLY(shuffle_epi8, value, ((lanes){FILL_LANES(a, b, c, d)}));
}

LANES_INLINE lanes lanes_byte(lanes value, int index) {
    int32_t first = ~0xFF + index;
    return index == 0 ? value & 0xFF
                      : shuffle_bytes(value, first, first + 4, first + 8, first + 12);
}

LANES_INLINE lanes multiply_halves(lanes a, lanes b) {
    return APPLY(madd_epi16, a, b);
}

LANES_INLINE lanes saturated_pairs(lanes low, lanes high) {
    return shuffle_bytes(APPLY(packs_epi32, low, high), 0x09080100, 0x0B0A0302, 0x0D0C0504,
                         0x0F0E0706);
}

LANES_INLINE lanes pack_screen(lanes x, lanes y, int16_t centre_x, int16_t centre_y) {
    lanes centre = lanes_of((int32_t)gtl_pair_word(centre_x, centre_y));
    lanes pairs = APPLY(adds_epi16, (lanes)((ulanes)x >> 16) | (y & ~0xFFFF), centre);
    return APPLY(min_epi16, APPLY(max_epi16, pairs, lanes_of(~0x03FF03FF)), lanes_of(0x03FF03FF));
}

// Each 16 bytes of an argument hold four 16-bit values of one channel, then four of the next.
LANES_INLINE lanes merge_channels(lanes red_green, lanes blue_code) {
    return shuffle_bytes(APPLY(packus_epi16, red_green, blue_code), 0x0C080400, 0x0D090501,
                         0x0E0A0602, 0x0F0B0703);
}

LANES_INLINE lanes pack_color(const lanes channels[3], lanes tint) {
    return merge_channels(APPLY(packs_epi32, channels[0], channels[1]),
                          APPLY(packs_epi32, channels[2], (ulanes)tint >> 24));
}

// Channel `first` and the next, laid out for merge_channels.
LANES_INLINE lanes two_channels(lanes color, int first) {
    int32_t pair = ~0x00FF00FF + 0x00040000 + first * 0x00010001;
    return shuffle_bytes(color, pair, pair + 0x00080008, pair + 0x00010001, pair + 0x00090009);
}

// In 16 bits, with the code lit by 1.0. A negative light stays negative, and ends as zero.
LANES_INLINE lanes tint_color(const lanes light[3], lanes tint) {
    lanes red_green = two_channels(tint, 0) << 4, blue_code = two_channels(tint, 2) << 4;
    return merge_channels(
        APPLY(mulhi_epi16, APPLY(packs_epi32, light[0], light[1]), red_green),
        APPLY(mulhi_epi16, APPLY(packs_epi32, light[2], lanes_of(GTL_ONE)), blue_code));
}

LANES_INLINE vectors vectors_positive(lanes x, lanes y, lanes z) {
    return (vectors){APPLY(max_epi16, saturated_pairs(x, y), lanes_of(0)),
                     lanes_min(lanes_max(z, lanes_of(0)), lanes_of(INT16_MAX))};
}

LANES_INLINE matrix_row row_of(const int16_t row[3]) {
    return (matrix_row){lanes_of((int32_t)gtl_pair_word(row[0], row[1])),
                        lanes_of((uint16_t)row[2])};
}

LANES_INLINE lanes vectors_dot(vectors v, matrix_row row) {
    return APPLY(madd_epi16, v.xy, row.xy) + APPLY(madd_epi16, v.z, row.z);
}

#endif
