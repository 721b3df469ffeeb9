// An interrupt handler that takes what a game's may: k0, k1, its gp, and the stack below sp.
#include "ps1/registers.h"

#define GAME_GP 0x12340000
#define STACK_PAGE 0x801F
#define STATUS_VECTORS_IN_ROM 0x400000
#define STATUS_HARDWARE_LINE 0x400
#define CAUSE_CODE 0x7C
#define GTE_COMMAND_TOP_BITS 0x25
#define RAM_VECTOR 0x80
#define ROM_VECTOR 0xBFC00180
#define IRQ_STATUS 0x1F801070

    .set noreorder
    .set noat

.macro count_in counter
    lui     $k0, %hi(\counter)
    lw      $k1, %lo(\counter)($k0)
    nop
    addiu   $k1, 1
    sw      $k1, %lo(\counter)($k0)
.endm

    .text
    .globl interrupts_enable
interrupts_enable:
    li      $gp, GAME_GP
    lw      $t0, vector
    nop
    sw      $t0, RAM_VECTOR($zero)
    sw      $zero, RAM_VECTOR + 4($zero)
    mfc0    $t0, PS1_COP0_STATUS
    li      $t1, ~STATUS_VECTORS_IN_ROM
    and     $t0, $t1
    ori     $t0, STATUS_HARDWARE_LINE | PS1_STATUS_INTERRUPTS
    mtc0    $t0, PS1_COP0_STATUS
    jr      $ra
    nop

vector:
    j       handler

handler:
    mfc0    $k0, PS1_COP0_CAUSE
    li      $k1, ROM_VECTOR
    andi    $k0, CAUSE_CODE
    beqz    $k0, 1f
    nop
    jr      $k1 // which reports the crash
    nop

1:  count_in interrupt_count
    li      $k0, GAME_GP
    xor     $k0, $gp
    srl     $k1, $sp, 16
    xori    $k1, STACK_PAGE
    or      $k0, $k1
    beqz    $k0, 2f
    nop
    count_in interrupt_faults
    b       3f
    nop
2:  .irp below, 4, 8, 12, 16, 20, 24, 28, 32
    sw      $gp, -\below($sp)
    .endr

    // The hardware has already run a GTE command that it interrupts.
3:  li      $k0, IRQ_STATUS
    sw      $zero, 0($k0)
    mfc0    $k0, PS1_COP0_EPC
    nop
    lw      $k1, 0($k0)
    nop
    srl     $k1, 25
    xori    $k1, GTE_COMMAND_TOP_BITS
    sltiu   $k1, 1
    sll     $k1, 2
    addu    $k0, $k1
    jr      $k0
    rfe

    .bss
    .balign 4
    .globl interrupt_count, interrupt_faults
interrupt_count:
    .space 4
interrupt_faults:
    .space 4
