#include "simd/kernel_set.h"

#ifdef HAS_X86_KERNELS

// A test compiles this file for any processor by bringing its own intrinsics and TARGET.
#ifndef TARGET
#include <immintrin.h>
#define KERNEL_SET gtl_avx512_kernels
#define TARGET __attribute__((target("avx512f,avx512bw")))
#define INTRINSIC(name) _mm512_##name
typedef __m512i native;
#endif

#define LANES 16
#define FILL_LANES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

typedef uint16_t halves_in_memory __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

#include "simd/x86_lanes.h"

LANES_INLINE void lanes_store_halves(uint16_t *target, lanes value) {
    *(halves_in_memory *)target = __builtin_convertvector(value, halves_in_memory);
}

LANES_INLINE vectors vectors_load(const gtl_vec3 *source) {
    const lanes even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    native a = (native)lanes_load(source), b = (native)lanes_load(source + LANES / 2);
    return (vectors){(lanes)INTRINSIC(permutex2var_epi32)(a, (native)even, b),
                     (lanes)INTRINSIC(permutex2var_epi32)(a, (native)(even + 1), b)};
}

#include "simd/kernels.h"
#endif
