// Stands in for the console's BIOS: it lets Mednafen load a PS-EXE, and reports exceptions.
#include "emulator/protocol.h"
#include "ps1/registers.h"

#define CACHE_CONTROL 0xFFFE0130
#define CACHE_AND_SCRATCHPAD_ON 0x1E988
#define EXCEPTION_VECTOR 0x180 // in ROM, while the status register's BEV bit is set
#define RAM_EXCEPTION_VECTOR 0x80
#define LOADER 0x6990 // Mednafen patches a call to its own loader in here
#define GP1 0x1F801814
#define GP1_PAL_MODE 0x08000008

    .set noreorder

.macro copy_to_ram source, destination, words
    la      $t0, \source
    .set offset, 0
    .rept \words
    lw      $t1, offset($t0)
    nop
    sw      $t1, \destination + offset($zero)
    .set offset, offset + 4
    .endr
.endm

.macro print text
    la      $t2, \text
    jal     print_text
    nop
.endm

    .text
    .globl reset
reset:
    li      $t0, CACHE_AND_SCRATCHPAD_ON
    sw      $t0, CACHE_CONTROL
    copy_to_ram return, EMULATOR_BIOS_B_ENTRY, 2
    copy_to_ram jump_to_exception, RAM_EXCEPTION_VECTOR, 4
    copy_to_ram trap, 0, 1 // or a call through a null pointer would slide into the vector
    lbu     $t0, EMULATOR_ROM_BASE + EMULATOR_ROM_REGION
    li      $t1, 'E'
    bne     $t0, $t1, loader
    nop
    li      $t0, GP1_PAL_MODE
    sw      $t0, GP1
    b       loader
    nop

return:
    jr      $ra
    nop

jump_to_exception:
    la      $k0, exception
    jr      $k0
    nop

trap:
    break

    .org EXCEPTION_VECTOR
exception:
    mfc0    $t0, PS1_COP0_CAUSE
    mfc0    $t1, PS1_COP0_EPC
    mfc0    $t2, PS1_COP0_BAD_ADDRESS
    li      $t3, EMULATOR_CRASHED
    sw      $t0, EMULATOR_CAUSE($zero)
    sw      $t1, EMULATOR_EPC($zero)
    sw      $t2, EMULATOR_BAD_ADDRESS($zero)
    sw      $t3, EMULATOR_ENDING($zero)
    print   end_mark
1:  b       1b
    nop

print_text:
    move    $t3, $ra
1:  lbu     $a0, 0($t2)
    li      $t0, EMULATOR_BIOS_B_ENTRY
    beqz    $a0, 2f
    addiu   $t2, 1
    jalr    $t0
    li      $t1, EMULATOR_BIOS_PUTCHAR
    b       1b
    nop
2:  jr      $t3
    nop

start_mark:
    .asciz EMULATOR_START_MARK
end_mark:
    .asciz EMULATOR_END_MARK

    .org EMULATOR_ROM_LAUNCH
    print   start_mark
    lw      $t0, EMULATOR_ROM_BASE + EMULATOR_ROM_ENTRY
    nop
    jr      $t0
    nop

    .org LOADER
loader:
    .org EMULATOR_ROM_SIZE
