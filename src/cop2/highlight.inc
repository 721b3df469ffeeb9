// What the passes over a surface's batch share. src/light/highlight has the same arithmetic in C.
#include "cop2/light.inc"
#include "light/highlight/layout.h"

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
