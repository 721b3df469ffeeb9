// gtl_light_rig_gather. light/gather.c has the same steps in C, and explains them.
//
// A draw calls this between objects, and each instruction that it runs pushes one of the draw's out
// of the cache. So steps are shared subroutines, and the path of a point light comes first, whole.
#include "cop2/light.inc"
#include "light/gather.h"

#define COUNT $a0 // of the lights left; then the bytes of the rivals left
#define RIG $a1
#define DEF $a2
#define SOURCE $a3
#define TARGET $a3 // then the light that a merge replaces

// The light in hand.
#define X $t0
#define Y $t1
#define Z $t2
#define RED $t3
#define GREEN $t4
#define BLUE $t5
#define WEIGHT $t6
#define RANGE $t6 // until it has a weight
#define DISTANCE $v1

// The places, heaviest first. Each is its weight, and below that its light's offset in the rig.
#define FIRST $t7
#define SECOND $t8
#define THIRD $t9
#define OFFSET_BITS 6
#define OFFSET_MASK 63

// The leftovers' blend.
#define SUM_X $s0
#define SUM_Y $s1
#define SUM_Z $s2
#define SUM_RED $s3
#define SUM_GREEN $s4
#define SUM_BLUE $s5
#define SUM_WEIGHT $s6
#define FOURTH SZ0
#define LIT SZ1

// A frame for the call to gtl_cone_strength: five arguments, the way, and what C need not keep.
#define CONE_WAY 24
#define CONE_KEPT 32
#define CONE_FRAME 72

// A frame for dealing: the leftovers, and each rival's place and claim.
#define DEAL_SUM 0
#define DEAL_RIVALS 28
#define RIVAL_SIZE 8
#define DEAL_FRAME 56
#define ALL_CLAIMS $a2

// The caller's registers wait in the GTE, from which they return faster than from the stack.
.macro PARKED_REGISTERS move
    \move   $ra, MAC0
    \move   $s0, VXY0
    \move   $s1, VXY1
    \move   $s2, VXY2
    \move   $s3, SXY0
    \move   $s4, SXY1
    \move   $s5, SXY2
    \move   $s6, RES1
.endm

.macro EACH_WORD access, offset, registers:vararg
    .set    slot, 0
.irp register, \registers
    \access \register, \offset + 4 * slot($sp)
    .set    slot, slot + 1
.endr
.endm

.macro COLOR_AT access, light
    \access RED, RIG_LIGHT_COLOR + 0(\light)
    \access GREEN, RIG_LIGHT_COLOR + 2(\light)
    \access BLUE, RIG_LIGHT_COLOR + 4(\light)
.endm

.macro STORE_WAY offset, base
    sh      X, \offset + 0(\base)
    sh      Y, \offset + 2(\base)
    sh      Z, \offset + 4(\base)
    sh      $zero, \offset + 6(\base)
.endm

.macro WEIGH
    addu    WEIGHT, RED, GREEN
    addu    WEIGHT, BLUE
    addiu   WEIGHT, 3
    sra     WEIGHT, 2
.endm

// Keeps v0 / 4096 of the colour (r, g, b) in RED, GREEN and BLUE, and adds the rest to the ambient
// light. The colour is in IR too. Changes r, g, b and WEIGHT.
.macro SCATTER r, g, b
    mtc2    $v0, IR0
    lw      $v0, RIG_AMBIENT + 0(RIG)
    lw      $v1, RIG_AMBIENT + 4(RIG)
    cop2    GTL_GPF | GTL_SF
    lw      WEIGHT, RIG_AMBIENT + 8(RIG)
    mfc2    RED, MAC1
    mfc2    GREEN, MAC2
    mfc2    BLUE, MAC3
    subu    \r, RED
    subu    \g, GREEN
    subu    \b, BLUE
    EACH_AXIS sra, \r, \g, \b, 2
    addu    $v0, \r
    addu    $v1, \g
    addu    WEIGHT, \b
    sw      $v0, RIG_AMBIENT + 0(RIG)
    sw      $v1, RIG_AMBIENT + 4(RIG)
    sw      WEIGHT, RIG_AMBIENT + 8(RIG)
.endm

// Makes an offset from the centre's coordinate, which is in at, and skips a light that is too far.
// v0 is twice the range. The next instruction is in a delay slot.
.macro OFFSET_IN_RANGE offset
    subu    \offset, $at
    addu    $at, \offset, RANGE
    sltu    $at, $v0, $at
    bnez    $at, next_source
.endm

// bool (gtl_gte *gte, gtl_light_rig *rig, const gtl_gather_def *def)
FUNCTION gtl_light_rig_gather
    lw      $v1, GATHER_BASE(DEF)
    lw      SOURCE, GATHER_SOURCES(DEF)
    lw      COUNT, GATHER_COUNT(DEF)
    PARKED_REGISTERS mtc2
    mtc2    $zero, FOURTH
    move    FIRST, $zero
    beqz    $v1, no_base
    move    SECOND, $zero
copy_base:
    lw      RED, RIG_AMBIENT + 0($v1)
    lw      GREEN, RIG_AMBIENT + 4($v1)
    lw      BLUE, RIG_AMBIENT + 8($v1)
    sw      RED, RIG_AMBIENT + 0(RIG)
    sw      GREEN, RIG_AMBIENT + 4(RIG)
    sw      BLUE, RIG_AMBIENT + 8(RIG)
    move    Z, $zero // the light's offset
copy_light:
    lw      X, 0($v1)
    lw      Y, 4($v1)
    COLOR_AT lh, $v1
    addu    $v0, RIG, Z
    sw      X, 0($v0)
    sw      Y, 4($v0)
    COLOR_AT sh, $v0
    or      $at, RED, GREEN
    or      $at, BLUE
    bltz    $at, negative_channel
    addiu   $v1, RIG_LIGHT_SIZE
weigh_light:
    WEIGH
    jal     rank
    move    THIRD, Z
    sltiu   $at, Z, RIG_AMBIENT - RIG_LIGHT_SIZE
    bnez    $at, copy_light
    addiu   Z, RIG_LIGHT_SIZE

    mtc2    $zero, LIT
.irp register, SUM_X, SUM_Y, SUM_Z, SUM_RED, SUM_GREEN, SUM_BLUE, SUM_WEIGHT
    move    \register, $zero
.endr
    addiu   SOURCE, -SOURCE_SIZE

next_source:
    beqz    COUNT, finish
    addiu   SOURCE, SOURCE_SIZE
    lbu     RED, SOURCE_TYPE(SOURCE)
    lw      RANGE, SOURCE_RANGE(SOURCE)
    lw      X, SOURCE_POSITION + 0(SOURCE)
    lw      $at, GATHER_CENTRE + 0(DEF)
    addiu   COUNT, -1
    beqz    RED, directional
    sll     $v0, RANGE, 1
    beqz    RANGE, no_range
    OFFSET_IN_RANGE X
    nop
    lw      $at, GATHER_CENTRE + 8(DEF)
    lw      Z, SOURCE_POSITION + 8(SOURCE)
    lw      GREEN, GATHER_CENTRE + 4(DEF)
    OFFSET_IN_RANGE Z
    lw      Y, SOURCE_POSITION + 4(SOURCE)
    move    $at, GREEN
    OFFSET_IN_RANGE Y
within:
    lbu     $at, SOURCE_FLAGS(SOURCE)
    lw      $v0, GATHER_LEFT_OUT(DEF)
    nop
    and     $at, $v0
    bnez    $at, next_source
    nop
    jal     aim
    sra     $v0, X, 31

    sltu    $at, DISTANCE, RANGE
    beqz    $at, past_range
    srl     $at, RANGE, 20
    bnez    $at, long_range
    sll     $v0, DISTANCE, 12
fade:
    divu    $zero, $v0, RANGE
    li      RANGE, ONE
    mflo    $v0
    lbu     $at, SOURCE_TYPE(SOURCE)
    lh      GREEN, SOURCE_COLOR + 2(SOURCE)
    multu   $v0, $v0
    mflo    $v0
    srl     $v0, 12
    subu    $v0, RANGE, $v0
    multu   $v0, $v0
    xori    $at, TYPE_SPOT
    mflo    $v0
    beqz    $at, spot
    srl     $v0, 12

// v0 is the strength, and GREEN the source's green.
dim:
    lwc2    IR1, SOURCE_COLOR + 0(SOURCE)
    lwc2    IR3, SOURCE_COLOR + 4(SOURCE)
    mtc2    GREEN, IR2
    mtc2    $v0, IR0
    lw      $v0, GATHER_RADIUS(DEF)
    nop
    cop2    GTL_GPF | GTL_SF | GTL_LM
    mfc2    RED, IR1
    mfc2    GREEN, IR2
    mfc2    BLUE, IR3
    WEIGH
    beqz    WEIGHT, next_source
    sltu    $at, $v0, DISTANCE
    beqz    $at, inside
    mtc2    WEIGHT, LIT

compete:
    sra     $v0, THIRD, OFFSET_BITS
    slt     $at, $v0, WEIGHT
    beqz    $at, lose
    andi    $v1, THIRD, OFFSET_MASK
    jal     leave_over
    addu    $v1, RIG
    andi    THIRD, OFFSET_MASK
    addu    $v1, RIG, THIRD
    STORE_WAY 0, $v1
    COLOR_AT sh, $v1
    jal     rank
    nop
    b       next_source
    nop

finish:
    beqz    SUM_WEIGHT, done
    sra     $v0, THIRD, OFFSET_BITS
    sra     $at, SECOND, OFFSET_BITS
    subu    $at, $v0
    sll     $v1, $at, 2
    addu    $at, $v1
    slt     $at, $at, SUM_WEIGHT
    bnez    $at, deal_among_rivals
    andi    TARGET, THIRD, OFFSET_MASK

// v0 is the weight of the light at the offset TARGET.
merge:
    addu    TARGET, RIG
    jal     add_to_blend
    move    $v1, TARGET
    move    X, SUM_X
    move    Y, SUM_Y
    move    Z, SUM_Z
    jal     aim
    sra     $v0, X, 31
    sll     $v0, DISTANCE, 12
    divu    $zero, $v0, SUM_WEIGHT
    STORE_WAY 0, TARGET
    slti    $at, SUM_WEIGHT, 8000 // below which no channel overflows
    beqz    $at, saturate
    sltu    $at, DISTANCE, SUM_WEIGHT
saturated:
    LOAD_IR SUM_RED, SUM_GREEN, SUM_BLUE
    bnez    $at, 1f
    mflo    $v0
    li      $v0, ONE
1:  SCATTER SUM_RED, SUM_GREEN, SUM_BLUE
    COLOR_AT sh, TARGET
    bnez    COUNT, next_rival
done:
    mfc2    $v0, LIT
    PARKED_REGISTERS mfc2
    nop
    jr      $ra
    sltu    $v0, $zero, $v0

// Puts WEIGHT, of the light whose offset is in THIRD, in its order. Changes v0.
rank:
    sll     $v0, WEIGHT, OFFSET_BITS
    or      $v0, THIRD
    slt     $at, $v0, SECOND
    bnez    $at, 1f
    move    THIRD, $v0
    slt     $at, $v0, FIRST
    move    THIRD, SECOND
    bnez    $at, 1f
    move    SECOND, $v0
    move    SECOND, FIRST
    move    FIRST, $v0
1:  jr      $ra // what follows is harmless in the delay slot

// These two add the light at v1, of weight v0, and change both.
leave_over:
    srl     $at, SUM_WEIGHT, FULL_WEIGHT_BITS
    bnez    $at, 1b
    mfc2    $at, FOURTH
    beqz    $v0, 1b
    slt     $at, $v0, $at
    bnez    $at, add_to_blend
    nop
    mtc2    $v0, FOURTH
add_to_blend:
    lh      $at, 2($v1)
    lwc2    IR1, 0($v1) // IR takes the low half
    lwc2    IR3, 4($v1)
    mtc2    $at, IR2
    mtc2    $v0, IR0
    addu    SUM_WEIGHT, $v0
    lh      $at, RIG_LIGHT_COLOR + 0($v1)
    cop2    GTL_GPF | GTL_SF
    lh      $v0, RIG_LIGHT_COLOR + 2($v1)
    lh      $v1, RIG_LIGHT_COLOR + 4($v1)
    addu    SUM_RED, $at
    addu    SUM_GREEN, $v0
    addu    SUM_BLUE, $v1
    mfc2    $at, MAC1
    mfc2    $v0, MAC2
    mfc2    $v1, MAC3
    addu    SUM_X, $at
    addu    SUM_Y, $v0
    jr      $ra
    addu    SUM_Z, $v1

#define SPARE $t3
#define SQUARE $t4
#define SCALE $t5

// Takes (X, Y, Z) to unit length, and gives its DISTANCE. v0 must be X's sign, in every bit.
aim:
    xor     $v0, X
    sra     $at, Y, 31
    xor     $at, Y
    or      $v0, $at
    sra     $at, Z, 31
    xor     $at, Z
    or      $v0, $at
    mtc2    $v0, LZCS
    nop
    nop
    nop
    mfc2    SPARE, LZCR
    lui     SCALE, %hi(ROOTS)
    addiu   SPARE, -1
    EACH_AXIS sllv, X, Y, Z, SPARE
    sra     X, 17
    mtc2    X, IR1
    sra     Y, 17
    mtc2    Y, IR2
    sra     Z, 17
    mtc2    Z, IR3
    nop
    nop
    cop2    GTL_SQR
    mfc2    SQUARE, MAC1
    mfc2    $v0, MAC2
    mfc2    $v1, MAC3
    addu    SQUARE, $v0
    addu    SQUARE, $v1
    sll     SQUARE, 2
    srl     $at, SQUARE, 30
    sltu    $v1, $zero, $at // 1 for a length of 15 bits
    bnez    $at, 1f
    move    $v0, SQUARE
    sll     $v0, 2
1:  srl     $at, $v0, 24 // a zero vector reads a word before the table, and multiplies it by zero
    sll     $at, 2
    addu    $at, SCALE
    lw      SCALE, %lo(ROOTS)($at)
    srl     $v0, 14
    andi    $v0, 0x3FF
    andi    $at, SCALE, 0xFFFF
    multu   $v0, $at
    LOAD_IR X, Y, Z
    mflo    $v0
    subu    SCALE, $v0
    srl     SCALE, 16
    srlv    SCALE, SCALE, $v1
    mtc2    SCALE, IR0
    sll     SCALE, 17
    multu   SCALE, SQUARE
    cop2    GTL_GPF
    mfc2    X, MAC1
    mfc2    Y, MAC2
    mfc2    Z, MAC3
    EACH_AXIS addiu, X, Y, Z, 0x7FFF
    EACH_AXIS sra, X, Y, Z, 16
    mfhi    DISTANCE
    sll     DISTANCE, 2
    jr      $ra
    srlv    DISTANCE, DISTANCE, SPARE

// The light goes through the four words that the caller leaves for arguments.
lose:
    STORE_WAY 0, $sp
    COLOR_AT sh, $sp
    move    $v0, WEIGHT
    jal     leave_over
    move    $v1, $sp
    b       next_source
    nop

no_range:
    .set    axis, 0
.irp offset, X, Y, Z
    lw      $v0, SOURCE_POSITION + axis(SOURCE)
    lw      $v1, GATHER_CENTRE + axis(DEF)
    sra     GREEN, $v0, 31
    subu    \offset, $v0, $v1
    xor     $v1, $v0
    xor     $v0, \offset
    and     $v0, $v1
    bgez    $v0, 1f
    lui     $at, 0x8000
    nor     \offset, GREEN, $zero // it wrapped, and saturates
    xor     \offset, $at
1:
    .set    axis, axis + 4
.endr
    b       within
    nop

past_range:
    bnez    RANGE, next_source
    lbu     $at, SOURCE_TYPE(SOURCE)
    lh      GREEN, SOURCE_COLOR + 2(SOURCE)
    xori    $at, TYPE_SPOT
    bnez    $at, dim
    li      $v0, ONE

#define CONE_REGISTERS COUNT, RIG, DEF, SOURCE, FIRST, SECOND, THIRD, DISTANCE, $v0
spot:
    addiu   $sp, -CONE_FRAME
    EACH_WORD sw, CONE_KEPT, CONE_REGISTERS
    lw      $at, GATHER_RADIUS(DEF)
    STORE_WAY CONE_WAY, $sp
    sw      $at, 16($sp)
    move    $a1, SOURCE // the console's GTE needs no pointer, so a0 may be anything
    addiu   $a2, $sp, CONE_WAY
    jal     gtl_cone_strength
    move    $a3, DISTANCE
    move    $at, $v0
    EACH_WORD lw, CONE_KEPT, CONE_REGISTERS
    lh      X, CONE_WAY + 0($sp)
    multu   $v0, $at
    lh      Y, CONE_WAY + 2($sp)
    lh      Z, CONE_WAY + 4($sp)
    lh      GREEN, SOURCE_COLOR + 2(SOURCE)
    addiu   $sp, CONE_FRAME
    mflo    $v0
    b       dim
    srl     $v0, 12

directional:
    lbu     $at, SOURCE_FLAGS(SOURCE)
    lw      $v0, GATHER_LEFT_OUT(DEF)
    lh      X, SOURCE_TO_LIGHT + 0(SOURCE)
    lh      Y, SOURCE_TO_LIGHT + 2(SOURCE)
    lh      Z, SOURCE_TO_LIGHT + 4(SOURCE)
    lh      GREEN, SOURCE_COLOR + 2(SOURCE)
    and     $at, $v0
    bnez    $at, next_source
    li      DISTANCE, -1
    b       dim
    li      $v0, ONE

// Shifts `part` and `whole` down until `whole` has at most 20 bits.
.macro SHORTEN part, whole
1:  srl     $at, \whole, 20
    beqz    $at, 2f
    nop
    srl     \part, 4
    b       1b
    srl     \whole, 4
2:
.endm

long_range:
    move    $v0, DISTANCE
    SHORTEN $v0, RANGE
    b       fade
    sll     $v0, 12

// v0 is the radius, and IR still holds the colour. The way waits in the arguments' four words.
inside:
    beqz    DISTANCE, 3f
    move    WEIGHT, $v0
    beq     DISTANCE, WEIGHT, compete_as_it_is
    SHORTEN DISTANCE, WEIGHT
    sll     DISTANCE, 12
    divu    $zero, DISTANCE, WEIGHT
    mflo    DISTANCE
3:  EACH_WORD sw, 0, X, Y, Z
    move    X, RED
    move    Y, GREEN
    move    Z, BLUE
    move    $v0, DISTANCE
    SCATTER X, Y, Z
    EACH_WORD lw, 0, X, Y, Z
compete_as_it_is:
    WEIGH
    b       compete
    nop

// For a weight in v0 and a lesser one in v1, with WEIGHT at stake. The result is in v0.
closeness:
    subu    $v0, $v1
    sll     $at, $v0, 2
    addu    $v0, $at
    slt     $at, $v0, WEIGHT
    beqz    $at, 1f
    sll     $v0, 12
    divu    $zero, $v0, WEIGHT
    li      $at, ONE
    mflo    $v0
    jr      $ra
    subu    $v0, $at, $v0
1:  jr      $ra
    move    $v0, $zero

// Each rival gives up its part, and is stored with its claim. The places move up through THIRD.
#define THIRDS_WEIGHT $t0
#define AT_STAKE $t1
#define OWN_WEIGHT $t2
deal_among_rivals:
    addiu   $sp, -DEAL_FRAME
    move    THIRDS_WEIGHT, $v0
    move    AT_STAKE, SUM_WEIGHT
    move    ALL_CLAIMS, $zero
claim:
    sra     OWN_WEIGHT, THIRD, OFFSET_BITS
    move    $v0, OWN_WEIGHT
    move    $v1, THIRDS_WEIGHT
    jal     closeness
    move    WEIGHT, AT_STAKE
    beqz    $v0, claimed
    addu    $at, $sp, COUNT
    sw      $v0, DEAL_RIVALS + 4($at)
    mfc2    WEIGHT, FOURTH
    addu    ALL_CLAIMS, $v0
    move    $v0, OWN_WEIGHT
    jal     closeness
    move    $v1, WEIGHT
    beqz    $v0, 1f
    andi    $v1, THIRD, OFFSET_MASK

    multu   $v0, OWN_WEIGHT
    addu    TARGET, RIG, $v1
    COLOR_AT lh, TARGET
    LOAD_IR RED, GREEN, BLUE
    mtc2    $v0, IR0
    mflo    $v0
    srl     $v0, 12
    cop2    GTL_GPF | GTL_SF
    sll     $at, $v0, OFFSET_BITS
    subu    THIRD, $at
    mfc2    $at, MAC1
    mfc2    $v1, MAC2
    mfc2    WEIGHT, MAC3
    sh      $at, RIG_LIGHT_COLOR + 0(TARGET)
    sh      $v1, RIG_LIGHT_COLOR + 2(TARGET)
    sh      WEIGHT, RIG_LIGHT_COLOR + 4(TARGET)
    subu    RED, $at
    subu    GREEN, $v1
    subu    BLUE, WEIGHT
    jal     add_to_blend
    move    $v1, TARGET
    COLOR_AT sh, TARGET

1:  addu    $at, $sp, COUNT
    sw      THIRD, DEAL_RIVALS + 0($at)
    addiu   COUNT, RIVAL_SIZE
    move    THIRD, SECOND
    sltiu   $at, COUNT, 3 * RIVAL_SIZE
    bnez    $at, claim
    move    SECOND, FIRST
claimed:
    EACH_WORD sw, DEAL_SUM, SUM_X, SUM_Y, SUM_Z, SUM_RED, SUM_GREEN, SUM_BLUE, SUM_WEIGHT

// The frame goes before the last rival's merge, which then returns as a lone one does.
next_rival:
    addiu   COUNT, -RIVAL_SIZE
    addu    $at, $sp, COUNT
    lw      $v0, DEAL_RIVALS + 4($at)
    lw      THIRD, DEAL_RIVALS + 0($at)
    sll     $v0, SHARE_BITS
    divu    $zero, $v0, ALL_CLAIMS
    EACH_WORD lw, DEAL_SUM, SUM_X, SUM_Y, SUM_Z, SUM_RED, SUM_GREEN, SUM_BLUE, SUM_WEIGHT
    mflo    $v1
    andi    TARGET, THIRD, OFFSET_MASK
    sra     $v0, THIRD, OFFSET_BITS
.irp register, SUM_X, SUM_Y, SUM_Z, SUM_RED, SUM_GREEN, SUM_BLUE, SUM_WEIGHT
    mult    $v1, \register
    mflo    \register
    sra     \register, SHARE_BITS
    nop
.endr
    bnez    COUNT, merge
    nop
    b       merge
    addiu   $sp, DEAL_FRAME

// GPL with IR0 at zero copies MAC to IR, saturating.
saturate:
    mtc2    SUM_RED, MAC1
    mtc2    SUM_GREEN, MAC2
    mtc2    SUM_BLUE, MAC3
    mtc2    $zero, IR0
    nop
    nop
    cop2    GTL_GPL
    mfc2    SUM_RED, IR1
    mfc2    SUM_GREEN, IR2
    mfc2    SUM_BLUE, IR3
    b       saturated
    nop

negative_channel:
.irp channel, RED, GREEN, BLUE
    sra     $at, \channel, 31
    xor     \channel, $at
    subu    \channel, $at
.endr
    b       weigh_light
    nop

no_base:
    lui     $v1, %hi(gtl_dark_rig)
    b       copy_base
    addiu   $v1, %lo(gtl_dark_rig)
END gtl_light_rig_gather
