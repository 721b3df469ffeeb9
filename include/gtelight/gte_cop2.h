// The console's back end of <gtelight/gte.h>: coprocessor 2 itself.
//
// These are macros, because a register or a command is part of the instruction and must be a
// constant even without optimisation. They see to the hardware's hazards:
//   - a write takes two instructions to land, and one to IRGB or LZCS three;
//   - a write does not wait for a running command, though a read or another command does;
//   - an interrupt can run a command twice or not at all if it sits in a branch's delay slot,
//     where the assembler would put it but for `.set noreorder`.
// The assembler itself keeps a read's load delay.
#ifndef GTELIGHT_GTE_COP2_H
#define GTELIGHT_GTE_COP2_H

#include <gtelight/gte_names.h>
#include <gtelight/types.h>

#define GTL_CONSOLE 1

typedef struct gtl_gte {
    uint8_t unused;
} gtl_gte;

// Sets the status register's bit that enables the coprocessor.
static inline void gtl_gte_init(gtl_gte *gte) {
    uint32_t status;
    gte->unused = 0;
    __asm__ volatile("mfc0 %0, $12\n nop" : "=r"(status));
    __asm__ volatile("mtc0 %0, $12\n nop\n nop" : : "r"(status | 0x40000000u));
}

#define gtl_gte_write(gte, reg, value)                                                             \
    __extension__({                                                                                \
        (void)(gte);                                                                               \
        uint32_t gtl_value_ = (value);                                                             \
        __asm__ volatile(".if %1 < 32\n mtc2 %z0, $%2\n .else\n ctc2 %z0, $%2\n .endif\n"          \
                         ".if %1 == 28 || %1 == 30\n nop\n .endif"                                 \
                         :                                                                         \
                         : "rJ"(gtl_value_), "i"(reg), "i"((reg) % 32));                           \
    })

#define GTL_COP2_READ(gte, reg, before)                                                            \
    __extension__({                                                                                \
        (void)(gte);                                                                               \
        uint32_t gtl_read_;                                                                        \
        __asm__ volatile(before ".if %1 < 32\n mfc2 %0, $%2\n .else\n cfc2 %0, $%2\n .endif"       \
                         : "=r"(gtl_read_)                                                         \
                         : "i"(reg), "i"((reg) % 32));                                             \
        gtl_read_;                                                                                 \
    })

#define GTL_COP2_COMMAND(gte, command, after)                                                      \
    __extension__({                                                                                \
        (void)(gte);                                                                               \
        __asm__ volatile(".set push\n .set noreorder\n nop\n nop\n cop2 %0\n" after ".set pop"     \
                         :                                                                         \
                         : "i"((command)&0x1FFFFFF));                                              \
    })

#define gtl_gte_read(gte, reg) GTL_COP2_READ(gte, reg, "nop\n nop\n")
#define gtl_gte_execute(gte, command) GTL_COP2_COMMAND(gte, command, "cfc2 $0, $31\n")

#define gtl_gte_start(gte, command) GTL_COP2_COMMAND(gte, command, "")
#define gtl_gte_result(gte, reg) GTL_COP2_READ(gte, reg, "")

#endif
