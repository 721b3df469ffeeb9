// The rarer passes over shades. Part of faces.S. Their C versions are in shade/passes.c. Each is a
// cluster_pass.

#define COLORS $a0
#define END_COLORS $a2
#define TINTS $a3

// Sets those three, and t8 and t9 for SCALE_TINT. Leaves the geometry in v0, and the cluster in v1.
.macro START_TINTED
    move    $v1, $a2
    lw      $v0, RUN_GEOMETRY($a1)
    lw      $t0, RUN_STYLE($a1)
    lw      COLORS, RUN_CACHE($a1)
    lbu     END_COLORS, CLUSTER_SHADE_COUNT($v1)
    lw      TINTS, CLUSTER_FIRST_TINT($v1)
    lw      $t1, GEOMETRY_TINTS($v0)
    addiu   COLORS, CACHE_COLOR
    sll     END_COLORS, 2
    addu    END_COLORS, COLORS
    sll     TINTS, 2
    addu    TINTS, $t1
    andi    $t8, $t0, STYLE_TEXTURED
    beqz    $t8, 9f
    move    $t9, $zero
    li      $t8, 0x7F7F7F
    li      $t9, 0x030303
9:
.endm

// tint_for_texture, where t8 and t9 hold its two masks; where they are zero, nothing.
.macro SCALE_TINT tint
    srl     $v0, \tint, 1
    srl     $v1, \tint, 6
    and     $v0, $t8
    and     $v1, $t9
    subu    \tint, $v0
    addu    \tint, $v1
.endm

// A tint as t0 to t2, where 4096 is 128.
.macro SPREAD_TINT tint
    sll     $t0, \tint, 5
    srl     $t1, \tint, 3
    srl     $t2, \tint, 11
    andi    $t0, 0x1FE0
    andi    $t1, 0x1FE0
    andi    $t2, 0x1FE0
.endm

// With the far colour black, DPCT scales three colours at once, which serves for a grey tint. It may
// write two colours past the last.
FUNCTION gtl_shade_baked
    lw      $v0, RUN_GEOMETRY($a1)
    lw      $a3, RUN_TINT($a1)
    lw      $a0, RUN_CACHE($a1)
    lw      $a1, CLUSTER_FIRST_BAKED($a2)
    lbu     $a2, CLUSTER_SHADE_COUNT($a2)
    lw      $v0, GEOMETRY_BAKED($v0)
    sll     $a1, 2
    srl     $t0, $a3, 8
    xor     $t0, $a3
    andi    $t0, 0xFFFF
    addu    $a1, $v0
    lw      $t3, 0($a1)
    sll     $a2, 2
    bnez    $t0, .Lcoloured_tint
    addu    $a2, $a1
    lw      $t4, 4($a1)
    cfc2    $t6, $21
    cfc2    $t7, $22
    cfc2    $t8, $23
    lw      $t5, 8($a1)
    mtc2    $a3, RGBC
    andi    $a3, 0xFF
    sll     $a3, 5
    li      $t0, 4096
    subu    $t0, $a3
    mtc2    $t0, IR0
    ctc2    $zero, $21
    ctc2    $zero, $22
    ctc2    $zero, $23
    mtc2    $t3, RGB0
    mtc2    $t4, RGB1
    mtc2    $t5, RGB2
    nop
    nop
1:  cop2    GTL_DPCT
    lw      $t3, 12($a1)
    lw      $t4, 16($a1)
    addiu   $a0, 12
    addiu   $a1, 12
    sltu    $v0, $a1, $a2
    lw      $t5, 8($a1)
    swc2    RGB0, CACHE_COLOR - 12($a0)
    swc2    RGB1, CACHE_COLOR - 8($a0)
    swc2    RGB2, CACHE_COLOR - 4($a0)
    mtc2    $t3, RGB0
    mtc2    $t4, RGB1
    mtc2    $t5, RGB2
    bnez    $v0, 1b
    nop
    ctc2    $t6, $21
    ctc2    $t7, $22
    jr      $ra
    ctc2    $t8, $23

    // With IR0 zero, DCPL is RGBC * IR, so the baked light goes in as the colour, under the tint's code.
.Lcoloured_tint:
    mtc2    $zero, IR0
    SPREAD_TINT $a3
    li      $t4, 0xFFFFFF
    and     $t5, $a3, $t4
    xor     $a3, $t5
    and     $t3, $t4
    or      $t3, $a3
    mtc2    $t0, IR1
1:  mtc2    $t1, IR2
    mtc2    $t2, IR3
    mtc2    $t3, RGBC
    addiu   $a1, 4
    addiu   $a0, 4
    cop2    GTL_DCPL
    lw      $t3, 0($a1)
    swc2    RGB2, CACHE_COLOR - 4($a0)
    and     $t3, $t4
    or      $t3, $a3
    bne     $a1, $a2, 1b
    mtc2    $t0, IR1
    jr      $ra
    nop
END gtl_shade_baked

FUNCTION gtl_shade_rig_tinted
    START_TINTED
    lw      $a1, CLUSTER_FIRST_NORMAL($v1)
    lw      $t1, GEOMETRY_NORMALS($v0)
    sll     $a1, 3
    addu    $a1, $t1

    // gtl_light_batch enters here, with the normals in a1.
    .globl gtl_cop2_light_tinted
gtl_cop2_light_tinted:
    lw      $t2, 0(TINTS)
    lw      $t0, 0($a1)
    lw      $t1, 4($a1)
    SCALE_TINT $t2
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mtc2    $t2, RGBC
    nop
    nop
1:  cop2    GTL_NCCS
    addiu   COLORS, 4
    beq     COLORS, END_COLORS, 2f
    addiu   TINTS, 4
    lw      $t2, 0(TINTS)
    lw      $t0, 8($a1)
    lw      $t1, 12($a1)
    SCALE_TINT $t2
    swc2    RGB2, -4(COLORS)
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mtc2    $t2, RGBC
    b       1b
    addiu   $a1, 8
2:  jr      $ra
    swc2    RGB2, -4(COLORS)
END gtl_shade_rig_tinted

// By DCPL, as for a coloured tint.
FUNCTION gtl_shade_baked_tinted
    START_TINTED
    lw      $a1, CLUSTER_FIRST_BAKED($v1)
    lw      $t1, GEOMETRY_BAKED($v0)
    lw      $t4, 0(TINTS)
    sll     $a1, 2
    addu    $a1, $t1
    lw      $t3, 0($a1)
    mtc2    $zero, IR0
    SCALE_TINT $t4
    SPREAD_TINT $t4
1:  mtc2    $t0, IR1
    mtc2    $t1, IR2
    mtc2    $t2, IR3
    mtc2    $t3, RGBC
    addiu   $a1, 4
    addiu   TINTS, 4
    cop2    GTL_DCPL
    lw      $t4, 0(TINTS)
    lw      $t3, 0($a1)
    SCALE_TINT $t4
    SPREAD_TINT $t4
    addiu   COLORS, 4
    bne     COLORS, END_COLORS, 1b
    swc2    RGB2, -4(COLORS)
    jr      $ra
    nop
END gtl_shade_baked_tinted
