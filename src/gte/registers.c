#include "gte/arithmetic.h"

void gtl_gte_init(gtl_gte *gte) {
    for (unsigned reg = 0; reg < 64; reg++) {
        gte->words[reg] = 0;
    }
    gte->simd = 0;
}

static uint32_t leading_sign_bits(uint32_t value) {
    uint32_t magnitude = value >> 31 ? ~value : value;
    return magnitude ? (uint32_t)__builtin_clz(magnitude) : 32;
}

void gtl_gte_write_special(gtl_gte *gte, unsigned reg, uint32_t value) {
    switch (reg) {
    case GTL_SXYP:
        push_fifo(gte, GTL_SXY0, GTL_SXY2, value);
        break;
    case GTL_IRGB:
        for (unsigned i = 0; i < 3; i++) {
            gte->words[GTL_IR1 + i] = (value >> 5 * i & 31) << 7;
        }
        break;
    case GTL_LZCS:
        gte->words[GTL_LZCS] = value;
        gte->words[GTL_LZCR] = leading_sign_bits(value);
        break;
    case GTL_FLAG:
        set_flag(gte, value & 0x7FFFF000);
        break;
    default: // ORGB and LZCR are read-only
        break;
    }
}

uint32_t gtl_gte_read_orgb(const gtl_gte *gte) {
    uint32_t color = 0;
    for (unsigned i = 0; i < 3; i++) {
        color |= (uint32_t)clamp(gte->values[GTL_IR1 + i] >> 7, 0, 31) << 5 * i;
    }
    return color;
}
