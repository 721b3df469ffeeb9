// Baked light alone, which needs none of the GTE's control registers.
#include "cop2/registers.inc"

// void(gtl_color *colors, const gtl_color *baked, uint32_t count, uint32_t tint), with a count above
// zero. With IR0 zero, DCPL is RGBC * IR, so the baked light goes in whole as the colour.
FUNCTION gtl_cop2_tint_baked, gtl_cop2_tint_baked
    lw      $t3, 0($a1)
    mtc2    $zero, IR0
    sll     $t0, $a3, 5
    srl     $t1, $a3, 3
    srl     $t2, $a3, 11
    andi    $t0, 0x1FE0
    andi    $t1, 0x1FE0
    andi    $t2, 0x1FE0
    sll     $a2, 2
    addu    $a2, $a1
    mtc2    $t0, IR1
1:  mtc2    $t1, IR2
    mtc2    $t2, IR3
    mtc2    $t3, RGBC
    addiu   $a1, 4
    addiu   $a0, 4
    cop2    GTL_DCPL
    lw      $t3, 0($a1)
    swc2    RGB2, -4($a0)
    bne     $a1, $a2, 1b
    mtc2    $t0, IR1
    jr      $ra
    nop
END gtl_cop2_tint_baked
