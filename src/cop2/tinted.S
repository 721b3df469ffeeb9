// Lighting with a tint for each normal.
#include "cop2/registers.inc"

// tint_for_texture, where t8 and t9 hold its two masks; where they are zero, nothing.
.macro SCALE_TINT tint
    srl     $v0, \tint, 1
    srl     $v1, \tint, 6
    and     $v0, $t8
    and     $v1, $t9
    subu    \tint, $v0
    addu    \tint, $v1
.endm

// void (gtl_color *colors, const gtl_vec3 *normals, uint32_t count, const gtl_color *tints),
// which writes exactly `count` colours. The second entry scales the tints for a texture.
FUNCTION gtl_cop2_light_tinted
    move    $t8, $zero
    b       1f
    move    $t9, $zero
    .globl gtl_cop2_light_tinted_texture
gtl_cop2_light_tinted_texture:
    li      $t8, 0x7F7F7F
    li      $t9, 0x030303
1:  lw      $t2, 0($a3)
    lw      $t0, 0($a1)
    lw      $t1, 4($a1)
    SCALE_TINT $t2
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mtc2    $t2, RGBC
    sll     $a2, 2
    addu    $a2, $a0
2:  cop2    GTL_NCCS
    addiu   $a0, 4
    beq     $a0, $a2, 3f
    addiu   $a3, 4
    lw      $t2, 0($a3)
    lw      $t0, 8($a1)
    lw      $t1, 12($a1)
    SCALE_TINT $t2
    swc2    RGB2, -4($a0)
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mtc2    $t2, RGBC
    b       2b
    addiu   $a1, 8
3:  jr      $ra
    swc2    RGB2, -4($a0)
END gtl_cop2_light_tinted
