// The R3000's instruction encoding.
#ifndef TOOLS_R3000_OPCODES_H
#define TOOLS_R3000_OPCODES_H

// clang-format off
// Bits 26 to 31.
enum {
    SPECIAL, BCONDZ, J, JAL, BEQ, BNE, BLEZ, BGTZ,
    ADDI, ADDIU, SLTI, SLTIU, ANDI, ORI, XORI, LUI,
    COP0, COP2 = 0x12,
    LB = 0x20, LH, LWL, LW, LBU, LHU, LWR,
    SB = 0x28, SH, SWL, SW, SWR = 0x2E,
    LWC2 = 0x32, SWC2 = 0x3A,
};

// Bits 0 to 5 of SPECIAL.
enum {
    SLL, SRL = 2, SRA, SLLV, SRLV = 6, SRAV,
    JR, JALR,
    MFHI = 0x10, MTHI, MFLO, MTLO,
    MULT = 0x18, MULTU, DIV, DIVU,
    ADD = 0x20, ADDU, SUB, SUBU, AND, OR, XOR, NOR,
    SLT = 0x2A, SLTU,
};
// clang-format on

// Bits 21 to 25 of a coprocessor's instruction. From COMMAND up, they are part of a command.
enum { MFC = 0, CFC = 2, MTC = 4, CTC = 6, COMMAND = 16 };

#endif
