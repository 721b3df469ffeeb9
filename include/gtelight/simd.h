// Which kernels run the calls of <gtelight/batch.h> on a PC. All give the same results, and the
// default is the fastest that the processor has, so this header is for tests and benchmarks.
#ifndef GTELIGHT_SIMD_H
#define GTELIGHT_SIMD_H

#include <gtelight/gte.h>

GTL_BEGIN_DECLS

// Slowest first, after GTL_SIMD_BEST.
typedef enum gtl_simd {
    GTL_SIMD_BEST,     // the last one below that is available; the choice after gtl_gte_init
    GTL_SIMD_SCALAR,   // single GTE commands
    GTL_SIMD_PORTABLE, // plain C
    GTL_SIMD_NEON,     // 64-bit Arm
    GTL_SIMD_AVX2,
    GTL_SIMD_AVX512, // F and BW
    GTL_SIMD_COUNT
} gtl_simd;

// Whether this build, the processor and the operating system all support `simd`.
bool gtl_simd_available(gtl_simd simd);

// Returns false, and changes nothing, where `simd` is not available.
bool gtl_simd_select(gtl_gte *gte, gtl_simd simd);

// The kernels in use; never GTL_SIMD_BEST.
gtl_simd gtl_simd_selected(const gtl_gte *gte);

// "avx2" and the like.
const char *gtl_simd_name(gtl_simd simd);

GTL_END_DECLS

#endif
