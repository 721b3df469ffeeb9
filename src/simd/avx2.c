#include "simd/kernel_set.h"

#ifdef HAS_X86_KERNELS
#include <immintrin.h>

#define KERNEL_SET gtl_avx2_kernels
#define TARGET __attribute__((target("avx2")))
#define LANES 8
#define INTRINSIC(name) _mm256_##name
#define FILL_LANES(...) __VA_ARGS__, __VA_ARGS__

typedef __m256i native;

#include "simd/x86_lanes.h"

LANES_INLINE void lanes_store_halves(uint16_t *target, lanes value) {
    __m128i low = _mm256_castsi256_si128((native)value);
    __m128i high = _mm256_extracti128_si256((native)value, 1);
    _mm_storeu_si128((__m128i_u *)target, _mm_packus_epi32(low, high));
}

// Loading in halves spares a shuffle across them.
LANES_INLINE vectors vectors_load(const gtl_vec3 *source) {
    const __m128i_u *pairs = (const __m128i_u *)source;
    __m256 a = (__m256)_mm256_loadu2_m128i(&pairs[2], &pairs[0]);
    __m256 b = (__m256)_mm256_loadu2_m128i(&pairs[3], &pairs[1]);
    return (vectors){(lanes)_mm256_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0)),
                     (lanes)_mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1))};
}

#include "simd/kernels.h"
#endif
