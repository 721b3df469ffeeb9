// What the boot ROM, a guest program and the PC agree on. Macros only, for assembly's sake.
#ifndef TESTS_EMULATOR_PROTOCOL_H
#define TESTS_EMULATOR_PROTOCOL_H

// Mednafen prints the character of each call to the BIOS's putchar, B(3Dh).
#define EMULATOR_BIOS_B_ENTRY 0xB0
#define EMULATOR_BIOS_PUTCHAR 0x3D

// Printed around a program's own text.
#define EMULATOR_START_MARK "<program starts>\n"
#define EMULATOR_END_MARK "<program ends>\n"

// Offsets in the boot ROM. The loader is sent to LAUNCH, which prints the start mark and goes on
// to the address in ENTRY. REGION is 'E' for PAL, as in a real BIOS. The PC fills in both.
#define EMULATOR_ROM_BASE 0xBFC00000
#define EMULATOR_ROM_LAUNCH 0x400
#define EMULATOR_ROM_ENTRY 0x500
#define EMULATOR_ROM_REGION 0x7FF52
#define EMULATOR_ROM_SIZE 0x80000

// Words in the BIOS's part of RAM that say how a run ended.
#define EMULATOR_ENDING 0x100
#define EMULATOR_FINISHED 1
#define EMULATOR_CRASHED 2
#define EMULATOR_OUTPUT_ADDRESS 0x104
#define EMULATOR_OUTPUT_SIZE 0x108
#define EMULATOR_CAUSE 0x10C
#define EMULATOR_EPC 0x110
#define EMULATOR_BAD_ADDRESS 0x114

#endif
