// An interpreter of the console's CPU that counts cycles, written from the psx-spx specification.
// It has RAM, the scratchpad and the GTE, but no BIOS and no interrupts. An exception stops it.
#ifndef TOOLS_R3000_R3000_H
#define TOOLS_R3000_R3000_H

#include <gtelight/gte.h>

#include "base/memory.h"

#define R3000_RAM_ADDRESS 0x80000000u

enum { R3000_A0 = 4, R3000_V0 = 2, R3000_SP = 29, R3000_RA = 31 };
enum { R3000_CACHE_WORDS = 1024, R3000_SCRATCHPAD_BYTES = 1024 };
enum { R3000_MOST_RAM_BYTES = 0x1F000000 }; // up to the scratchpad and the devices

typedef struct r3000_clock {
    uint64_t cycles, cache_misses;
    uint64_t gte_ready, product_ready;  // the cycles at which they finish
    unsigned shadow, shadow_register;   // see timing.h
    uint32_t cached[R3000_CACHE_WORDS]; // the address of each word in the instruction cache
} r3000_clock;

typedef struct r3000_load {
    unsigned target; // 0 if there is none
    uint32_t value;
    unsigned shadow;
} r3000_load;

typedef struct r3000 {
    uint32_t registers[32], hi, lo;
    uint32_t pc, next_pc;      // a jump changes the second, so its delay slot still runs
    r3000_load arriving, load; // the last instruction's, and this one's
    gtl_gte gte;
    r3000_clock clock;
    bytes ram;
    uint8_t scratchpad[R3000_SCRATCHPAD_BYTES];
    const char *fault; // why it stopped, or null

    // The hardware registers, by physical address. Without these, touching one is a fault.
    uint32_t (*read_device)(void *devices, uint32_t address);
    void (*write_device)(void *devices, uint32_t address, uint32_t value);
    void *devices;
} r3000;

// With a PS-EXE that has passed executable_check in RAM, ready to run from its entry point.
// `ram_bytes` holds the program and is a multiple of 4. It may be more than the console has.
r3000 *r3000_create(bytes program, size_t ram_bytes);
void r3000_destroy(r3000 *cpu);

// The caller keeps within the RAM.
static inline void *r3000_ram_at(const r3000 *cpu, uint32_t address) {
    return cpu->ram.data + (address - R3000_RAM_ADDRESS);
}

void r3000_jump(r3000 *cpu, uint32_t address);
void r3000_empty_cache(r3000 *cpu);

// Runs one instruction. False after a fault, with `pc` still at its cause.
bool r3000_step(r3000 *cpu);

#endif
