// The PC back end of <gtelight/gte.h>: a GTE in software.
#ifndef GTELIGHT_GTE_SOFTWARE_H
#define GTELIGHT_GTE_SOFTWARE_H

#include <gtelight/gte_names.h>
#include <gtelight/types.h>

#define GTL_CONSOLE 0

GTL_BEGIN_DECLS

// The fields are private. Each thread uses a GTE of its own, so none needs a lock.
typedef struct gtl_gte {
    // Each register as a read returns it, except SXYP, IRGB and ORGB, which are views of others.
    union {
        uint32_t words[64];
        int32_t values[64];
        int16_t halves[128];
    };
    uint32_t simd; // a gtl_simd
} gtl_gte;

void gtl_gte_init(gtl_gte *gte);

// Bits 25 to 31 are ignored. A command that the hardware does not define only clears FLAG.
void gtl_gte_execute(gtl_gte *gte, uint32_t command);

// Private: the registers whose access does more than move a word.
void gtl_gte_write_special(gtl_gte *gte, unsigned reg, uint32_t value);
uint32_t gtl_gte_read_orgb(const gtl_gte *gte);

// A register above 63 ignores writes. Inline, so that a constant `reg` leaves one store.
static inline void gtl_gte_write(gtl_gte *gte, unsigned reg, uint32_t value) {
    switch (reg) {
    case GTL_VZ0:
    case GTL_VZ1:
    case GTL_VZ2:
    case GTL_IR0:
    case GTL_IR1:
    case GTL_IR2:
    case GTL_IR3:
    case GTL_RT + 4:
    case GTL_LLM + 4:
    case GTL_LCM + 4:
    case GTL_H: // unsigned in the divider, yet read back with its sign extended
    case GTL_DQA:
    case GTL_ZSF3:
    case GTL_ZSF4:
        gte->values[reg] = (int16_t)value;
        break;
    case GTL_OTZ:
    case GTL_SZ0:
    case GTL_SZ1:
    case GTL_SZ2:
    case GTL_SZ3:
        gte->words[reg] = (uint16_t)value;
        break;
    case GTL_SXYP:
    case GTL_IRGB:
    case GTL_ORGB:
    case GTL_LZCS:
    case GTL_LZCR:
    case GTL_FLAG:
        gtl_gte_write_special(gte, reg, value);
        break;
    default:
        if (reg < 64) {
            gte->words[reg] = value;
        }
    }
}

// A register above 63 reads as zero.
static inline uint32_t gtl_gte_read(const gtl_gte *gte, unsigned reg) {
    if (reg == GTL_IRGB || reg == GTL_ORGB) {
        return gtl_gte_read_orgb(gte);
    }
    return reg < 64 ? gte->words[reg == GTL_SXYP ? GTL_SXY2 : reg] : 0;
}

#define gtl_gte_start gtl_gte_execute
#define gtl_gte_result gtl_gte_read

GTL_END_DECLS

#endif
