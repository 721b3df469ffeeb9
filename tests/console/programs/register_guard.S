// guard_registers(function) returns a stand-in, which calls the function with the same arguments
// and stack but a mark in each register that it must preserve, and notes those that change.
#define KEPT 16, 17, 18, 19, 20, 21, 22, 23, 26, 27, 28, 30
#define MARK 0x5EED0000

    .bss
    .align 2
    .globl spoiled_registers
spoiled_registers:  .space 4
saved:              .space 4 * 32 // by register number, with the function in place of $0

    .text
    .globl guard_registers
guard_registers:
    sw      $a0, saved
    la      $v0, guarded_call
    jr      $ra

    .globl guarded_call
guarded_call:
    la      $t0, saved
    sw      $sp, 4 * 29($t0)
    sw      $ra, 4 * 31($t0)
    .irp n, KEPT
    sw      $\n, 4 * \n($t0)
    li      $\n, MARK + \n
    .endr
    lw      $t9, 0($t0)
    jalr    $t9

    la      $t0, saved
    lw      $t1, spoiled_registers
    .macro note n // unless it equals $t2
    sne     $t2, $t2, $\n
    sll     $t2, \n
    or      $t1, $t2
    lw      $\n, 4 * \n($t0)
    .endm
    .irp n, KEPT
    li      $t2, MARK + \n
    note    \n
    .endr
    lw      $t2, 4 * 29($t0)
    note    29
    sw      $t1, spoiled_registers
    lw      $ra, 4 * 31($t0)
    jr      $ra

    .globl spoil_s3_and_k1
spoil_s3_and_k1:
    move    $s3, $zero
    move    $k1, $zero
    jr      $ra
