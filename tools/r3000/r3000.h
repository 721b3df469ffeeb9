// An interpreter of the console's CPU that counts cycles, written from the psx-spx specification.
// It has RAM, the scratchpad and the GTE, but no BIOS and no interrupts. An exception stops it.
#ifndef TOOLS_R3000_R3000_H
#define TOOLS_R3000_R3000_H

#include "r3000/state.h"

// With a PS-EXE that has passed executable_check in RAM, ready to run from its entry point.
// `ram_bytes` holds the program and is a multiple of 4. It may be more than the console has.
r3000 *r3000_create(bytes program, size_t ram_bytes);
void r3000_destroy(r3000 *cpu);

// The caller keeps within the RAM.
static inline void *r3000_ram_at(const r3000 *cpu, uint32_t address) {
    return cpu->ram.data + (address - R3000_RAM_ADDRESS);
}

// Also clears a fault.
void r3000_jump(r3000 *cpu, uint32_t address);
void r3000_empty_cache(r3000 *cpu);

// Runs one instruction. False after a fault, with `pc` still at its cause.
bool r3000_step(r3000 *cpu);

#endif
