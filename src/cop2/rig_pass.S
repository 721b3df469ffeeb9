// gtl_rig_pass: the rig's light on each normal, and its highlights for a distant viewer.
//
// Most normals are in no highlight. So the loops only test for one, by RT's rows and one read of
// ORGB, and call `add_highlights` for the rest.
//
// A loop fetches the next vertex while the GTE works, but only if there is one: an array may end
// where the scratchpad does.
#include "cop2/highlight.inc"

#define COLORS $a0
#define SURFACE $a1
#define NORMALS $a2
#define KEPT $a3 // from a colour to its kept tint; with none, zero is harmless
#define END_OF_COLORS $t9
#define WITHIN $t8 // ORGB for the normal in V0

// The loops have t0 to t7. Those that take one vertex at a time use them so:
#define NEXT_XY $t0
#define NEXT_Z $t1
#define NEXT_TINT $t2
#define TINTS $t3
#define TINT_STEP $t4
#define NEXT_BAKED $t5
#define BAKED $t6

// Only with highlights.
#define SAVED 9
#define FRAME 40
#define TO_TARGET $s0 // from a colour to its highlight
#define TABLE $s1
#define SHIFT $s2 // the table's, in five bits; negative for Phong
#define TARGET $s3
#define FACING $s4
#define HIGHLIGHT_XY $s5
#define HIGHLIGHT_Z_BLUE $s6
#define HIGHLIGHT_RED_GREEN $s7
#define RETURN $fp
#define STEP_COUNT SZ0

// Leaves the next vertex in V0 and RGBC, ready for a command.
.macro TAKE_VERTEX
    mtc2    NEXT_XY, VXY0
    mtc2    NEXT_Z, VZ0
    mtc2    NEXT_TINT, RGBC
    addu    $at, COLORS, KEPT
    sw      NEXT_TINT, 0($at)
.endm

.macro FETCH_VERTEX
    lw      NEXT_XY, 0(NORMALS)
    lw      NEXT_Z, 4(NORMALS)
    lw      NEXT_TINT, 0(TINTS)
    addiu   NORMALS, 8
    addu    TINTS, TINT_STEP
.endm

.macro FETCH_TRIPLE
    lw      $t0, 0(NORMALS)
    lw      $t1, 4(NORMALS)
    lw      $t2, 8(NORMALS)
    lw      $t3, 12(NORMALS)
    lw      $t4, 16(NORMALS)
    lw      $t5, 20(NORMALS)
.endm

// Into at, v0 and v1, with 12 fraction bits.
.macro UNPACK_BAKED
    sll     $at, NEXT_BAKED, 5
    srl     $v0, NEXT_BAKED, 3
    srl     $v1, NEXT_BAKED, 11
    andi    $at, 0x1FE0
    andi    $v0, 0x1FE0
    andi    $v1, 0x1FE0
.endm

// Lights as many whole triples as there are, with the tint in RGBC. END_OF_COLORS is 8 short
// meanwhile. Each triple's normals come from RAM while the GTE works on the one before.
.macro TRIPLES highlights
    addiu   END_OF_COLORS, -8
    sltu    $at, COLORS, END_OF_COLORS
    beqz    $at, 4f
    nop
    FETCH_TRIPLE
    mtc2    $t0, VXY0
1:  mtc2    $t1, VZ0
    mtc2    $t2, VXY1
    mtc2    $t3, VZ1
    mtc2    $t4, VXY2
    mtc2    $t5, VZ2
.if \highlights
    cop2    GTL_MULTIPLY(RT, V0, NONE) | GTL_SF
    addiu   COLORS, 12
    sltu    $v1, COLORS, END_OF_COLORS
    mfc2    WITHIN, ORGB
    cop2    GTL_MULTIPLY(RT, V1, NONE) | GTL_SF
    negu    $at, $v1 // the last triple is fetched again
    andi    $at, 24
    addu    NORMALS, $at
    mfc2    $t6, ORGB
    cop2    GTL_MULTIPLY(RT, V2, NONE) | GTL_SF
    or      $v0, WITHIN, $t6
    mfc2    $t7, ORGB
    cop2    GTL_NCCT
    FETCH_TRIPLE
    or      $v0, $t7
.else
    addiu   COLORS, 12
    sltu    $v1, COLORS, END_OF_COLORS
    cop2    GTL_NCCT
    beqz    $v1, 2f
    addiu   NORMALS, 24
    FETCH_TRIPLE
2:
.endif
    swc2    RGB0, -12(COLORS)
    swc2    RGB1, -8(COLORS)
.if \highlights
    bnez    $v0, 2f
.endif
    swc2    RGB2, -4(COLORS)
    bnez    $v1, 1b
    mtc2    $t0, VXY0
.if \highlights
    b       9f
2:  addu    TARGET, COLORS, TO_TARGET
    beqz    WITHIN, 3f
    addiu   TARGET, -12
    jal     add_highlights
    nop
3:  NEXT_OF_TRIPLE $t6, VXY1, VZ1
    NEXT_OF_TRIPLE $t7, VXY2, VZ2
    sltu    $v1, COLORS, END_OF_COLORS
    bnez    $v1, 1b
    mtc2    $t0, VXY0
9:  addiu   NORMALS, 24
.endif
4:  addiu   END_OF_COLORS, 8
.endm

// Adds the highlights of a triple's next normal, if it has any.
.macro NEXT_OF_TRIPLE within, xy, z
    beqz    \within, 5f
    addiu   TARGET, 4
    mfc2    $v0, \xy
    mfc2    $v1, \z
    mtc2    $v0, VXY0
    mtc2    $v1, VZ0
    jal     add_highlights
    move    WITHIN, \within
5:
.endm

// After triples, points TINTS at the one tint again, for the vertices that are left.
.macro ONE_TINT_AGAIN frame
    addiu   TINTS, $sp, \frame
    swc2    RGBC, 0(TINTS)
    move    TINT_STEP, $zero
.endm

// void (gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch, gtl_color *kept)
// It uses the stack slots that the caller leaves for those arguments.
FUNCTION gtl_rig_pass
    lw      $t7, SURFACE_FLAGS(SURFACE)
    lw      END_OF_COLORS, BATCH_COUNT($a2)
    lw      COLORS, BATCH_COLORS($a2)
    lw      TINTS, BATCH_TINTS($a2)
    lw      BAKED, BATCH_BAKED($a2)
    lw      $t0, SURFACE_COLORS + 0(SURFACE)
    lw      $t1, SURFACE_COLORS + 4(SURFACE)
    lw      $t2, SURFACE_COLORS + 8(SURFACE)
    sll     END_OF_COLORS, 2
    addu    END_OF_COLORS, COLORS
    ctc2    $t0, RBK
    ctc2    $t1, GBK
    beqz    KEPT, 1f
    ctc2    $t2, BBK
    subu    KEPT, COLORS
1:  bnez    TINTS, 2f
    li      TINT_STEP, 4
    addiu   TINTS, $a2, BATCH_TINT
    move    TINT_STEP, $zero
2:  andi    $at, $t7, SURFACE_RIG_LIT
    beqz    $at, unlit
    sw      $a2, 8($sp)

    lw      $t0, SURFACE_DIRECTIONS + 0(SURFACE)
    lw      $t1, SURFACE_DIRECTIONS + 4(SURFACE)
    lw      $t2, SURFACE_DIRECTIONS + 8(SURFACE)
    lw      $t5, SURFACE_DIRECTIONS + 12(SURFACE)
    lw      $t8, SURFACE_DIRECTIONS + 16(SURFACE)
    lw      NORMALS, BATCH_NORMALS($a2)
    ctc2    $t0, LLM_0
    ctc2    $t1, LLM_1
    ctc2    $t2, LLM_2
    ctc2    $t5, LLM_3
    ctc2    $t8, LLM_4
    lw      $t0, SURFACE_COLORS + 12(SURFACE)
    lw      $t1, SURFACE_COLORS + 16(SURFACE)
    lw      $t2, SURFACE_COLORS + 20(SURFACE)
    lw      $t5, SURFACE_COLORS + 24(SURFACE)
    lw      $t8, SURFACE_COLORS + 28(SURFACE)
    ctc2    $t0, LCM_0
    ctc2    $t1, LCM_1
    ctc2    $t2, LCM_2
    ctc2    $t5, LCM_3
    ctc2    $t8, LCM_4
    bnez    BAKED, over_baked
    andi    $at, $t7, SURFACE_HIGHLIGHTS
    bnez    $at, specular
    nop

    bnez    TINT_STEP, 6f
    nop
    lwc2    RGBC, 0(TINTS)
    TRIPLES 0
    beq     COLORS, END_OF_COLORS, 8f
    ONE_TINT_AGAIN 0
6:  FETCH_VERTEX
    b       9f
    addiu   END_OF_COLORS, -4
7:  FETCH_VERTEX
    swc2    RGB2, -4(COLORS)
9:  TAKE_VERTEX
    cop2    GTL_NCCS
    bne     COLORS, END_OF_COLORS, 7b
    addiu   COLORS, 4
    swc2    RGB2, -4(COLORS)
8:  jr      $ra
    nop

// The baked light joins BK, vertex by vertex. Any highlights then take a loop of their own.
over_baked:
    sw      $t7, 0($sp)
    cfc2    $t7, RBK
    cfc2    $t8, GBK
    sw      SURFACE, 4($sp)
    cfc2    $a1, BBK
    lw      NEXT_BAKED, 0(BAKED)
    FETCH_VERTEX
    UNPACK_BAKED
    b       2f
    addiu   END_OF_COLORS, -4
1:  lw      NEXT_BAKED, 4(BAKED)
    FETCH_VERTEX
    UNPACK_BAKED
    addiu   BAKED, 4
    swc2    RGB2, -4(COLORS)
2:  addu    $at, $t7
    addu    $v0, $t8
    addu    $v1, $a1
    ctc2    $at, RBK
    ctc2    $v0, GBK
    ctc2    $v1, BBK
    TAKE_VERTEX
    cop2    GTL_NCCS
    bne     COLORS, END_OF_COLORS, 1b
    addiu   COLORS, 4
    lw      $t7, 0($sp)
    addiu   END_OF_COLORS, 4
    andi    $at, $t7, SURFACE_HIGHLIGHTS
    beqz    $at, 8b
    swc2    RGB2, -4(COLORS)
    lw      $t0, 8($sp)
    lw      SURFACE, 4($sp)
    lw      NORMALS, BATCH_NORMALS($t0)
    lw      COLORS, BATCH_COLORS($t0)

// RT waits in data registers that no command here changes.
specular:
    lw      $v0, 8($sp)
    addiu   $sp, -FRAME
    SAVED_REGISTERS sw, SAVED
    lw      TABLE, SURFACE_TABLE(SURFACE)
    lw      TO_TARGET, BATCH_HIGHLIGHTS($v0)
    cfc2    $t0, RT_0
    cfc2    $t1, RT_1
    cfc2    $t2, RT_2
    cfc2    $t5, RT_3
    cfc2    $t8, RT_4
    mtc2    $t0, SXY0
    mtc2    $t1, SXY1
    mtc2    $t2, SXY2
    mtc2    $t5, RES1
    mtc2    $t8, MAC0
    lw      $t0, SURFACE_CONES + 0(SURFACE)
    lw      $t1, SURFACE_CONES + 4(SURFACE)
    lw      $t2, SURFACE_CONES + 8(SURFACE)
    lw      $t5, SURFACE_CONES + 12(SURFACE)
    lw      $t8, SURFACE_CONES + 16(SURFACE)
    lhu     SHIFT, TABLE_SHIFT(TABLE)
    ctc2    $t0, RT_0
    ctc2    $t1, RT_1
    ctc2    $t2, RT_2
    ctc2    $t5, RT_3
    ctc2    $t8, RT_4
    srl     $at, SHIFT, 8 * TABLE_STEP_COUNT
    mtc2    $at, STEP_COUNT
    andi    $at, $t7, SURFACE_PHONG
    beqz    $at, 1f
    move    RETURN, $ra
    andi    SHIFT, 31
    addiu   SHIFT, 2 - 32 // its squares have two more fraction bits
1:  beqz    TO_TARGET, 2f
    nop
    subu    TO_TARGET, COLORS
2:  bnez    BAKED, highlights_alone
    nop
    bnez    TINT_STEP, 6f
    nop
    lwc2    RGBC, 0(TINTS)
    TRIPLES 1
    beq     COLORS, END_OF_COLORS, restore
    ONE_TINT_AGAIN FRAME
6:  FETCH_VERTEX
    b       8f
    nop
7:  FETCH_VERTEX
    beqz    WITHIN, 8f
    swc2    RGB2, -4(COLORS)
    jal     add_highlights
    nop
8:  TAKE_VERTEX
    cop2    GTL_MULTIPLY(RT, V0, NONE) | GTL_SF
    addu    TARGET, COLORS, TO_TARGET
    addiu   COLORS, 4
    mfc2    WITHIN, ORGB
    cop2    GTL_NCCS
    bne     COLORS, END_OF_COLORS, 7b
    nop
    beqz    WITHIN, restore
    swc2    RGB2, -4(COLORS)
    jal     add_highlights
    nop
restore:
    mfc2    $t0, SXY0
    mfc2    $t1, SXY1
    mfc2    $t2, SXY2
    mfc2    $t3, RES1
    mfc2    $t4, MAC0
    move    $ra, RETURN
    SAVED_REGISTERS lw, SAVED
    ctc2    $t0, RT_0
    ctc2    $t1, RT_1
    ctc2    $t2, RT_2
    ctc2    $t3, RT_3
    ctc2    $t4, RT_4
    jr      $ra
    addiu   $sp, FRAME

highlights_alone:
    lw      NEXT_XY, 0(NORMALS)
    lw      NEXT_Z, 4(NORMALS)
    mtc2    NEXT_XY, VXY0
1:  mtc2    NEXT_Z, VZ0
    addu    TARGET, COLORS, TO_TARGET
    addiu   COLORS, 4
    cop2    GTL_MULTIPLY(RT, V0, NONE) | GTL_SF
    beq     COLORS, END_OF_COLORS, 3f
    addiu   NORMALS, 8
    lw      NEXT_XY, 0(NORMALS)
    lw      NEXT_Z, 4(NORMALS)
3:  mfc2    WITHIN, ORGB
    nop
    beqz    WITHIN, 2f
    nop
    jal     add_highlights
    nop
2:  bne     COLORS, END_OF_COLORS, 1b
    mtc2    NEXT_XY, VXY0
    b       restore
    nop

// With the rig's lights off, normals do not matter. CC gives tint * (BK + IR) where LCM is the
// identity, and IR is the baked light or zero.
unlit:
    li      $at, ONE
    ctc2    $at, LCM_0
    ctc2    $zero, LCM_1
    ctc2    $at, LCM_2
    ctc2    $zero, LCM_3
    ctc2    $at, LCM_4
    lw      NEXT_TINT, 0(TINTS)
    beqz    BAKED, ambient_alone
    addu    $t7, COLORS, KEPT
    lw      NEXT_BAKED, 0(BAKED)
    addiu   END_OF_COLORS, -4
    UNPACK_BAKED
    b       2f
    nop
1:  lw      NEXT_BAKED, 4(BAKED)
    lw      NEXT_TINT, 0(TINTS)
    UNPACK_BAKED
    addiu   BAKED, 4
    addiu   $t7, 4
    swc2    RGB2, -4(COLORS)
2:  mtc2    $at, IR1
    mtc2    $v0, IR2
    mtc2    $v1, IR3
    mtc2    NEXT_TINT, RGBC
    sw      NEXT_TINT, 0($t7)
    addu    TINTS, TINT_STEP
    cop2    GTL_CC
    bne     COLORS, END_OF_COLORS, 1b
    addiu   COLORS, 4
    jr      $ra
    swc2    RGB2, -4(COLORS)

ambient_alone:
    mtc2    $zero, IR1
    mtc2    $zero, IR2
    mtc2    $zero, IR3
    mtc2    NEXT_TINT, RGBC
    sw      NEXT_TINT, 0($t7)
    addiu   COLORS, 4
    cop2    GTL_CC
    beqz    TINT_STEP, 1f
    addiu   $t7, 4
    beq     COLORS, END_OF_COLORS, 1f
    addiu   TINTS, 4
    lw      NEXT_TINT, 0(TINTS)
    b       ambient_alone
    swc2    RGB2, -4(COLORS)
1:  mfc2    $v0, RGB2
    addiu   COLORS, -4
2:  addiu   COLORS, 4
    bne     COLORS, END_OF_COLORS, 2b
    sw      $v0, -4(COLORS)
    jr      $ra
    nop

// Fetches light `i`'s highlight and N.L, and takes it out of WITHIN.
.macro TAKE_HIGHLIGHT i, product
    cop2    GTL_MULTIPLY(LLM, V0, NONE)
    lw      HIGHLIGHT_XY, SURFACE_FIRST_HIGHLIGHT + \i * HIGHLIGHT_SIZE + 0(SURFACE)
    lw      HIGHLIGHT_Z_BLUE, SURFACE_FIRST_HIGHLIGHT + \i * HIGHLIGHT_SIZE + 4(SURFACE)
    lw      HIGHLIGHT_RED_GREEN, SURFACE_FIRST_HIGHLIGHT + \i * HIGHLIGHT_SIZE + 8(SURFACE)
    mfc2    $v0, VXY0
    mfc2    $v1, VZ0
    mfc2    FACING, \product
    andi    WITHIN, 0x7FFF & (0x7FE0 << (5 * \i))
.endm

second_or_third:
    beqz    $v0, 1f
    nop
    TAKE_HIGHLIGHT 1, MAC2
    b       2f
    sra     FACING, 10
1:  TAKE_HIGHLIGHT 2, MAC3
    b       2f
    sra     FACING, 10

// Adds to the colour at TARGET the highlights that WITHIN names, for the normal in V0.
add_highlights:
    andi    $at, WITHIN, 0x1F
    beqz    $at, second_or_third
    andi    $v0, WITHIN, 0x3E0
    TAKE_HIGHLIGHT 0, MAC1
    sra     FACING, 10
2:  bltz    SHIFT, phong_chord
    subu    $at, $v0, HIGHLIGHT_XY // IR takes the low half
    mtc2    $at, IR1
    sra     $v0, 16
    sra     HIGHLIGHT_XY, 16
    subu    $v0, HIGHLIGHT_XY
    mtc2    $v0, IR2
    subu    $v1, HIGHLIGHT_Z_BLUE
    mtc2    $v1, IR3
chord_loaded:
    addiu   FACING, -GATE_START
    sll     $at, FACING, 3 // times GATE_SLOPE
    cop2    GTL_SQR
    addu    FACING, $at
    blez    FACING, 4f
    sra     HIGHLIGHT_Z_BLUE, 16
    mfc2    $v0, MAC1
    mfc2    $v1, MAC2
    mfc2    $at, MAC3
    addu    $v0, $v1
    mfc2    $v1, STEP_COUNT
    addu    $v0, $at
    srlv    $v0, $v0, SHIFT
    srl     $at, $v0, 10
    sltu    $v1, $at, $v1
    beqz    $v1, 4f
    sll     $at, 2
    addu    $at, TABLE
    lw      $v1, TABLE_STEPS($at)
    lw      HIGHLIGHT_XY, 0(TARGET)
    andi    $v0, 0x3FF
    mtc2    HIGHLIGHT_RED_GREEN, IR1
    sra     HIGHLIGHT_RED_GREEN, 16
    mtc2    HIGHLIGHT_RED_GREEN, IR2
    mtc2    HIGHLIGHT_Z_BLUE, IR3
    andi    $at, $v1, 0xFFFF
    multu   $v0, $at
    COLOR_TO_MAC HIGHLIGHT_XY
    mflo    $v0
    slti    $at, FACING, ONE
    subu    $v1, $v0
    bnez    $at, gated
    srl     $v1, 16
3:  ADD_HIGHLIGHT $v1, HIGHLIGHT_XY, TARGET
4:  bnez    WITHIN, add_highlights
    nop
    jr      $ra
    nop

gated:
    multu   FACING, $v1
    mflo    $v1
    b       3b
    srl     $v1, 12

// R - V is 2 (N.L) N - (L + V), and the highlight holds the last term.
phong_chord:
    mtc2    $v0, IR1
    sra     $v0, 16
    mtc2    $v0, IR2
    mtc2    $v1, IR3
    mtc2    FACING, IR0
    sll     $at, HIGHLIGHT_XY, 16
    sra     $at, 16
    mtc2    $at, MAC1
    sra     HIGHLIGHT_XY, 16
    mtc2    HIGHLIGHT_XY, MAC2
    sll     $at, HIGHLIGHT_Z_BLUE, 16
    sra     $at, 16
    mtc2    $at, MAC3
    nop
    nop
    cop2    GTL_GPL | GTL_SF
    b       chord_loaded
    nop
END gtl_rig_pass
