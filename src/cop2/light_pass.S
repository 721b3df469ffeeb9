// gtl_light_pass: adds one light, and its highlight, to each vertex.
//
// A vertex leaves as soon as it proves to be out of range, turned away or outside the highlight.
// The light's arithmetic is a chain of products, in whose waits the eye's is done.
#include "cop2/highlight.inc"

// The pointers are at the vertex in hand, and start one before the first.
#define COLORS $a0
#define LAST_COLOR $a1
#define NORMALS $a2
#define POSITIONS $a3 // anchored, the first; else from a normal to its position
#define LIGHT_X $t7 // these three are plus BOX
#define LIGHT_Y $t8
#define LIGHT_Z $t9
#define BOX $s0
#define LIMIT $s1 // the most that a lit vertex's way plus BOX can be, unsigned
#define FAR_SHIFT $s2
#define FLAGS $s3 // the light's, TINTED, and negative if anchored
#define TINTED 0x10

// The position, then the way to the eye.
#define X $t0
#define Y $t1
#define Z $t2
// The way to the light, then L + V.
#define WAY_X $t3
#define WAY_Y $t4
#define WAY_Z $t5
#define SQUARE $t6
#define FACING $s4
#define SCALE $s5
#define SHIFT $s6
#define REACHED $s7
#define COLOR $fp

// Constants wait in registers that no command here needs.
#define EYE_X SXY0
#define EYE_Y SXY1
#define EYE_Z SXY2
#define EYE_MASK VZ1
#define EYE_FAR_SHIFT VZ2
#define NEAR_SCALE RES1
#define TO_TARGET MAC0 // from a colour to its highlight
#define TO_TINT VXY1
#define TABLE VXY2
#define SQUARE_SHIFT SZ0
#define CHORD_SHIFT SZ1
#define STEP_COUNT SZ2
#define COSINE SZ3
#define LIGHT LLM_2 // in the matrix's middle row

// The normal stays in the last row.
#define NORMAL_XY LLM_3
#define NORMAL_Z LLM_4

#define SAVED 9
#define FRAME 40

// A further frame, for a call to C: five arguments, the half vector, and what C need not keep.
#define CALL_HALF 20
#define CALL_KEPT 32
#define CALL_FRAME 64

// Loads (x, y, z) into V0 and LLM's first row. MVMVA then leaves its square in MAC1.
.macro LOAD_TWICE x, y, z
    andi    $at, \x, 0xFFFF
    sll     $v0, \y, 16
    or      $at, $v0
    mtc2    $at, VXY0
    mtc2    \z, VZ0
    ctc2    $at, LLM_0
    ctc2    \z, LLM_1
.endm

// The stages of an inverse root, given LZCR in SHIFT. The first leaves in v0 the base of the step's
// address; the second leaves the place in the step in SQUARE, and the vector's shift in SHIFT.
.macro FIND_ROOT
    andi    SHIFT, 30
    sllv    SQUARE, SQUARE, SHIFT
    srl     $v0, SQUARE, 24
    sll     $v0, 2
    lui     $v1, %hi(ROOTS)
    addu    $v0, $v1
.endm

.macro PLACE_ROOT
    srl     SQUARE, 14
    andi    SQUARE, 0x3FF
    srl     SHIFT, 1
    addiu   SHIFT, -1
.endm

// Adds half of what a shift right by `shift` will drop.
.macro ROUND_FOR shift, x, y, z
    li      $v1, 1
    sllv    $v1, $v1, \shift
    srl     $v1, 1
    EACH_AXIS addu, \x, \y, \z, $v1
.endm

// Skips vertices whose x is out of range. For the first that is not, v1 is its position's address.
.macro FIND_VERTEX anchored
1:  beq     COLORS, LAST_COLOR, finish
    addiu   NORMALS, 8
.if \anchored
    lhu     $v1, 6(NORMALS)
    nop
    sll     $v1, 3
    addu    $v1, POSITIONS
.else
    addu    $v1, NORMALS, POSITIONS
.endif
    lw      Y, 0($v1)
    addiu   COLORS, 4
    sll     X, Y, 16
    sra     X, 16
    subu    WAY_X, LIGHT_X, X
    sltu    $at, LIMIT, WAY_X
    bnez    $at, 1b
    sra     Y, 16
.endm

// From the vertex after the one in hand, up to adding its diffuse light.
.macro DIFFUSE name, specular
\name\()_unanchored:
    FIND_VERTEX 0
    b       2f
    lh      Z, 4($v1)
\name\()_next:
    bgez    FLAGS, \name\()_unanchored
    nop
    FIND_VERTEX 1
    lh      Z, 4($v1)
2:  subu    WAY_Y, LIGHT_Y, Y
    sltu    $at, LIMIT, WAY_Y
    bnez    $at, \name\()_next
    subu    WAY_X, BOX
    subu    WAY_Y, BOX
    subu    WAY_Z, LIGHT_Z, Z
    sltu    $at, LIMIT, WAY_Z
    bnez    $at, \name\()_next
    subu    WAY_Z, BOX
    bltz    LIMIT, \name\()_unlimited
    mfc2    SCALE, NEAR_SCALE
\name\()_inside:
    lw      $v1, 0(NORMALS)
    lw      FACING, 4(NORMALS)
    LOAD_TWICE WAY_X, WAY_Y, WAY_Z
    ctc2    $v1, NORMAL_XY
    ctc2    FACING, NORMAL_Z
    mfc2    SHIFT, SQUARE_SHIFT
    nop
    cop2    GTL_MULTIPLY(LLM, V0, NONE)
    lw      COLOR, 0(COLORS)
    mfc2    FACING, MAC3
    mfc2    SQUARE, MAC1
    blez    FACING, \name\()_next
    sllv    $v0, SQUARE, SHIFT

    multu   SCALE, $v0 // (distance / range)^2
    mtc2    SQUARE, LZCS
.if \specular
    mfc2    $v0, EYE_MASK
    mfc2    $v1, EYE_X
    EACH_AXIS and, X, Y, Z, $v0
    mfc2    SHIFT, LZCR
    subu    X, $v1, X
.else
    nop
    nop
    nop
    mfc2    SHIFT, LZCR
    nop
.endif
    FIND_ROOT
    mfhi    REACHED
    addiu   REACHED, -0x4000
    bgez    REACHED, \name\()_next
    nop

    mult    REACHED, REACHED
    lw      SCALE, %lo(ROOTS)($v0)
    PLACE_ROOT
    sllv    FACING, FACING, SHIFT
    srl     FACING, 12
.if \specular
    mfc2    $v0, EYE_Y
    mfc2    $v1, EYE_Z
    subu    Y, $v0, Y
    subu    Z, $v1, Z
.endif
    mflo    REACHED
    andi    $v0, SCALE, 0xFFFF
    srl     REACHED, 16

    multu   SQUARE, $v0 // the fall within the root's step
.if \specular
    addiu   $at, X, NEAR
    addiu   $v0, Y, NEAR
    addiu   $v1, Z, NEAR
    or      $at, $v0
    or      $at, $v1
    srl     $at, 15
    bnez    $at, far_eye
eye_is_near:
.endif
    mflo    $v0
    subu    SCALE, $v0
    srl     SCALE, 16

    multu   SCALE, FACING // N.L
.if \specular
    LOAD_IR X, Y, Z
.endif
    andi    $at, FLAGS, TINTED
    mfc2    $v0, TO_TINT
.if \specular
    cop2    GTL_SQR
.endif
    beqz    $at, 3f
    andi    $v1, FLAGS, LIGHT_SPOT
    addu    $v0, COLORS
    lwc2    RGBC, 0($v0)
3:
.if \specular
    EACH_AXIS sllv, WAY_X, WAY_Y, WAY_Z, SHIFT
    mfc2    SQUARE, MAC1
    mfc2    $v0, MAC2
    mfc2    $at, MAC3
    addu    SQUARE, $v0
    addu    SQUARE, $at
    mtc2    SQUARE, LZCS
.endif
    mflo    FACING
    bnez    $v1, \name\()_cone
    srl     FACING, 15

\name\()_reached:
    multu   REACHED, FACING
.if \specular
    mfc2    SHIFT, LZCR
    andi    $at, FLAGS, LIGHT_DIFFUSE
    FIND_ROOT
    beqz    $at, diffuse_added
    lw      $ra, %lo(ROOTS)($v0)
    SIXTEENTHS $v1, COLOR, 1
.else
    SIXTEENTHS $v1, COLOR, 1
    SIXTEENTHS X, COLOR, 2
.endif
    mflo    $v0
    srl     $v0, 14
    mtc2    $v0, IR1
    li      $at, ONE
    mtc2    $at, IR0
    cop2    GTL_CC
    SIXTEENTHS $v0, COLOR, 0
.if \specular
    SIXTEENTHS COLOR, COLOR, 2
    mfc2    $zero, IR1 // waits
    LOAD_IR $v0, $v1, COLOR
.else
    mfc2    $zero, IR1
    LOAD_IR $v0, $v1, X
.endif
    nop
    nop
    cop2    GTL_GPL | GTL_SF
.endm

// What DIFFUSE seldom needs.
.macro DETOURS name
// The light is directional, or reaches past its box, which is then NEAR.
\name\()_unlimited:
    bnez    BOX, 1f
    addiu   $at, WAY_X, NEAR
    move    WAY_X, LIGHT_X
    move    WAY_Y, LIGHT_Y
    b       \name\()_inside
    move    WAY_Z, LIGHT_Z
1:  addiu   $v0, WAY_Y, NEAR
    addiu   $v1, WAY_Z, NEAR
    or      $at, $v0
    or      $at, $v1
    srl     $at, 15
    beqz    $at, \name\()_inside
    cfc2    $v0, LIGHT
    nop
    lw      SCALE, LIGHT_FAR_SCALE($v0)
    ROUND_FOR FAR_SHIFT, WAY_X, WAY_Y, WAY_Z
    srav    WAY_X, WAY_X, FAR_SHIFT
    srav    WAY_Y, WAY_Y, FAR_SHIFT
    b       \name\()_inside
    srav    WAY_Z, WAY_Z, FAR_SHIFT

// Scales REACHED. The way to the light is still in V0; the axis takes the normal's place meanwhile.
\name\()_cone:
    cfc2    $ra, LIGHT
    cfc2    COLOR, NORMAL_XY
    lw      $v0, LIGHT_AXIS + 0($ra)
    lw      $v1, LIGHT_AXIS + 4($ra)
    cfc2    $at, NORMAL_Z
    ctc2    $v0, NORMAL_XY
    ctc2    $v1, NORMAL_Z
    sra     $v1, 16
    nop
    cop2    GTL_MULTIPLY(LLM, V0, NONE)
    lw      $ra, LIGHT_CONE_SLOPE($ra)
    mfc2    $v0, MAC3
    ctc2    $at, NORMAL_Z
    sllv    $v0, $v0, SHIFT
    sll     $at, SCALE, 3
    mult    $at, $v0
    ctc2    COLOR, NORMAL_XY
    lw      COLOR, 0(COLORS)
    mfhi    $v0
    subu    $v0, $v1
    blez    $v0, \name\()_next
    sll     $v0, 15
    multu   $ra, $v0
    mfhi    $v0
    sltiu   $at, $v0, ONE
    beqz    $at, \name\()_reached
    nop
    multu   $v0, $v0
    mflo    $v0
    srl     $v0, 12
    nop
    multu   $v0, REACHED
    mflo    REACHED
    b       \name\()_reached
    srl     REACHED, 12
.endm

.macro LOAD_NORMAL
    cfc2    $v0, NORMAL_XY
    cfc2    $v1, NORMAL_Z
    sra     $at, $v0, 16
    LOAD_IR $v0, $at, $v1
.endm

.macro CALL_REGISTERS access
    .set    slot, 0
.irp register, COLORS, LAST_COLOR, NORMALS, POSITIONS, LIGHT_X, LIGHT_Y, LIGHT_Z, $ra
    \access \register, CALL_KEPT + 4 * slot($sp)
    .set    slot, slot + 1
.endr
.endm

// void (gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
//       const gtl_prepared_light *light)
FUNCTION gtl_light_pass
    addiu   $sp, -FRAME
    SAVED_REGISTERS sw, SAVED
    sw      $ra, 4 * SAVED($sp)
    sw      $a0, FRAME + 0($sp) // the caller leaves slots for the arguments
    sw      $a1, FRAME + 4($sp)
    ctc2    $a3, LIGHT
    lw      $t0, LIGHT_COLORS + 0($a3)
    lhu     $t1, LIGHT_COLORS + 4($a3)
    lbu     $t2, LIGHT_SQUARE_SHIFT($a3)
    lw      $t3, LIGHT_NEAR_SCALE($a3)
    lb      $t4, ORIGIN_MASK($a3)
    lbu     FLAGS, LIGHT_FLAGS($a3)
    lhu     BOX, LIGHT_BOX($a3)
    lbu     FAR_SHIFT, ORIGIN_FAR_SHIFT($a3)
    lw      LIGHT_X, 0($a3)
    lw      LIGHT_Y, 4($a3)
    lw      LIGHT_Z, 8($a3)
    lw      COLORS, BATCH_COLORS($a2)
    lw      POSITIONS, BATCH_POSITIONS($a2)
    lw      $t5, BATCH_TINTS($a2)
    lbu     $t6, BATCH_ANCHORED($a2)
    lw      $v1, BATCH_COUNT($a2)
    andi    $at, $t0, 0xFFFF // the colour is LCM's first column
    ctc2    $at, LCM_0
    xor     $t0, $at
    ctc2    $t0, LCM_1
    ctc2    $zero, LCM_2
    ctc2    $t1, LCM_3
    ctc2    $zero, LCM_4
    ctc2    $zero, RBK
    ctc2    $zero, GBK
    ctc2    $zero, BBK
    mtc2    $t2, SQUARE_SHIFT
    mtc2    $t3, NEAR_SCALE
    and     BOX, $t4 // a directional light has none
    EACH_AXIS addu, LIGHT_X, LIGHT_Y, LIGHT_Z, BOX
    bnez    FAR_SHIFT, 6f
    li      LIMIT, -1
    addu    LIMIT, BOX
    addu    LIMIT, BOX
6:  bnez    $t5, 1f
    subu    $t5, COLORS
    b       2f
    lwc2    RGBC, BATCH_TINT($a2)
1:  ori     FLAGS, TINTED
    mtc2    $t5, TO_TINT
2:  andi    $v0, FLAGS, LIGHT_SPECULAR
    beqz    $v0, 4f
    sll     $v1, 2

    lw      $t5, SURFACE_TABLE($a1)
    lw      $t0, SURFACE_EYE + 0($a1)
    lw      $t1, SURFACE_EYE + 4($a1)
    lw      $t2, SURFACE_EYE + 8($a1)
    lb      $t3, SURFACE_EYE + ORIGIN_MASK($a1)
    lbu     $t4, SURFACE_EYE + ORIGIN_FAR_SHIFT($a1)
    lw      $a1, BATCH_HIGHLIGHTS($a2)
    lw      $at, TABLE_SHIFT($t5)
    mtc2    $t5, TABLE
    mtc2    $t0, EYE_X
    mtc2    $t1, EYE_Y
    mtc2    $t2, EYE_Z
    mtc2    $t3, EYE_MASK
    mtc2    $t4, EYE_FAR_SHIFT
    addiu   $t0, $at, 2 // a shift takes five bits
    mtc2    $t0, CHORD_SHIFT
    srl     $t0, $at, 8 * TABLE_STEP_COUNT
    andi    $t0, 0xFF
    mtc2    $t0, STEP_COUNT
    srl     $t0, $at, 8 * TABLE_COSINE
    beqz    $a1, 3f
    mtc2    $t0, COSINE
    subu    $a1, COLORS
3:  mtc2    $a1, TO_TARGET

4:  lw      NORMALS, BATCH_NORMALS($a2)
    addiu   COLORS, -4
    addu    LAST_COLOR, COLORS, $v1
    sll     $t6, 31
    bnez    $t6, 5f
    or      FLAGS, $t6
    subu    POSITIONS, NORMALS
5:  bnez    $v0, specular_next
    addiu   NORMALS, -8
    b       matte_next
    nop

    DIFFUSE matte, 0
    b       matte_next
    swc2    RGB2, 0(COLORS)
    DETOURS matte

finish:
    lw      $ra, 4 * SAVED($sp)
    SAVED_REGISTERS lw, SAVED
    nop
    jr      $ra
    addiu   $sp, FRAME

    DIFFUSE specular, 1
    swc2    RGB2, 0(COLORS)

// L + V, with 17 fraction bits. The step of the eye's root is in ra.
diffuse_added:
    beqz    SQUARE, specular_next
    PLACE_ROOT
    andi    $v0, $ra, 0xFFFF
    multu   SQUARE, $v0
    LOAD_IR WAY_X, WAY_Y, WAY_Z
    mtc2    SCALE, IR0
    andi    $v1, FLAGS, SURFACE_PHONG
    sllv    X, X, SHIFT
    cop2    GTL_GPF | GTL_SF
    sllv    Y, Y, SHIFT
    sllv    Z, Z, SHIFT
    mflo    $v0
    subu    $ra, $v0
    srl     $ra, 16
    LOAD_IR X, Y, Z
    mtc2    $ra, IR0
    mfc2    SCALE, COSINE
    addiu   $ra, FACING, -GATE_START
    cop2    GTL_GPL | GTL_SF
    blez    $ra, specular_next
    mfc2    WAY_X, MAC1
    mfc2    WAY_Y, MAC2
    mfc2    WAY_Z, MAC3
    sra     X, WAY_X, 4
    sra     Y, WAY_Y, 4
    bnez    $v1, phong_chord
    sra     Z, WAY_Z, 4

    // N.H is surely below the table's cosine where N.(L + V) is below it times |L + V|^2 / 2.
blinn_chord:
    LOAD_TWICE X, Y, Z
    nop
    nop
    cop2    GTL_MULTIPLY(LLM, V0, NONE)
    mfc2    SQUARE, MAC1
    mfc2    $v1, MAC3
    srl     $v0, SQUARE, 12
    srl     $at, SQUARE, SHORT_SUM_BITS
    mtc2    SQUARE, LZCS
    beqz    $at, short_sum
    multu   SCALE, $v0
    blez    $v1, specular_next
    nop
    mfc2    SHIFT, LZCR
    mflo    $v0
    slt     $v0, $v0, $v1
    beqz    $v0, specular_next

    // H - N, with 13 fraction bits.
    FIND_ROOT
    lw      SCALE, %lo(ROOTS)($v0)
    PLACE_ROOT
    andi    $v0, SCALE, 0xFFFF
    multu   SQUARE, $v0
    EACH_AXIS sllv, WAY_X, WAY_Y, WAY_Z, SHIFT
    EACH_AXIS sra, WAY_X, WAY_Y, WAY_Z, 5
    mflo    $v0
    subu    SCALE, $v0
    srl     SCALE, 16 + 3
    mtc2    SCALE, IR0
    LOAD_IR WAY_X, WAY_Y, WAY_Z
    li      FACING, -2 * ONE
    nop
    cop2    GTL_GPF | GTL_SF
subtract_normal:
    LOAD_NORMAL
    mtc2    FACING, IR0
    mfc2    X, TO_TARGET
    cfc2    Y, LIGHT
    cop2    GTL_GPL | GTL_SF
    addu    X, COLORS
    sll     FACING, $ra, 3 // times GATE_SLOPE
    addu    FACING, $ra
    cop2    GTL_SQR
    mfc2    SQUARE, MAC1
    mfc2    $v0, MAC2
    mfc2    $v1, MAC3
    mfc2    SHIFT, CHORD_SHIFT
    addu    SQUARE, $v0
    addu    SQUARE, $v1
    mfc2    $v1, STEP_COUNT
    srlv    SQUARE, SQUARE, SHIFT
    srl     $at, SQUARE, 10
    mfc2    $v0, TABLE
    sltu    $v1, $at, $v1
    beqz    $v1, specular_next
    sll     $at, 2

    addu    $at, $v0
    lw      SCALE, TABLE_STEPS($at)
    andi    SQUARE, 0x3FF
    andi    $v0, SCALE, 0xFFFF
    multu   SQUARE, $v0
    lw      COLOR, 0(X)
    lw      $v1, LIGHT_COLORS + 8(Y)
    lh      Z, LIGHT_COLORS + 6(Y)
    mflo    $v0
    slti    $at, FACING, ONE
    subu    SCALE, $v0
    beqz    $at, 1f
    srl     SCALE, 16
    multu   FACING, SCALE
    mflo    SCALE
    srl     SCALE, 12
    nop
1:  multu   SCALE, REACHED
    sra     $v0, $v1, 16
    LOAD_IR $v1, $v0, Z
    COLOR_TO_MAC COLOR
    mflo    SCALE
    srl     SCALE, 12
    ADD_HIGHLIGHT SCALE, COLOR, X
    b       specular_next
    nop

// V - R is (L + V) - 2 (N.L) N.
phong_chord:
    mtc2    X, MAC1
    mtc2    Y, MAC2
    mtc2    Z, MAC3
    b       subtract_normal
    negu    FACING

// H itself takes the place of a sum that is too short to trust.
short_sum:
    li      $at, SUM_SLACK
    addu    $v1, $at
    blez    $v1, specular_next
    move    $v0, NORMALS
    bgez    FLAGS, 1f
    addiu   $sp, -CALL_FRAME
    lhu     $v0, 6(NORMALS)
    nop
    sll     $v0, 3
1:  CALL_REGISTERS sw
    addu    $a3, $v0, POSITIONS
    cfc2    $a2, LIGHT
    lw      $a0, CALL_FRAME + FRAME + 0($sp)
    lw      $a1, CALL_FRAME + FRAME + 4($sp)
    addiu   $v0, $sp, CALL_HALF
    jal     gtl_precise_half_vector
    sw      $v0, 16($sp)
    lw      WAY_X, CALL_HALF + 0($sp)
    lw      WAY_Y, CALL_HALF + 4($sp)
    lw      WAY_Z, CALL_HALF + 8($sp)
    CALL_REGISTERS lw
    beqz    $v0, specular_next
    addiu   $sp, CALL_FRAME
    sra     X, WAY_X, 4
    sra     Y, WAY_Y, 4
    b       blinn_chord
    sra     Z, WAY_Z, 4

far_eye:
    mfc2    $at, EYE_FAR_SHIFT
    ROUND_FOR $at, X, Y, Z
    srav    X, X, $at
    srav    Y, Y, $at
    b       eye_is_near
    srav    Z, Z, $at

    DETOURS specular
END gtl_light_pass
