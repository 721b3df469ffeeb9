// Draws clusters: runs their vertex passes, and then the face loop for each of their styles.
#include "cop2/face_loop.inc"

// One section holds all that a cluster runs, with the commonest loops on either side of the rest,
// where they share no line of the instruction cache with it.
    .section .text.gtl_cop2_mesh, "ax"
    .type gtl_cop2_face_loops, @function
gtl_cop2_face_loops:
.irp style, 5, 4, 2, 0, 1, 3, 10
    FACE_LOOP \style
.endr
END gtl_cop2_face_loops

// const gtl_cluster *(face_run *run, const gtl_cluster *cluster, const gtl_cluster *end)
// See face/faces.h. Loads go in groups, so that the stores between them cost nothing.
#define RUN $t8
#define CLUSTER $t9
#define INHERITED $a2
#define COUNTS $fp // of positions, shades, smooth faces and flat faces
FUNCTION gtl_cop2_draw_clusters, gtl_cop2_mesh
    addiu   $sp, -FRAME_SIZE
    lw      $t0, RUN_LIST($a0)
    lw      $t1, RUN_STYLE($a0)
    lw      $t2, RUN_TRIANGLE_SCALE($a0)
    sw      $s0, 0($sp)
    sw      $s1, 4($sp)
    sw      $s2, 8($sp)
    sw      $s3, 12($sp)
    sw      $s4, 16($sp)
    sw      $s5, 20($sp)
    lw      SLOTS, RUN_SLOTS($a0)
    lw      SLOT_COUNT, RUN_SLOT_COUNT($a0)
    lw      SLOT_AT_EYE, RUN_SLOT_AT_EYE($a0)
    sw      $s6, 24($sp)
    sw      $s7, 28($sp)
    sw      $fp, 32($sp)
    sll     $t1, 2
    lui     T0, %hi(.Lloops)
    addu    $t1, T0
    lw      $t3, %lo(.Lloops)($t1)
    lw      $t1, %lo(.Lloops) + 4 * STYLE_SMOOTH($t1)
    lw      QUAD_SCALE, RUN_QUAD_SCALE($a0)
    sw      $ra, 36($sp)
    sw      $a0, SAVED_RUN($sp)
    sw      $a2, SAVED_END_CLUSTER($sp)
    sw      $t3, SAVED_FLAT_LOOP($sp)
    sw      $t1, SAVED_SMOOTH_LOOP($sp)
    ctc2    $t2, HELD_TRIANGLE_SCALE
    lw      PACKET, LIST_NEXT($t0)
    lw      $t0, LIST_END($t0)
    lw      WINDING, RUN_WINDING($a0)
    move    RUN, $a0
    move    CLUSTER, $a1
    move    DRAWN, $zero
    subu    $t0, PACKET
    sll     PACKET, 8
    srl     PACKET, 8
    lw      PUT_OFF, RUN_PUT_OFF(RUN)
    lw      CACHE, RUN_CACHE(RUN)
    addu    $t0, PACKET
    sw      $t0, SAVED_END_PACKET($sp)
    mtc2    $zero, HELD_OUT_OF_VIEW
    move    INHERITED, $zero

.Lcluster:
    lw      COUNTS, CLUSTER_COUNTS(CLUSTER)
    lw      $t1, RUN_FACE_BYTES(RUN)
    lw      $t2, SAVED_END_PACKET($sp)
    srl     T0, COUNTS, 24
    srl     $t0, COUNTS, 16
    andi    $t0, 0xFF
    addu    NUDGES, $t0, T0 // for now, the number of faces
    multu   NUDGES, $t1
    lw      T1, RUN_PASSES(RUN)
    subu    $t2, PACKET
    move    $t6, CACHE
    move    $t7, PACKET
    sw      CLUSTER, SAVED_CLUSTER($sp)
    mflo    T0
    slt     T0, $t2, T0
    bnez    T0, .Lfinish
    nop
    beqz    T1, .Lfaces
    nop

    // The vertex passes leave v1, at and t6 to t9 alone.
    lw      $a1, CLUSTER_FIRST_POSITION(CLUSTER)
    lw      $t0, RUN_POSITIONS(RUN)
    lw      $a3, CLUSTER_FIRST_NORMAL(CLUSTER)
    lw      T4, RUN_NORMALS(RUN)
    addu    $a1, INHERITED
    sll     $a1, 3
    addu    $a1, $t0
    addu    $a3, INHERITED
    sll     $a3, 3
    addu    $a3, T4
    sll     $t0, INHERITED, 2
    addu    $a0, $t0
    andi    $t0, COUNTS, 0xFF
    addiu   T1, -PASSES_FUSED
    bnez    T1, 1f
    subu    $a2, $t0, INHERITED
    jal     gtl_cop2_project_and_light
    nop
    b       2f
    move    PACKET, $t7
1:  jal     gtl_cop2_project
    addiu   T1, PASSES_FUSED - PASSES_PROJECT
    move    $a1, $a3
    move    PACKET, $t7
    beqz    T1, 2f
    mtc2    $a1, HELD_NORMALS
    srl     $a2, COUNTS, 8
    andi    $a2, 0xFF
    jal     gtl_cop2_light
    move    $a0, $t6
2:  move    CACHE, $t6

.Lfaces:
    lw      FACE, CLUSTER_FIRST_FACE(CLUSTER)
    lw      $t0, RUN_FACES(RUN)
    lhu     $t1, CLUSTER_KIND + 2(CLUSTER)
    lw      $t2, RUN_STYLE(RUN)
    sll     FACE, 3
    addu    FACE, $t0
    sll     NUDGES, 3
    addu    NUDGES, FACE
    sw      NUDGES, SAVED_END_FACE($sp)
    andi    $t1, CLUSTER_NUDGED
    beqz    $t1, 1f
    move    NUDGES, $zero
    lw      NUDGES, CLUSTER_FIRST_NUDGE(CLUSTER)
    lw      $t0, RUN_NUDGES(RUN)
    sll     NUDGES, 1
    srl     T0, FACE, 2
    subu    NUDGES, T0
    addiu   NUDGES, -2
    addu    NUDGES, $t0
1:  andi    T0, $t2, STYLE_TEXTURED
    beqz    T0, 2f
    andi    $t2, STYLE_WINDOWED
    lw      T0, CLUSTER_FIRST_UVS(CLUSTER)
    lw      T1, RUN_UVS(RUN)
    lw      $t0, RUN_PALETTE(RUN)
    lw      $t1, RUN_PAGE(RUN)
    sll     T0, 3
    addu    T0, T1
    subu    T0, FACE
    addiu   T0, -8
    mtc2    T0, HELD_UVS
    mtc2    $t0, HELD_PALETTE
    beqz    $t2, 2f
    mtc2    $t1, HELD_PAGE
    lwc2    HELD_WINDOW, RUN_WINDOW(RUN)
2:  srl     $t0, COUNTS, 13
    lw      T1, 0(FACE)
    lw      T2, SAVED_SMOOTH_LOOP($sp)
    lw      NEXT_WORD, 8(FACE)
    andi    $t0, 0x7F8
    addu    END_FACE, FACE, $t0
    ENTRY   NEXT_A, T1, 0
    ENTRY   NEXT_B, T1, 1
    ENTRY   NEXT_C, T1, 2
    srl     NEXT_D, T1, 22
    andi    NEXT_D, 0x1FC
    beqz    $t0, .Lrun_done
    addu    NEXT_D, CACHE
    jr      T2
    nop

    // The flat faces follow the smooth ones, so what is decoded ahead carries over.
.Lrun_done:
    lw      END_FACE, SAVED_END_FACE($sp)
    lw      CLUSTER, SAVED_CLUSTER($sp)
    beq     FACE, END_FACE, 1f
    addiu   CLUSTER, CLUSTER_SIZE
    lw      T0, SAVED_FLAT_LOOP($sp)
    nop
    jr      T0
    nop
1:  lw      $t0, SAVED_END_CLUSTER($sp)
    lw      RUN, SAVED_RUN($sp)
    beq     CLUSTER, $t0, .Lfinish
    nop
    lw      $t0, CLUSTER_KIND(CLUSTER)
    lw      $t1, CLUSTER_KIND - CLUSTER_SIZE(CLUSTER)
    nop
    bne     $t0, $t1, .Lfinish
    nop

    // The cache's last entries, where this cluster starts with them, move to its front.
    lbu     INHERITED, CLUSTER_INHERITED(CLUSTER)
    lbu     $t0, CLUSTER_COUNTS - CLUSTER_SIZE(CLUSTER)
    beqz    INHERITED, .Lcluster
    subu    $t0, INHERITED
    sll     $t0, 2
    addu    $t0, CACHE
    sll     $t2, INHERITED, 2
    addu    $t2, CACHE
    move    $t1, CACHE
1:  lw      $t3, CACHE_SCREEN($t0)
    lw      $t4, CACHE_DEPTH($t0)
    lw      $t5, CACHE_COLOR($t0)
    addiu   $t1, 4
    sw      $t3, CACHE_SCREEN - 4($t1)
    sw      $t4, CACHE_DEPTH - 4($t1)
    sw      $t5, CACHE_COLOR - 4($t1)
    bne     $t1, $t2, 1b
    addiu   $t0, 4
    b       .Lcluster
    nop

.Lfinish:
    lw      $a1, RUN_LIST(RUN)
    lw      $s0, 0($sp)
    lbu     T0, LIST_NEXT + 3($a1)
    lw      T1, LIST_DRAWN($a1)
    lw      $ra, 36($sp)
    sw      PACKET, LIST_NEXT($a1)
    sb      T0, LIST_NEXT + 3($a1)
    sw      PUT_OFF, RUN_PUT_OFF(RUN)
    swc2    HELD_OUT_OF_VIEW, RUN_OUT_OF_VIEW(RUN)
    addu    T1, DRAWN
    sw      T1, LIST_DRAWN($a1)
    lw      $s1, 4($sp)
    lw      $s2, 8($sp)
    lw      $s3, 12($sp)
    lw      $s4, 16($sp)
    lw      $s5, 20($sp)
    lw      $s6, 24($sp)
    lw      $s7, 28($sp)
    lw      $fp, 32($sp)
    move    $v0, CLUSTER
    jr      $ra
    addiu   $sp, FRAME_SIZE

    // A corner is marked, T3 has the marks of all four and T4 those of B. Goes back to the loop's .Lplain, in
    // T5, as if the face looked away where it is out of view or put off.
.Lmarked:
    lbu     T2, CACHE_OUTSIDE(A)
    andi    T3, OUTSIDE_UNSURE
    and     T2, T4
    andi    T4, OUTSIDE_SPLIT
    or      T3, T4
    move    T4, T2
    lbu     T2, CACHE_OUTSIDE(C)
    andi    T4, OUTSIDE_VIEW
    and     T4, T2
    lbu     T2, CACHE_OUTSIDE(D)
    nop
    and     T4, T2
    bnez    T4, 2f
    nop
    bnez    T3, 1f
    nop
    jr      T5
    and     T2, FIRST, SECOND
1:  sw      FACE, 0(PUT_OFF)
    addiu   PUT_OFF, 4
    jr      T5
    li      T2, -1
2:  mfc2    T2, HELD_OUT_OF_VIEW
    xor     T3, C, D
    sltu    T3, $zero, T3
    addiu   T2, 1
    addu    T2, T3
    mtc2    T2, HELD_OUT_OF_VIEW
    jr      T5
    li      T2, -1

END gtl_cop2_draw_clusters

#include "cop2/vertices.inc"

    .type gtl_cop2_more_face_loops, @function
gtl_cop2_more_face_loops:
.irp style, 9, 8, 11, 13, 12, 45, 44, 25, 24, 29, 28, 61, 60
    FACE_LOOP \style
.endr
END gtl_cop2_more_face_loops

// By style. With fog or a window there is no shortcut.
    .section .rodata.gtl_cop2_face_loops, "a"
    .align 2
.Lloops:
.irp style, 0, 1, 2, 3, 4, 5, 4, 5, 8, 9, 10, 11, 12, 13, 12, 13, \
            0, 0, 0, 0, 0, 0, 0, 0, 24, 25, 24, 25, 28, 29, 28, 29, \
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 44, 45, 44, 45, \
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 60, 61, 60, 61
    .word .Lcull\style
.endr
