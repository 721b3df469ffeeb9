// All that the interpreter holds.
#ifndef TOOLS_R3000_STATE_H
#define TOOLS_R3000_STATE_H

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

#endif
