// The batch calls that project. The GTE works on each vertex while the next comes from RAM.
#include "cop2/registers.inc"

#define END_OF_SCREEN $a0
#define POSITIONS $a2
#define NORMALS $a3
#define TINTS $t6
#define SCREEN $t7
#define DEPTHS $t8
#define COLORS $t9

// From the gtl_vertex_batch in a1. Returns if it is empty; else leaves the first position in V0.
.macro BEGIN_BATCH
    lw      $v0, 0($a1)
    lw      POSITIONS, 4($a1)
    lw      NORMALS, 8($a1)
    lw      TINTS, 12($a1)
    lw      SCREEN, 16($a1)
    lw      DEPTHS, 20($a1)
    lw      COLORS, 24($a1)
    beqz    $v0, 9f
    sll     $v0, 2
    lwc2    VXY0, 0(POSITIONS)
    lwc2    VZ0, 4(POSITIONS)
    addu    END_OF_SCREEN, SCREEN, $v0
    nop
.endm

// Vertex `i` of a pair, and the next one's position into V0 unless it is the last.
.macro PROJECT_THEN command, i
    cop2    GTL_RTPS
    lw      $t0, 8 * \i + 0(NORMALS)
    lw      $t1, 8 * \i + 4(NORMALS)
    lw      $t2, 4 * \i(TINTS)
    addiu   SCREEN, 4
    swc2    SXY2, -4(SCREEN)
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
.if \i == 1
    addiu   NORMALS, 16
.endif
    mtc2    $t2, RGBC
    mfc2    $t3, SZ3
    addiu   COLORS, 4
    cop2    \command
    beq     SCREEN, END_OF_SCREEN, 8f
    sh      $t3, 2 * \i(DEPTHS)
    lw      $t0, 8 * \i + 8(POSITIONS)
    lw      $t1, 8 * \i + 12(POSITIONS)
.if \i == 1
    addiu   POSITIONS, 16
    addiu   TINTS, 8
.endif
    swc2    RGB2, -4(COLORS)
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
.endm

// void (gtl_gte *gte, const gtl_vertex_batch *batch)
.macro LIT_BATCH name, command
FUNCTION \name
    BEGIN_BATCH
1:  PROJECT_THEN \command, 0
    nop
    nop
    PROJECT_THEN \command, 1
    b       1b
    addiu   DEPTHS, 4
8:  swc2    RGB2, -4(COLORS)
9:  jr      $ra
    nop
END \name
.endm

LIT_BATCH gtl_project_lit_batch, GTL_NCCS
LIT_BATCH gtl_project_fogged_batch, GTL_NCDS

FUNCTION gtl_project_batch
    BEGIN_BATCH
1:  cop2    GTL_RTPS
    addiu   SCREEN, 4
    beq     SCREEN, END_OF_SCREEN, 8f
    nop
    lw      $t0, 8(POSITIONS)
    lw      $t1, 12(POSITIONS)
    addiu   POSITIONS, 8
    addiu   DEPTHS, 2
    swc2    SXY2, -4(SCREEN)
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mfc2    $t3, SZ3
    b       1b
    sh      $t3, -2(DEPTHS)
8:  mfc2    $t3, SZ3
    swc2    SXY2, -4(SCREEN)
    sh      $t3, 0(DEPTHS)
9:  jr      $ra
    nop
END gtl_project_batch

FUNCTION gtl_light_batch
    lw      $a2, 0($a1)
    lw      $a3, 12($a1)
    lw      $a0, 24($a1)
    lw      $a1, 8($a1)
    beqz    $a2, 9f
    sll     $a2, 2
    addu    $a2, $a0
    move    $t8, $zero
    j       gtl_cop2_light_tinted
    move    $t9, $zero
9:  jr      $ra
    nop
END gtl_light_batch
