// The first steps of a draw under a transform. Part of faces.S. The C version is draw/enter.c.

#define RADIUS $t5
#define RIGID_ERROR 8

.macro PAIR word, low, high
    sll     $at, \high, 16
    andi    \word, \low, 0xFFFF
    or      \word, $at
.endm

FUNCTION gtl_cull_object
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
    lw      $t\i, VIEW_WORLD + 4 * \i($a1)
.endr
    lw      $t8, TRANSFORM_PIVOT($a2)
.irp i, 0, 1, 2, 3
    ctc2    $t\i, $\i
.endr
    lw      $t9, TRANSFORM_PIVOT + 4($a2)
.irp i, 4, 5, 6, 7
    ctc2    $t\i, $\i
.endr
    lw      $v0, TRANSFORM_PIVOT + 8($a2)
    PAIR    $t0, $t8, $t9
    mtc2    $t0, VXY0
    mtc2    $v0, VZ0
    lw      $v1, VIEW_OUTER_SLOPES($a1)
    li      $t3, 0x8000
    cop2    GTL_MULTIPLY(RT, V0, TR) | GTL_SF
    addu    $t8, $t3
    addu    $t9, $t3
    addu    $v0, $t3
    lw      $t7, VIEW_DEPTHS + 4($a1)
    or      $t4, $t8, $t9
    or      $t4, $v0
    srl     $t4, 16
    mfc2    $t2, MAC3
    mfc2    $t0, MAC1
    bnez    $t4, .Lfar_pivot
    mfc2    $t1, MAC2
.Lpivot_placed:
    srl     $t6, $a3, 5
    sll     RADIUS, $a3, 1
    addu    RADIUS, $a3
    addu    RADIUS, $t6
    addiu   RADIUS, 4
    addu    $t3, $t2, RADIUS
    sll     $t4, $t3, 4
    sll     $t6, $v1, 16
    multu   $t6, $t4
    ctc2    $t0, TRX
    ctc2    $t1, TRY
    ctc2    $t2, TRZ
    addu    $t7, RADIUS
    addu    $t7, RADIUS
    sltu    $v0, $t7, $t3
    sra     $t8, $t0, 31
    xor     $t0, $t8
    srl     $v1, 16
    mfhi    $t6
    sll     $v1, 16
    addu    $t6, RADIUS
    multu   $v1, $t4
    sltu    $t6, $t6, $t0
    or      $v0, $t6
    bnez    $v0, .Lbeside_the_view
    sra     $t8, $t1, 31
    xor     $t1, $t8
    mfhi    $t6
    addu    $t6, RADIUS
    sltu    $v0, $t6, $t1
    bnez    $v0, .Lbeside_the_view
    nop
    jr      $ra
    nop
END gtl_cull_object

// From the columns of a product in t0 to t2, t3 to t5 and t6 to t8, to its five words: t9, v1, v0,
// a0 and t8. The columns stay.
.macro PRODUCT matrix:vararg
    cop2    GTL_MULTIPLY(RT, V0, NONE) | GTL_SF | \matrix
    mfc2    $t0, IR1
    mfc2    $t1, IR2
    mfc2    $t2, IR3
    cop2    GTL_MULTIPLY(RT, V1, NONE) | GTL_SF | \matrix
    mfc2    $t3, IR1
    mfc2    $t4, IR2
    mfc2    $t5, IR3
    cop2    GTL_MULTIPLY(RT, V2, NONE) | GTL_SF | \matrix
    PAIR    $t9, $t0, $t3
    PAIR    $a0, $t2, $t5
    mfc2    $t6, IR1
    mfc2    $t7, IR2
    mfc2    $t8, IR3
    PAIR    $v1, $t6, $t1
    PAIR    $v0, $t4, $t7
.endm

FUNCTION gtl_enter_object
.irp i, 0, 1, 2, 3, 4
    lw      $t\i, 4 * \i($a2)
.endr
    lw      $t5, 0($a1)
    ctc2    $t0, $8
    ctc2    $t1, $9
    ctc2    $t2, $10
    lw      $t6, 4($a1)
    ctc2    $t3, $11
    ctc2    $t4, $12
    lw      $t7, 8($a1)
    srl     $t0, $t6, 16
    PAIR    $t0, $t5, $t0
    lw      $t8, 12($a1)
    srl     $t5, 16
    sll     $t1, $t7, 16
    or      $t5, $t1
    srl     $t7, 16
    lwc2    VZ2, 16($a1)
    PAIR    $t6, $t6, $t7
    mtc2    $t0, VXY0
    mtc2    $t8, VZ0
    mtc2    $t5, VXY1
    mtc2    $t6, VXY2
    srl     $t8, 16
    mtc2    $t8, VZ1
    nop
    nop
    PRODUCT (GTL_MULTIPLY(LLM, V0, NONE) ^ GTL_MULTIPLY(RT, V0, NONE))
    ctc2    $t9, $8
    ctc2    $v1, $9
    ctc2    $v0, $10
    ctc2    $a0, $11
    ctc2    $t8, $12
    PRODUCT 0
    ctc2    $t9, $0
    ctc2    $v1, $1
    ctc2    $v0, $2
    ctc2    $a0, $3
    bnez    $a3, 1f
    ctc2    $t8, $4

    // As is_surely_rigid. The errors gather in a3.
    mtc2    $t9, VXY0
    mtc2    $t6, VZ0
    mtc2    $t7, VZ1
    PAIR    $t9, $t1, $t4
    cop2    GTL_MULTIPLY(RT, V0, NONE) | GTL_SF
    mfc2    $a3, MAC1
    mtc2    $t9, VXY1
    mfc2    $a0, MAC2
    addiu   $a3, RIGID_ERROR - 4096
    cop2    GTL_MULTIPLY(RT, V1, NONE) | GTL_SF
    addiu   $a0, RIGID_ERROR
    or      $a3, $a0
    addiu   $t2, -RIGID_ERROR
    addiu   $t5, -RIGID_ERROR
    mfc2    $a0, MAC2
    ctc2    $t3, $2
    ctc2    $t6, $4
    mtc2    $t1, IR1
    mtc2    $t4, IR2
    mtc2    $t7, IR3
    addiu   $a0, RIGID_ERROR - 4096
    or      $a3, $a0
    cop2    GTL_OP | GTL_SF
    mfc2    $t0, MAC1
    mfc2    $t1, MAC2
    mfc2    $t3, MAC3
    ctc2    $v0, $2
    ctc2    $t8, $4
    subu    $t0, $t2
    subu    $t1, $t5
    subu    $t3, $t8
    addiu   $t3, RIGID_ERROR
    or      $t0, $t1
    or      $t0, $t3
    or      $a3, $t0
1:  jr      $ra
    sltiu   $v0, $a3, 2 * RIGID_ERROR
END gtl_enter_object

// What only some calls of gtl_cull_object need, for faces.S to place out of the others' way.
.macro RARE_CULLING
.Lfar_pivot:
    srl     $t8, 16
    srl     $t9, 16
    srl     $v0, 16
    PAIR    $t8, $t8, $t9
    mtc2    $t8, VXY0
    mtc2    $v0, VZ0
    nop
    nop
    cop2    GTL_MULTIPLY(RT, V0, NONE)
    mfc2    $t8, MAC1
    mfc2    $t9, MAC2
    mfc2    $v0, MAC3
    sll     $t8, 4
    sll     $t9, 4
    sll     $v0, 4
    addu    $t0, $t8
    addu    $t1, $t9
    j       .Lpivot_placed
    addu    $t2, $v0

    // As stretches_under_threefold.
.Lbeside_the_view:
    lhu     $t0, 16($a2)
    li      $t8, (4096 + 8) * 0x10001
    sll     $t9, $t8, 1
    move    $t2, $zero
.irp offset, 0, 4, 8, 12
    addu    $t1, $t0, $t8
    lw      $t0, \offset($a2)
    or      $t2, $t1
    subu    $t1, $t9, $t1
    or      $t2, $t1
.endr
    lbu     $v0, VIEW_IS_RIGID($a1)
    addu    $t1, $t0, $t8
    or      $t2, $t1
    subu    $t1, $t9, $t1
    or      $t2, $t1
    li      $t1, 0x80008000
    and     $t2, $t1
    srl     $a3, 24
    or      $t2, $a3
    jr      $ra
    sltu    $v0, $t2, $v0
.endm
