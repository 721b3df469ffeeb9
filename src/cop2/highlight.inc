// What the passes over a surface's batch share. src/highlight has the same arithmetic in C.
#include "cop2/registers.inc"
#include "light/highlight/layout.h"

#define ONE 4096

#define SZ0 $16
#define MAC1 $25
#define MAC2 $26
#define MAC3 $27
#define ORGB $29
#define LZCR $31

// Control registers.
#define RT_0 $0
#define RT_1 $1
#define RT_2 $2
#define RT_3 $3
#define RT_4 $4
#define LLM_0 $8
#define LLM_1 $9
#define LLM_2 $10
#define LLM_3 $11
#define LLM_4 $12
#define RBK $13
#define GBK $14
#define BBK $15
#define LCM_0 $16
#define LCM_1 $17
#define LCM_2 $18
#define LCM_3 $19
#define LCM_4 $20

// One channel of a colour, in sixteenths and ready to round.
.macro SIXTEENTHS to, color, channel
.if \channel == 0
    sll     \to, \color, 4
.else
    srl     \to, \color, 8 * \channel - 4
.endif
    andi    \to, 0xFF0
    ori     \to, ROUNDING
.endm

.macro COLOR_TO_MAC color
    SIXTEENTHS $at, \color, 0
    mtc2    $at, MAC1
    SIXTEENTHS $at, \color, 1
    mtc2    $at, MAC2
    SIXTEENTHS $at, \color, 2
    mtc2    $at, MAC3
.endm

// Stores MAC + IR * power at `target`, with the code of `color`, which it changes.
.macro ADD_HIGHLIGHT power, color, target
    mtc2    \power, IR0
    srl     \color, 24
    nop
    cop2    GTL_GPL | GTL_SF
    swc2    RGB2, 0(\target)
    sb      \color, 3(\target)
.endm

// Saves or restores, by `access`, the first `count` of s0 to s8.
.macro SAVED_REGISTERS access, count
    .set    slot, 0
.irp register, $s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $fp
.if slot < \count
    \access \register, 4 * slot($sp)
.endif
    .set    slot, slot + 1
.endr
.endm
