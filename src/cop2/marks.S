// Marks projected positions and weighs their fog. The C versions are in vertex/passes.c.
#include "cop2/registers.inc"

#define ENTRY $a0
#define END_ENTRY $a2
#define FIRST $t0 // less one, so that a subtraction gives the complement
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
#define A $a1
#define B $at

// uint32_t (vertex_cache *cache, const gtl_view *view, uint32_t count), with a count
// above zero. Returns SEEN.
FUNCTION gtl_mark_positions
    addiu   $sp, -16
    sw      $s0, 0($sp)
    sw      $s1, 4($sp)
    sw      $s2, 8($sp)
    sw      $s3, 12($sp)
    lw      FIRST, VIEW_SCREEN($a1)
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
    addiu   FIRST, -1
    addiu   FIRST_SAFE, -1
    lui     SIGNS, 0x8000
    ori     SIGNS, 0x8000
    sll     END_ENTRY, 2
    addu    END_ENTRY, ENTRY
    move    SEEN, $zero

.Lposition:
    lhu     Z, CACHE_DEPTH(ENTRY)
    lw      BIASED, CACHE_SCREEN(ENTRY)
    subu    WITHIN, Z, FOG_START
    mult    FOG_SCALE, WITHIN
    xor     BIASED, SIGNS
    subu    A, FIRST, BIASED
    subu    B, BIASED, PAST
    or      MARKS, A, B
    and     MARKS, SIGNS
    beqz    MARKS, .Ldepth
    and     A, SIGNS
    and     B, SIGNS
    srl     A, 15
    srl     B, 14
    or      A, B
    srl     MARKS, A, 14
    or      MARKS, A
    subu    A, FIRST_SAFE, BIASED
    subu    B, BIASED, PAST_SAFE
    or      A, B
    and     A, SIGNS
    beqz    A, .Ldepth
    andi    MARKS, OUTSIDE_VIEW
    ori     MARKS, OUTSIDE_UNSURE
.Ldepth:
    subu    A, Z, NEAREST
    sltu    B, A, PLAIN_DEPTHS
    bnez    B, .Lfog
    xori    B, Z, 0xFFFF
    bnez    B, 1f
    sltu    B, Z, FARTHEST
    li      MARKS, OUTSIDE_UNSURE
1:  bnez    B, 2f
    sltiu   B, Z, 1
    ori     MARKS, OUTSIDE_FAR
2:  bgez    A, .Lfog
    sll     B, 5 // OUTSIDE_BEHIND
    ori     MARKS, OUTSIDE_UNSURE
    or      MARKS, B
.Lfog:
    sltu    B, WITHIN, FOG_RANGE
    mflo    A
    bnez    B, 3f
    srlv    A, A, FOG_SHIFT
    bltz    WITHIN, 3f
    move    A, $zero
    li      A, FULL_FOG_WEIGHT
3:  sb      A, CACHE_FOG(ENTRY)
    sb      MARKS, CACHE_OUTSIDE(ENTRY)
    addiu   ENTRY, 4
    xori    A, MARKS, 0xFF
    sll     A, 8
    or      SEEN, MARKS
    bne     ENTRY, END_ENTRY, .Lposition
    or      SEEN, A

    lw      $s0, 0($sp)
    lw      $s1, 4($sp)
    lw      $s2, 8($sp)
    lw      $s3, 12($sp)
    jr      $ra
    addiu   $sp, 16
END gtl_mark_positions

// A cluster_pass. Each product is taken while the weight before it is stored.
FUNCTION gtl_weigh_fog
    lw      $t0, RUN_VIEW($a1)
    lw      ENTRY, RUN_CACHE($a1)
    lbu     END_ENTRY, CLUSTER_POSITION_COUNT($a2)
    lw      FOG_START, VIEW_FOG($t0)
    lw      FOG_RANGE, VIEW_FOG + 4($t0)
    lw      FOG_SCALE, VIEW_FOG + 8($t0)
    lw      FOG_SHIFT, VIEW_FOG + 12($t0)
    lhu     $t0, CACHE_DEPTH(ENTRY)
    sll     END_ENTRY, 2
    addu    END_ENTRY, ENTRY
    subu    $t1, $t0, FOG_START
    mult    FOG_SCALE, $t1
1:  lhu     $t0, CACHE_DEPTH + 4(ENTRY)
    sltu    B, $t1, FOG_RANGE
    mflo    A
    beqz    B, 3f
    addiu   ENTRY, 4
    srlv    A, A, FOG_SHIFT
2:  subu    $t1, $t0, FOG_START
    mult    FOG_SCALE, $t1
    bne     ENTRY, END_ENTRY, 1b
    sb      A, CACHE_FOG - 4(ENTRY)
    jr      $ra
    nop
3:  bltz    $t1, 2b
    move    A, $zero
    b       2b
    li      A, FULL_FOG_WEIGHT
END gtl_weigh_fog
