// The loop that culls faces and writes their packets. Its C version is gtl_faces_draw_plain in
// mesh/faces.c. Each style has a copy of the whole loop, which no jump then leaves, so that it can
// never evict itself from the direct-mapped instruction cache.
#include "cop2/registers.inc"

#define CACHE $a0
#define FACE $a1 // once a face is culled or kept, the one after it
#define END_FACE $a2
#define PACKET $a3 // a physical address, and so its own link
#define SLOTS $s0
#define SLOT_COUNT $s1
#define SLOT_AT_EYE $s2
#define QUAD_SCALE $s3
#define WINDING $s4
#define NUDGES $s5  // plus FACE / 4 gives the face's nudge; 0 for none
#define PUT_OFF $s6 // where the next such face's address goes; 0 if no position is marked outside
#define DRAWN $s7
#define NEXT_WORD $fp
#define A $t0 // the cache entries of the face's corners
#define B $t1
#define C $t2
#define D $t3
#define NEXT_A $t4
#define NEXT_B $t5
#define NEXT_C $t6
#define NEXT_D $t7
#define FIRST $v0 // each triangle's area, then its sign: negative if it is not to be drawn
#define SECOND $v1
#define T0 $v0
#define T1 $v1
#define T2 $t8
#define T3 $t9
#define T4 $at
#define T5 $ra

// With the CPU's registers used up, these wait in those of the GTE that the loop leaves alone.
#define HELD_PALETTE VXY0
#define HELD_PAGE VXY1
#define HELD_UVS VXY2 // plus FACE gives the face's UVs
#define HELD_OUT_OF_VIEW VZ0
#define HELD_TRIANGLE_SCALE RES1
#define HELD_WINDOW LZCS

#define GP0_WINDOW_OFF 0xE200 // the high half
#define GP0_ADDED_GOURAUD 0x32

// The cache entry whose index is byte `i` of `word`.
.macro ENTRY entry, word, i
.if \i == 0
    sll     \entry, \word, 2
.else
    srl     \entry, \word, 8 * \i - 2
.endif
    andi    \entry, 0x1FC
    addu    \entry, CACHE
.endm

// Where a packet's words go, as symbols for the macros below. A fogged texture's added pass comes
// first in memory.
.macro LAY_OUT style, corners
    .set gouraud, (\style & STYLE_GOURAUD) / STYLE_GOURAUD
    .set textured, (\style & STYLE_TEXTURED) / STYLE_TEXTURED
    .set windowed, (\style & STYLE_WINDOWED) / STYLE_WINDOWED
    .set fogged, (\style & STYLE_FOGGED) / STYLE_FOGGED
    .set tag, fogged * textured * (4 + 8 * \corners)
    .set color, tag + 4 + 4 * windowed
    .set stride, 4 + 4 * gouraud + 4 * textured
    .set screen, color + 4
    .set uv, color + 8
    .set body_end, color + 4 - 4 * gouraud + stride * \corners
    .set size, body_end + 4 * windowed
    .set quad_bit, 8 * (\corners - 3)
    .set command, 0x20 + 0x10 * gouraud + quad_bit + 4 * textured
.endm

// Starts the multiplication that gives the slot, and leaves the face's shades in T5. For a
// triangle, T4 is the number of its first corner.
.macro START_SLOT style, corners
    lhu     T0, CACHE_DEPTH(A)
    lhu     T1, CACHE_DEPTH(B)
    lhu     T2, CACHE_DEPTH(C)
.if \corners == 4
    lhu     T3, CACHE_DEPTH(D)
.else
    mfc2    T3, HELD_TRIANGLE_SCALE
.endif
.if !gouraud
    lbu     T5, -4(FACE)
.elseif !(\style & STYLE_PER_POSITION)
    lw      T5, -4(FACE)
.endif
    addu    T0, T1
.if \corners == 4
    addu    T0, T3
.endif
    beqz    NUDGES, 1f
    addu    T0, T2
    srl     T1, FACE, 2
    addu    T1, NUDGES
    lh      T1, 0(T1)
    nop
    sll     T2, T1, 2
.if \corners == 3
    subu    T2, T1
.endif
    addu    T0, T2
.if \corners == 4
1:  mult    T0, QUAD_SCALE
.else
1:  mult    T0, T3
.if gouraud && !(\style & STYLE_PER_POSITION)
    sll     T0, T4, 3
    srlv    T5, T5, T0
.endif
.endif
.endm

// The low half of HELD_PALETTE and HELD_PAGE is the offset that every UV gets.
.macro STORE_UVS corners
    mfc2    T0, HELD_UVS
    mfc2    T2, HELD_PALETTE
    addu    T0, FACE
.if \corners == 4
    mfc2    T3, HELD_PAGE
    lw      T1, 0(T0)
    lw      T0, 4(T0)
    andi    T4, T1, 0xFFFF
    srl     T1, 16
.else
    sll     T4, 1
    addu    T0, T4
    mfc2    T3, HELD_PAGE
    lhu     T4, 0(T0)
    lhu     T1, 2(T0)
    lhu     T0, 4(T0)
.endif
    addu    T4, T2
    addu    T1, T3
    sw      T4, uv(PACKET)
    sw      T1, uv + stride(PACKET)
    andi    T2, 0xFFFF
.if \corners == 4
    srl     T1, T0, 16
    addu    T1, T2
    sw      T1, uv + 3 * stride(PACKET)
    andi    T0, 0xFFFF
.endif
    addu    T0, T2
    sw      T0, uv + 2 * stride(PACKET)
.endm

// Corner `i`: its shade in fog and its position, and for a texture the added pass as well.
.macro STORE_FOGGED_CORNER entry, i
    lbu     T0, CACHE_FOG(\entry)
    ENTRY   T1, T5, \i
    sll     T0, 5
    mtc2    T0, IR0
    lwc2    RGBC, CACHE_COLOR(T1)
    lw      T2, CACHE_SCREEN(\entry)
    nop
    cop2    GTL_DPCS
    sw      T2, screen + \i * stride(PACKET)
.if textured
    mfc2    T0, RGB2
    mtc2    $zero, RGBC
    sw      T2, 8 + 8 * \i(PACKET)
    nop
    cop2    GTL_DPCS
    mfc2    T1, RGB2
    swc2    RGB2, 4 + 8 * \i(PACKET)
    subu    T0, T1
    sw      T0, color + \i * stride(PACKET)
.else
    swc2    RGB2, color + \i * stride(PACKET)
.endif
.endm

// Into T0 to T3; or for a flat face, T0.
.macro LOAD_COLORS style, corners
.if \style & STYLE_PER_POSITION
    lw      T0, CACHE_COLOR(A)
    lw      T1, CACHE_COLOR(B)
    lw      T2, CACHE_COLOR(C)
.if \corners == 4
    lw      T3, CACHE_COLOR(D)
.endif
.elseif gouraud
    ENTRY   T0, T5, 0
    ENTRY   T1, T5, 1
    ENTRY   T2, T5, 2
.if \corners == 4
    ENTRY   T3, T5, 3
    lw      T3, CACHE_COLOR(T3)
.endif
    lw      T0, CACHE_COLOR(T0)
    lw      T1, CACHE_COLOR(T1)
    lw      T2, CACHE_COLOR(T2)
.else
    sll     T0, T5, 2
    addu    T0, CACHE
    lw      T0, CACHE_COLOR(T0)
.endif
.endm

// Writes and links the packets of a triangle or a quad, and goes on to the next face.
.macro EMIT style, corners
    LAY_OUT \style, \corners
    START_SLOT \style, \corners
.if textured
    STORE_UVS \corners
.endif
.if windowed
    mfc2    T0, HELD_WINDOW
    lui     T1, GP0_WINDOW_OFF
    sw      T0, tag + 4(PACKET)
    sw      T1, body_end(PACKET)
.endif
.if fogged
    STORE_FOGGED_CORNER A, 0
    STORE_FOGGED_CORNER B, 1
    STORE_FOGGED_CORNER C, 2
.if \corners == 4
    STORE_FOGGED_CORNER D, 3
.endif
.else
    LOAD_COLORS \style, \corners
    lw      A, CACHE_SCREEN(A)
.if \corners == 3
    lw      B, CACHE_SCREEN(B)
    lw      C, CACHE_SCREEN(C)
.endif
    sw      T0, color(PACKET)
    sw      A, screen(PACKET)
.if gouraud
    sw      T1, color + stride(PACKET)
    sw      T2, color + 2 * stride(PACKET)
.if \corners == 4
    sw      T3, color + 3 * stride(PACKET)
.endif
.endif
.endif

    mfhi    T0
    addu    T0, SLOT_AT_EYE
    sltu    T1, T0, SLOT_COUNT
    bnez    T1, 2f
    sll     T4, T0, 2
    bltz    T0, 2f
    move    T4, $zero
    addiu   T4, SLOT_COUNT, -1
    sll     T4, 2
2:  addu    T4, SLOTS

    // What can wait goes here, to overlap the load from the ordering table.
    lw      T5, 0(T4)
    li      T0, command
    sb      T0, color + 3(PACKET)
.if !fogged && \corners == 4
    swc2    SXY1, screen + stride(PACKET)
    swc2    SXY2, screen + 2 * stride(PACKET)
    swc2    SXY0, screen + 3 * stride(PACKET)
.elseif !fogged
    sw      B, screen + stride(PACKET)
    sw      C, screen + 2 * stride(PACKET)
.endif
    lui     T1, (size - tag - 4) / 4 << 8
.if tag
    li      T0, GP0_ADDED_GOURAUD + quad_bit
    sb      T0, 7(PACKET)
    addiu   T0, PACKET, tag
    sw      T0, 0(T4)
    or      T1, PACKET
    sw      T1, tag(PACKET)
    lui     T1, (tag - 4) / 4 << 8
.else
    sw      PACKET, 0(T4)
.endif
    or      T5, T1
    sw      T5, 0(PACKET)
    addiu   DRAWN, \corners - 2
    bne     FACE, END_FACE, .Lcull\style
    addiu   PACKET, size
    b       .Ldone
    nop
.endm

// Each face's corners are decoded, and the word of the face after it is loaded, while the GTE takes
// the two areas of the face before. The second area is of corners 3, 1, 2, so its sign is reversed.
.macro FACE_LOOP style
    .align 4
.Lcull\style:
    lwc2    SXY0, CACHE_SCREEN(NEXT_A)
.Lcull_rest\style:
    lwc2    SXY1, CACHE_SCREEN(NEXT_B)
    lwc2    SXY2, CACHE_SCREEN(NEXT_C)
    move    A, NEXT_A
    move    B, NEXT_B
    cop2    GTL_NCLIP
    move    C, NEXT_C
    move    D, NEXT_D
    ENTRY   NEXT_A, NEXT_WORD, 0
    srl     NEXT_B, NEXT_WORD, 6
    mfc2    FIRST, MAC0
    lwc2    SXY0, CACHE_SCREEN(D)
    andi    NEXT_B, 0x1FC
    addu    NEXT_B, CACHE
    cop2    GTL_NCLIP
    ENTRY   NEXT_C, NEXT_WORD, 2
    ENTRY   NEXT_D, NEXT_WORD, 3
    mfc2    SECOND, MAC0
    lw      NEXT_WORD, 16(FACE)
    addu    FIRST, WINDING
    subu    SECOND, WINDING, SECOND
    bnez    PUT_OFF, .Lcheck\style
    and     T2, FIRST, SECOND
.Lplain\style:
    bgez    T2, .Lshown\style
    addiu   FACE, 8
.Lnext\style:
    bne     FACE, END_FACE, .Lcull_rest\style
    lwc2    SXY0, CACHE_SCREEN(NEXT_A)
    b       .Ldone
    nop

.Lcheck\style:
    lbu     T3, CACHE_OUTSIDE(A)
    lbu     T4, CACHE_OUTSIDE(B)
    lbu     T5, CACHE_OUTSIDE(C)
    lbu     T2, CACHE_OUTSIDE(D)
    or      T3, T4
    or      T5, T2
    or      T3, T5
    beqz    T3, .Lplain\style
    and     T2, FIRST, SECOND
    lbu     T2, CACHE_OUTSIDE(A)
    lbu     T5, CACHE_OUTSIDE(C)
    and     T4, T2
    lbu     T2, CACHE_OUTSIDE(D)
    and     T4, T5
    and     T4, T2
    andi    T4, OUTSIDE_VIEW
    bnez    T4, 1f
    andi    T3, OUTSIDE_HARD
    beqz    T3, .Lplain\style
    and     T2, FIRST, SECOND
    sw      FACE, 0(PUT_OFF)
    addiu   PUT_OFF, 4
    b       .Lnext\style
    addiu   FACE, 8
1:  mfc2    T2, HELD_OUT_OF_VIEW
    xor     T3, C, D
    sltu    T3, $zero, T3
    addiu   T2, 1
    addu    T2, T3
    mtc2    T2, HELD_OUT_OF_VIEW
    b       .Lnext\style
    addiu   FACE, 8

.Lshown\style:
    or      T2, FIRST, SECOND
    bltz    T2, .Lone_shown\style
    srl     T4, FIRST, 31
    EMIT    \style, 4
.Lone_shown\style:
    beqz    T4, 3f
    nop
    move    A, B
    move    B, C
    move    C, D
3:  EMIT    \style, 3
.endm

// void (face_run *run, const gtl_face *faces, const gtl_face *end, unsigned style)
// There is at least one face, and room for all.
FUNCTION gtl_cop2_draw_faces
    addiu   $sp, -48
    sw      $s0, 0($sp)
    sw      $s1, 4($sp)
    sw      $s2, 8($sp)
    sw      $s3, 12($sp)
    sw      $s4, 16($sp)
    sw      $s5, 20($sp)
    sw      $s6, 24($sp)
    sw      $s7, 28($sp)
    sw      $fp, 32($sp)
    sw      $ra, 36($sp)
    sw      $a0, 40($sp)
    sll     T0, $a3, 2
    lui     T1, %hi(.Lloops)
    addu    T0, T1
    andi    T1, $a3, STYLE_TEXTURED
    beqz    T1, 1f
    lw      T3, %lo(.Lloops)(T0)
    lw      T0, RUN_UVS($a0)
    lwc2    HELD_PALETTE, RUN_PALETTE($a0)
    lwc2    HELD_PAGE, RUN_PAGE($a0)
    lwc2    HELD_WINDOW, RUN_WINDOW($a0)
    subu    T0, FACE
    addiu   T0, -8
    mtc2    T0, HELD_UVS
1:  lwc2    HELD_TRIANGLE_SCALE, RUN_TRIANGLE_SCALE($a0)
    lw      PACKET, RUN_LIST($a0)
    lw      T1, 0(FACE)
    lw      NEXT_WORD, 8(FACE)
    lw      PACKET, LIST_NEXT(PACKET)
    lw      NUDGES, RUN_NUDGES($a0)
    lw      SLOTS, RUN_SLOTS($a0)
    lw      SLOT_COUNT, RUN_SLOT_COUNT($a0)
    lw      SLOT_AT_EYE, RUN_SLOT_AT_EYE($a0)
    lw      QUAD_SCALE, RUN_QUAD_SCALE($a0)
    lw      WINDING, RUN_WINDING($a0)
    lw      PUT_OFF, RUN_PUT_OFF($a0)
    lw      CACHE, RUN_CACHE($a0)
    sll     PACKET, 8
    srl     PACKET, 8
    sw      PACKET, 44($sp)
    mtc2    $zero, HELD_OUT_OF_VIEW
    beqz    NUDGES, 2f
    move    DRAWN, $zero
    srl     T0, FACE, 2
    addiu   NUDGES, -2
    subu    NUDGES, T0
2:  ENTRY   NEXT_A, T1, 0
    ENTRY   NEXT_B, T1, 1
    ENTRY   NEXT_C, T1, 2
    srl     NEXT_D, T1, 22
    andi    NEXT_D, 0x1FC
    jr      T3
    addu    NEXT_D, CACHE

.Ldone:
    lw      $a0, 40($sp)
    lw      T2, 44($sp)
    lw      $a1, RUN_LIST($a0)
    lw      $s0, 0($sp)
    lw      T0, LIST_NEXT($a1)
    lw      T1, LIST_DRAWN($a1)
    subu    PACKET, T2
    addu    T0, PACKET
    sw      T0, LIST_NEXT($a1)
    sw      PUT_OFF, RUN_PUT_OFF($a0)
    swc2    HELD_OUT_OF_VIEW, RUN_OUT_OF_VIEW($a0)
    addu    T1, DRAWN
    sw      T1, LIST_DRAWN($a1)
    lw      $ra, 36($sp)
    lw      $s1, 4($sp)
    lw      $s2, 8($sp)
    lw      $s3, 12($sp)
    lw      $s4, 16($sp)
    lw      $s5, 20($sp)
    lw      $s6, 24($sp)
    lw      $s7, 28($sp)
    lw      $fp, 32($sp)
    jr      $ra
    addiu   $sp, 48

// Flat, Gouraud, per position and fogged: plain, textured, and with a window.
.irp style, 3, 1, 0, 9, 8, 11, 5, 13, 24, 25, 29
    FACE_LOOP \style
.endr
END gtl_cop2_draw_faces

// By style. One that has no loop of its own takes that of plain Gouraud shades.
    .section .rodata.gtl_cop2_face_loops, "a"
    .align 2
.Lloops:
.irp style, 0, 1, 0, 3, 0, 5, 0, 5, 8, 9, 0, 11, 0, 13, 0, 13, \
            0, 0, 0, 0, 0, 0, 0, 0, 24, 25, 0, 25, 0, 29, 0, 29
    .word .Lcull\style
.endr
