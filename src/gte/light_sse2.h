// A short cut through the commands that take a normal, with sf and lm set: the three rows at once,
// in the SSE2 that every x86-64 processor has.
#ifndef SRC_GTE_LIGHT_SSE2_H
#define SRC_GTE_LIGHT_SSE2_H

#include <emmintrin.h>

#include "gte/arithmetic.h"

// Three 32-bit lanes, each a row times the 16-bit vector (x, y, z, 0), shifted right by 12.
ALWAYS_INLINE __m128i multiply_rows(const int16_t *matrix, __m128i vector) {
    __m128i rows = _mm_unpacklo_epi64(_mm_loadu_si64(matrix), _mm_loadu_si64(matrix + 3));
    __m128 first = (__m128)_mm_madd_epi16(rows, _mm_unpacklo_epi64(vector, vector));
    __m128 last = (__m128)_mm_madd_epi16(_mm_loadu_si64(matrix + 6), vector);
    __m128i xy = (__m128i)_mm_shuffle_ps(first, last, _MM_SHUFFLE(2, 0, 2, 0));
    __m128i z = (__m128i)_mm_shuffle_ps(first, last, _MM_SHUFFLE(3, 1, 3, 1));
    // Their sum may need 33 bits; their mean does not.
    __m128i mean = _mm_add_epi32(_mm_and_si128(xy, z), _mm_srai_epi32(_mm_xor_si128(xy, z), 1));
    return _mm_srai_epi32(mean, 11);
}

// A bit for each of the first three lanes that lies outside 0 to `high`, in FLAG's order.
ALWAYS_INLINE uint32_t lanes_outside(__m128i value, int32_t high) {
    __m128i outside = _mm_or_si128(value, _mm_cmpgt_epi32(value, _mm_set1_epi32(high)));
    return (uint32_t)_mm_movemask_ps((__m128)_mm_shuffle_epi32(outside, _MM_SHUFFLE(3, 0, 1, 2))) &
           7;
}

// BK + LCM * L for V0, V1 or V2. Returns false, having changed nothing, where that saturates IR.
ALWAYS_INLINE bool gather_light(operation *op, int index, __m128i *light) {
    const gtl_gte *gte = op->gte;
    int32_t xy = gte->values[GTL_VXY0 + 2 * index], z = gte->values[GTL_VZ0 + 2 * index] & 0xFFFF;
    __m128i normal = _mm_unpacklo_epi32(_mm_cvtsi32_si128(xy), _mm_cvtsi32_si128(z));
    __m128i strengths = multiply_rows(matrix_at(gte, GTL_LLM), normal);
    __m128i ir = _mm_max_epi16(_mm_packs_epi32(strengths, strengths), _mm_setzero_si128());
    *light = _mm_add_epi32(multiply_rows(matrix_at(gte, GTL_LCM), ir),
                           _mm_loadu_si128((const __m128i_u *)&gte->values[GTL_RBK]));
    // PMADDWD can overflow for one pair of factors alone.
    if (RARELY(lanes_outside(*light, INT16_MAX) ||
               (uint32_t)xy == gtl_pair_word(INT16_MIN, INT16_MIN))) {
        return false;
    }
    op->flag |= lanes_outside(strengths, INT16_MAX) * GTL_FLAG_IR(2);
    return true;
}

ALWAYS_INLINE triple triple_of(__m128i value) {
    typedef int32_t four __attribute__((vector_size(16)));
    return (triple){{((four)value)[0], ((four)value)[1], ((four)value)[2]}};
}

ALWAYS_INLINE __m128i tint_light(const operation *op, __m128i light) {
    const __m128i zero = _mm_setzero_si128();
    __m128i tint = _mm_unpacklo_epi8(_mm_cvtsi32_si128(op->gte->values[GTL_RGBC]), zero);
    return _mm_srli_epi32(_mm_madd_epi16(light, _mm_unpacklo_epi16(tint, zero)), 8);
}

// For a result that is both MAC and IR.
ALWAYS_INLINE void push_light(operation *op, __m128i light) {
    __m128i channels = _mm_srai_epi32(light, 4);
    op->flag |= lanes_outside(channels, 0xFF) * GTL_FLAG_COLOR(2);
    channels = _mm_packs_epi32(channels, channels);
    uint32_t color = (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(channels, channels)) & 0xFFFFFF;
    push_fifo(op->gte, GTL_RGB0, GTL_RGB2, color | (op->gte->words[GTL_RGBC] & 0xFF000000));
    op->mac = op->ir = triple_of(light);
    store_results(op);
}

#endif
