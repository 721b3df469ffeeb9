// The GTE's registers, commands and flags. Both back ends use this one table, and so does
// assembly, which is why it holds nothing but macros.
#ifndef GTELIGHT_GTE_NAMES_H
#define GTELIGHT_GTE_NAMES_H

// Data registers.
#define GTL_VXY0 0 // input vectors V0 to V2: X and Y in one register, Z in the next
#define GTL_VZ0 1
#define GTL_VXY1 2
#define GTL_VZ1 3
#define GTL_VXY2 4
#define GTL_VZ2 5
#define GTL_RGBC 6 // tint and code
#define GTL_OTZ 7  // average depth
#define GTL_IR0 8  // blend weight, 0 to 4096
#define GTL_IR1 9  // 16-bit results
#define GTL_IR2 10
#define GTL_IR3 11
#define GTL_SXY0 12 // screen positions, oldest first
#define GTL_SXY1 13
#define GTL_SXY2 14
#define GTL_SXYP 15 // reads as SXY2; a write pushes
#define GTL_SZ0 16  // depths, oldest first
#define GTL_SZ1 17
#define GTL_SZ2 18
#define GTL_SZ3 19
#define GTL_RGB0 20 // colours, oldest first
#define GTL_RGB1 21
#define GTL_RGB2 22
#define GTL_RES1 23
#define GTL_MAC0 24 // 32-bit results
#define GTL_MAC1 25
#define GTL_MAC2 26
#define GTL_MAC3 27
#define GTL_IRGB 28 // IR1 to IR3 as a 15-bit colour
#define GTL_ORGB 29
#define GTL_LZCS 30 // LZCR counts its leading sign bits
#define GTL_LZCR 31

// Control registers. A matrix takes five, row by row, two elements in each.
#define GTL_RT 32 // rotation
#define GTL_TRX 37
#define GTL_TRY 38
#define GTL_TRZ 39
#define GTL_LLM 40 // light directions, one a row
#define GTL_RBK 45 // ambient light
#define GTL_GBK 46
#define GTL_BBK 47
#define GTL_LCM 48 // light colours, one a column
#define GTL_RFC 53 // far (fog) colour, times 16
#define GTL_GFC 54
#define GTL_BFC 55
#define GTL_OFX 56 // screen centre, times 65536
#define GTL_OFY 57
#define GTL_H 58   // focal length in pixels
#define GTL_DQA 59 // fog slope and offset
#define GTL_DQB 60
#define GTL_ZSF3 61 // depth averaging factors
#define GTL_ZSF4 62
#define GTL_FLAG 63

// Command bits.
#define GTL_SF 0x80000 // shift results right by 12
#define GTL_LM 0x400   // clamp IR1 to IR3 at zero

// Commands in their usual form, with their cycles. L is LLM * V, clamped at zero, and C is
// BK + LCM * L. fog(c) is c + (FC - c) * IR0.
#define GTL_RTPS 0x0180001  // 15: IR = RT * V0 + TR; pushes SZ and SXY; IR0 = fog weight
#define GTL_RTPT 0x0280030  // 23: RTPS for V0, V1 and V2
#define GTL_NCLIP 0x1400006 //  8: MAC0 = twice the signed area of SXY0 to SXY2
#define GTL_AVSZ3 0x158002D //  5: OTZ = ZSF3 * (SZ1 + SZ2 + SZ3)
#define GTL_AVSZ4 0x168002E //  6: OTZ = ZSF4 * (SZ0 + ... + SZ3)
#define GTL_NCS 0x0C8041E   // 14: pushes C
#define GTL_NCT 0x0D80420   // 30: NCS for V0, V1 and V2
#define GTL_NCCS 0x108041B  // 17: pushes RGBC * C
#define GTL_NCCT 0x118043F  // 39: NCCS for V0, V1 and V2
#define GTL_NCDS 0x0E80413  // 19: pushes fog(RGBC * C)
#define GTL_NCDT 0x0F80416  // 44: NCDS for V0, V1 and V2
#define GTL_CC 0x138041C    // 11: NCCS with L taken from IR
#define GTL_CDP 0x1280414   // 13: NCDS with L taken from IR
#define GTL_DCPL 0x0680029  //  8: pushes fog(RGBC * IR)
#define GTL_DPCS 0x0780010  //  8: pushes fog(RGBC)
#define GTL_DPCT 0x0F8002A  // 17: fog() on all three queued colours
#define GTL_INTPL 0x0980011 //  8: pushes fog(IR)

// Commands to which the caller adds GTL_SF and GTL_LM.
#define GTL_SQR 0x0A00428   //  5: IR = IR * IR, element by element
#define GTL_OP 0x170000C    //  6: IR = RT's diagonal x IR
#define GTL_GPF 0x190003D   //  5: IR = IR * IR0; pushes it as a colour
#define GTL_GPL 0x1A0003E   //  5: IR = MAC + IR * IR0; pushes it as a colour
#define GTL_MVMVA 0x0400012 //  8: IR = matrix * vector + offset, one of each from below

// For example, GTL_MULTIPLY(RT, V0, TR) | GTL_SF.
#define GTL_MULTIPLY(matrix, vector, offset)                                                       \
    (GTL_MVMVA + GTL_MATRIX_##matrix + GTL_VECTOR_##vector + GTL_OFFSET_##offset)
#define GTL_MATRIX_RT 0x00000
#define GTL_MATRIX_LLM 0x20000
#define GTL_MATRIX_LCM 0x40000
#define GTL_VECTOR_V0 0x00000
#define GTL_VECTOR_V1 0x08000
#define GTL_VECTOR_V2 0x10000
#define GTL_VECTOR_IR 0x18000
#define GTL_OFFSET_TR 0x0000
#define GTL_OFFSET_BK 0x2000
#define GTL_OFFSET_FC 0x4000 // faulty in the hardware: drops the offset and the first column
#define GTL_OFFSET_NONE 0x6000

// FLAG bits. `i` is 0 to 2, for MAC1 to MAC3, IR1 to IR3 or red to blue.
#define GTL_FLAG_ERROR 0x80000000u // any bit of GTL_FLAG_ERROR_BITS
#define GTL_FLAG_ERROR_BITS 0x7F87E000u
#define GTL_FLAG_MAC_HIGH(i) (0x40000000u >> (i))
#define GTL_FLAG_MAC_LOW(i) (0x08000000u >> (i))
#define GTL_FLAG_IR(i) (0x01000000u >> (i))
#define GTL_FLAG_COLOR(i) (0x00200000u >> (i))
#define GTL_FLAG_DEPTH 0x00040000u
#define GTL_FLAG_DIVIDE 0x00020000u
#define GTL_FLAG_MAC0_HIGH 0x00010000u
#define GTL_FLAG_MAC0_LOW 0x00008000u
#define GTL_FLAG_SX 0x00004000u
#define GTL_FLAG_SY 0x00002000u
#define GTL_FLAG_IR0 0x00001000u

#endif
