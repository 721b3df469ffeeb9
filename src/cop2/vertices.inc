// The passes that fill a cluster's vertex cache, three vertices at a time. Part of faces.S. Their C versions are in
// vertex/passes.h. Each has at least one vertex, and may write up to two results past `count`.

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

// void (vertex_cache *cache, const gtl_vec3 *positions, uint32_t count)
FUNCTION gtl_cop2_project, gtl_cop2_mesh
    LOAD_THREE $a1
    WRITE_THREE
    sll     $a2, 2
    addu    $a2, $a0
1:  cop2    GTL_RTPT
    lw      $t0, 24($a1)
    lw      $t1, 28($a1)
    lw      $t2, 32($a1)
    lw      $t3, 36($a1)
    swc2    SXY0, CACHE_SCREEN + 0($a0)
    swc2    SXY1, CACHE_SCREEN + 4($a0)
    swc2    SXY2, CACHE_SCREEN + 8($a0)
    swc2    SZ1, CACHE_DEPTH + 0($a0)
    swc2    SZ2, CACHE_DEPTH + 4($a0)
    swc2    SZ3, CACHE_DEPTH + 8($a0)
    lw      $t4, 40($a1)
    lw      $t5, 44($a1)
    addiu   $a0, 12
    sltu    $v0, $a0, $a2
    WRITE_THREE
    bnez    $v0, 1b
    addiu   $a1, 24
    jr      $ra
    nop
END gtl_cop2_project

// void (vertex_cache *cache, const gtl_vec3 *normals, uint32_t count), with the tint in RGBC
FUNCTION gtl_cop2_light, gtl_cop2_mesh
    LOAD_THREE $a1
    WRITE_THREE
    sll     $a2, 2
    addu    $a2, $a0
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
END gtl_cop2_light

// void (vertex_cache *cache, const gtl_vec3 *positions, uint32_t count, const gtl_vec3 *normals),
// with the tint in RGBC. Each position's pad holds its normal's Z, which saves a load in four.
FUNCTION gtl_cop2_project_and_light, gtl_cop2_mesh
    LOAD_THREE $a1
    WRITE_THREE
    sll     $a2, 2
    addu    $a2, $a0
1:  cop2    GTL_RTPT
    srl     $t1, 16
    lw      $t0, 0($a3)
    lw      $t2, 8($a3)
    lw      $t4, 16($a3)
    srl     $t3, 16
    mtc2    $t1, VZ0
    mtc2    $t0, VXY0
    mtc2    $t2, VXY1
    mtc2    $t3, VZ1
    srl     $t5, 16
    mtc2    $t4, VXY2
    mtc2    $t5, VZ2
    swc2    SXY0, CACHE_SCREEN + 0($a0)
    swc2    SXY1, CACHE_SCREEN + 4($a0)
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
    swc2    SXY2, CACHE_SCREEN - 4($a0)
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
END gtl_cop2_project_and_light
