#include <gtelight/simd.h>

#include "simd/kernel_set.h"

static const struct {
    char name[12];
    const kernel_set *set;
} choices[GTL_SIMD_COUNT] = {
    [GTL_SIMD_BEST].name = "best",
    [GTL_SIMD_SCALAR].name = "scalar",
    [GTL_SIMD_PORTABLE].name = "portable",
    [GTL_SIMD_NEON].name = "neon",
    [GTL_SIMD_AVX2].name = "avx2",
    [GTL_SIMD_AVX512].name = "avx512",
    [GTL_SIMD_PORTABLE].set = &gtl_portable_kernels,
#ifdef HAS_NEON_KERNELS
    [GTL_SIMD_NEON].set = &gtl_neon_kernels,
#endif
#ifdef HAS_X86_KERNELS
    [GTL_SIMD_AVX2].set = &gtl_avx2_kernels,
    [GTL_SIMD_AVX512].set = &gtl_avx512_kernels,
#endif
};

#ifdef HAS_X86_KERNELS
#include <cpuid.h>

// Not __builtin_cpu_supports, which needs a global and a constructor from the compiler's runtime.
static gtl_simd best_simd(void) {
    const unsigned ymm_state = 0x06, zmm_state = 0xE6, avx512 = bit_AVX512F | bit_AVX512BW;
    unsigned eax, ebx, ecx, edx, saved_state;
    __cpuid(1, eax, ebx, ecx, edx);
    if (!(ecx & bit_OSXSAVE) || !(ecx & bit_AVX)) {
        return GTL_SIMD_PORTABLE;
    }
    __asm__ volatile("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
    __cpuid_count(7, 0, eax, ebx, ecx, edx);
    if ((saved_state & ymm_state) != ymm_state || !(ebx & bit_AVX2)) {
        return GTL_SIMD_PORTABLE;
    }
    bool wide = (saved_state & zmm_state) == zmm_state && (ebx & avx512) == avx512;
    return wide ? GTL_SIMD_AVX512 : GTL_SIMD_AVX2;
}
#else
static gtl_simd best_simd(void) {
    return choices[GTL_SIMD_NEON].set ? GTL_SIMD_NEON : GTL_SIMD_PORTABLE;
}
#endif

bool gtl_simd_available(gtl_simd simd) {
    return (unsigned)simd <= GTL_SIMD_PORTABLE ||
           ((unsigned)simd <= (unsigned)best_simd() && choices[simd].set);
}

bool gtl_simd_select(gtl_gte *gte, gtl_simd simd) {
    if (!gtl_simd_available(simd)) {
        return false;
    }
    gte->simd = (uint32_t)simd;
    return true;
}

gtl_simd gtl_simd_selected(const gtl_gte *gte) {
    return gte->simd == GTL_SIMD_BEST ? best_simd() : (gtl_simd)gte->simd;
}

const char *gtl_simd_name(gtl_simd simd) {
    return (unsigned)simd < GTL_SIMD_COUNT ? choices[simd].name : "unknown";
}

// The first batch asks the processor, as that takes microseconds in a virtual machine.
const kernel_set *gtl_selected_kernels(gtl_gte *gte) {
    if (gte->simd == GTL_SIMD_BEST) {
        gte->simd = (uint32_t)best_simd();
    }
    return choices[gte->simd].set;
}
