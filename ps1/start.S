// The entry point. It relies on nothing that a BIOS or a loader may have set up.
#include "ps1/registers.h"

    .set noreorder
    .section .text.ps1_start, "ax"
    .globl ps1_start
ps1_start:
    // Interrupts off, so that no BIOS handler acknowledges what the drivers poll. GTE on.
    mfc0    $t0, PS1_COP0_STATUS
    li      $t1, ~PS1_STATUS_INTERRUPTS
    and     $t0, $t1
    li      $t1, PS1_STATUS_GTE
    or      $t0, $t1
    mtc0    $t0, PS1_COP0_STATUS

    la      $t0, ps1_bss_start
    la      $t1, ps1_bss_end
    beq     $t0, $t1, 2f
1:  addiu   $t0, 4
    bne     $t0, $t1, 1b
    sw      $zero, -4($t0)

    // A caller provides 16 bytes in which the callee may save its arguments.
2:  la      $sp, ps1_stack_top - 16
    jal     main
    nop
3:  b       3b
    nop
