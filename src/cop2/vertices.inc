// The commonest passes, which go three vertices at a time and may write up to two results past the
// last. Part of faces.S. Their C versions are in vertex/passes.c and shade/passes.c.

.macro LOAD_THREE from
    lw      $t0, 0(\from)
    lw      $t1, 4(\from)
    lw      $t2, 8(\from)
    lw      $t3, 12(\from)
    lw      $t4, 16(\from)
    lw      $t5, 20(\from)
.endm

.macro WRITE_THREE
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mtc2    $t2, VXY1
    mtc2    $t3, VZ1
    mtc2    $t4, VXY2
    mtc2    $t5, VZ2
.endm

// From a cluster_pass's arguments: the cache in a0, the cluster's first vector in a1, and in a2 the
// entry past its last.
.macro START_PASS array, first, count
    lw      $t0, RUN_GEOMETRY($a1)
    lw      $a0, RUN_CACHE($a1)
    lw      $a1, \first($a2)
    lbu     $a2, \count($a2)
    lw      $t0, \array($t0)
    sll     $a1, 3
    sll     $a2, 2
    addu    $a1, $t0
    LOAD_THREE $a1
    WRITE_THREE
    addu    $a2, $a0
    nop
.endm

// Leaves the lighting to the loop, which does it for each flat face that shows.
FUNCTION gtl_shade_rig_by_face, gtl_draw_run
    lw      $t0, RUN_GEOMETRY($a1)
    lw      $t1, CLUSTER_FIRST_NORMAL($a2)
    lwc2    RGBC, RUN_TINT($a1)
    lw      $t0, GEOMETRY_NORMALS($t0)
    sll     $t1, 3
    addu    $t0, $t1
    jr      $ra
    mtc2    $t0, HELD_NORMALS
END gtl_shade_rig_by_face

FUNCTION gtl_project_rigid, gtl_draw_run
    START_PASS GEOMETRY_POSITIONS, CLUSTER_FIRST_POSITION, CLUSTER_POSITION_COUNT
1:  cop2    GTL_RTPT
    lw      $t0, 24($a1)
    addiu   $a0, 12
    sltu    $v0, $a0, $a2
    beqz    $v0, 2f
    addiu   $a1, 24
    lw      $t1, 4($a1)
    lw      $t2, 8($a1)
    lw      $t3, 12($a1)
    swc2    SXY0, CACHE_SCREEN - 12($a0)
    swc2    SXY1, CACHE_SCREEN - 8($a0)
    swc2    SXY2, CACHE_SCREEN - 4($a0)
    swc2    SZ1, CACHE_DEPTH - 12($a0)
    lw      $t4, 16($a1)
    mtc2    $t0, VXY0
    mtc2    $t1, VZ0
    mtc2    $t2, VXY1
    mtc2    $t3, VZ1
    mtc2    $t4, VXY2
    lwc2    VZ2, 20($a1)
    swc2    SZ2, CACHE_DEPTH - 8($a0)
    b       1b
    swc2    SZ3, CACHE_DEPTH - 4($a0)
2:  swc2    SXY0, CACHE_SCREEN - 12($a0)
    swc2    SXY1, CACHE_SCREEN - 8($a0)
    swc2    SXY2, CACHE_SCREEN - 4($a0)
    swc2    SZ1, CACHE_DEPTH - 12($a0)
    swc2    SZ2, CACHE_DEPTH - 8($a0)
    jr      $ra
    swc2    SZ3, CACHE_DEPTH - 4($a0)
END gtl_project_rigid

// Here, it shares no line of the instruction cache with the rest of a small draw.
FACE_LOOP lit_late, SHORTCUT

FUNCTION gtl_shade_rig
    lwc2    RGBC, RUN_TINT($a1)
    START_PASS GEOMETRY_NORMALS, CLUSTER_FIRST_NORMAL, CLUSTER_SHADE_COUNT
1:  cop2    GTL_NCCT
    addiu   $a1, 24
    LOAD_THREE $a1
    swc2    RGB0, CACHE_COLOR + 0($a0)
    swc2    RGB1, CACHE_COLOR + 4($a0)
    swc2    RGB2, CACHE_COLOR + 8($a0)
    addiu   $a0, 12
    sltu    $v0, $a0, $a2
    WRITE_THREE
    bnez    $v0, 1b
    nop
    jr      $ra
    nop
END gtl_shade_rig

// Each position's pad holds its normal's Z, which saves a load in four.
FUNCTION gtl_project_and_light
    lw      $t0, RUN_GEOMETRY($a1)
    lw      $a0, RUN_CACHE($a1)
    lw      $t6, RUN_CACHED($a1)
    lwc2    RGBC, RUN_TINT($a1)
    lw      $a1, CLUSTER_FIRST_POSITION($a2)
    lw      $a3, CLUSTER_FIRST_NORMAL($a2)
    lbu     $t7, CLUSTER_INHERITED($a2)
    lbu     $a2, CLUSTER_POSITION_COUNT($a2)
    lw      $t8, GEOMETRY_POSITIONS($t0)
    lw      $t9, GEOMETRY_NORMALS($t0)
    sll     $a2, 2
    beqz    $t6, 3f
    addu    $a2, $a0
    beqz    $t7, 3f
    addu    $a1, $t7
    lbu     $t6, CLUSTER_POSITION_COUNT($t6)
    addu    $a3, $t7
    subu    $t6, $t7
    sll     $t6, 2
    sll     $t7, 2
    addu    $t7, $a0
    addu    $t6, $a0
2:  lw      $t0, CACHE_SCREEN($t6)
    lw      $t1, CACHE_DEPTH($t6)
    lw      $t2, CACHE_COLOR($t6)
    addiu   $a0, 4
    sw      $t0, CACHE_SCREEN - 4($a0)
    sw      $t1, CACHE_DEPTH - 4($a0)
    sw      $t2, CACHE_COLOR - 4($a0)
    bne     $a0, $t7, 2b
    addiu   $t6, 4
3:  sll     $a1, 3
    addu    $a1, $t8
    LOAD_THREE $a1
    WRITE_THREE
    sll     $a3, 3
    addu    $a3, $t9
1:  cop2    GTL_RTPT
    srl     $t1, 16
    lw      $t0, 0($a3)
    lw      $t2, 8($a3)
    lw      $t4, 16($a3)
    srl     $t3, 16
    srl     $t5, 16
    swc2    SXY0, CACHE_SCREEN + 0($a0)
    WRITE_THREE
    swc2    SXY1, CACHE_SCREEN + 4($a0)
    swc2    SXY2, CACHE_SCREEN + 8($a0)
    cop2    GTL_NCCT
    lw      $t0, 24($a1)
    lw      $t1, 28($a1)
    lw      $t2, 32($a1)
    addiu   $a0, 12
    addiu   $a1, 24
    addiu   $a3, 24
    sltu    $v0, $a0, $a2
    lw      $t3, 12($a1)
    lw      $t4, 16($a1)
    lw      $t5, 20($a1)
    swc2    SZ1, CACHE_DEPTH - 12($a0)
    swc2    SZ2, CACHE_DEPTH - 8($a0)
    swc2    SZ3, CACHE_DEPTH - 4($a0)
    swc2    RGB0, CACHE_COLOR - 12($a0)
    swc2    RGB1, CACHE_COLOR - 8($a0)
    WRITE_THREE
    bnez    $v0, 1b
    swc2    RGB2, CACHE_COLOR - 4($a0)
    jr      $ra
    nop
END gtl_project_and_light
