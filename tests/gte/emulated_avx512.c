// The AVX-512 kernels over SIMDe's intrinsics, so that any x86 processor can test their logic.
#ifdef __x86_64__
#include <simde/x86/avx512.h>

#define KERNEL_SET emulated_avx512_kernels
#define TARGET
#define INTRINSIC(name) simde_mm512_##name
typedef simde__m512i native;

#include "simd/avx512.c" // NOLINT(bugprone-suspicious-include)
#endif
