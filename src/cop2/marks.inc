// Marks projected positions and weighs their fog. Part of faces.S. The C versions are in vertex/passes.c.

#define POSITION $a0
#define END_POSITION $a2
#define FIRST_INSIDE $t0 // less one, so that a subtraction gives the complement
#define PAST $t1
#define FIRST_SAFE $t2 // likewise
#define PAST_SAFE $t3
#define NEAREST $t4
#define PLAIN_DEPTHS $t5 // how many from there need no mark
#define FOG_START $t6
#define FOG_RANGE $t7
#define FOG_SCALE $t8
#define FOG_SHIFT $t9
#define SIGNS $a3
#define SEEN $v0 // the marks that any position has, and from bit 8 those that any lacks
#define MARKS $v1
#define Z $s0
#define WITHIN $s1
#define BIASED $s2
#define FARTHEST $s3
#define TEMP_A $a1
#define TEMP_B $at

// A cluster_pass. Each product is taken while the weight before it is stored.
FUNCTION gtl_weigh_fog
    lw      $t0, RUN_VIEW($a1)
    lw      POSITION, RUN_CACHE($a1)
    lbu     END_POSITION, CLUSTER_POSITION_COUNT($a2)
    lw      FOG_START, VIEW_FOG($t0)
    lw      FOG_RANGE, VIEW_FOG + 4($t0)
    lw      FOG_SCALE, VIEW_FOG + 8($t0)
    lw      FOG_SHIFT, VIEW_FOG + 12($t0)
    lhu     $t0, CACHE_DEPTH(POSITION)
    sll     END_POSITION, 2
    addu    END_POSITION, POSITION
    subu    $t1, $t0, FOG_START
    mult    FOG_SCALE, $t1
1:  lhu     $t0, CACHE_DEPTH + 4(POSITION)
    sltu    TEMP_B, $t1, FOG_RANGE
    mflo    TEMP_A
    beqz    TEMP_B, 3f
    addiu   POSITION, 4
    srlv    TEMP_A, TEMP_A, FOG_SHIFT
2:  subu    $t1, $t0, FOG_START
    mult    FOG_SCALE, $t1
    bne     POSITION, END_POSITION, 1b
    sb      TEMP_A, CACHE_FOG - 4(POSITION)
    jr      $ra
    nop
3:  bltz    $t1, 2b
    move    TEMP_A, $zero
    b       2b
    li      TEMP_A, FULL_FOG_WEIGHT
END gtl_weigh_fog

// uint32_t (vertex_cache *cache, const gtl_view *view, uint32_t count), with a count
// above zero. Returns SEEN.
FUNCTION gtl_mark_positions
    addiu   $sp, -16
    sw      $s0, 0($sp)
    sw      $s1, 4($sp)
    sw      $s2, 8($sp)
    sw      $s3, 12($sp)
    lw      FIRST_INSIDE, VIEW_SCREEN($a1)
    lw      PAST, VIEW_SCREEN + 4($a1)
    lw      FIRST_SAFE, VIEW_SCREEN + 8($a1)
    lw      PAST_SAFE, VIEW_SCREEN + 12($a1)
    lw      NEAREST, VIEW_DEPTHS($a1)
    lw      FARTHEST, VIEW_DEPTHS + 4($a1)
    lw      PLAIN_DEPTHS, VIEW_DEPTHS + 8($a1)
    lw      FOG_START, VIEW_FOG($a1)
    lw      FOG_RANGE, VIEW_FOG + 4($a1)
    lw      FOG_SCALE, VIEW_FOG + 8($a1)
    lw      FOG_SHIFT, VIEW_FOG + 12($a1)
    addiu   FIRST_INSIDE, -1
    addiu   FIRST_SAFE, -1
    lui     SIGNS, 0x8000
    ori     SIGNS, 0x8000
    sll     END_POSITION, 2
    addu    END_POSITION, POSITION
    move    SEEN, $zero

.Lposition:
    lhu     Z, CACHE_DEPTH(POSITION)
    lw      BIASED, CACHE_SCREEN(POSITION)
    subu    WITHIN, Z, FOG_START
    mult    FOG_SCALE, WITHIN
    xor     BIASED, SIGNS
    subu    TEMP_A, FIRST_INSIDE, BIASED
    subu    TEMP_B, BIASED, PAST
    or      MARKS, TEMP_A, TEMP_B
    and     MARKS, SIGNS
    beqz    MARKS, .Ldepth
    and     TEMP_A, SIGNS
    and     TEMP_B, SIGNS
    srl     TEMP_A, 15
    srl     TEMP_B, 14
    or      TEMP_A, TEMP_B
    srl     MARKS, TEMP_A, 14
    or      MARKS, TEMP_A
    subu    TEMP_A, FIRST_SAFE, BIASED
    subu    TEMP_B, BIASED, PAST_SAFE
    or      TEMP_A, TEMP_B
    and     TEMP_A, SIGNS
    beqz    TEMP_A, .Ldepth
    andi    MARKS, OUTSIDE_VIEW
    ori     MARKS, OUTSIDE_UNSURE
.Ldepth:
    subu    TEMP_A, Z, NEAREST
    sltu    TEMP_B, TEMP_A, PLAIN_DEPTHS
    bnez    TEMP_B, .Lfog
    xori    TEMP_B, Z, 0xFFFF
    bnez    TEMP_B, 1f
    sltu    TEMP_B, Z, FARTHEST
    li      MARKS, OUTSIDE_UNSURE
1:  bnez    TEMP_B, 2f
    sltiu   TEMP_B, Z, 1
    ori     MARKS, OUTSIDE_FAR
2:  bgez    TEMP_A, .Lfog
    sll     TEMP_B, 5 // OUTSIDE_BEHIND
    ori     MARKS, OUTSIDE_UNSURE
    or      MARKS, TEMP_B
.Lfog:
    sltu    TEMP_B, WITHIN, FOG_RANGE
    mflo    TEMP_A
    bnez    TEMP_B, 3f
    srlv    TEMP_A, TEMP_A, FOG_SHIFT
    bltz    WITHIN, 3f
    move    TEMP_A, $zero
    li      TEMP_A, FULL_FOG_WEIGHT
3:  sb      TEMP_A, CACHE_FOG(POSITION)
    sb      MARKS, CACHE_OUTSIDE(POSITION)
    addiu   POSITION, 4
    xori    TEMP_A, MARKS, 0xFF
    sll     TEMP_A, 8
    or      SEEN, MARKS
    bne     POSITION, END_POSITION, .Lposition
    or      SEEN, TEMP_A

    lw      $s0, 0($sp)
    lw      $s1, 4($sp)
    lw      $s2, 8($sp)
    lw      $s3, 12($sp)
    jr      $ra
    addiu   $sp, 16
END gtl_mark_positions
