// What instructions cost. The mechanisms are those of psx-spx. The figures are Mednafen's, as
// tests/budget/test_interpreter.c measures them; a console is somewhat slower.
//
// An instruction takes one cycle, and a store no more. A slow load stalls the CPU, but then casts a
// shadow: after its delay slot, as many instructions as it waited are free. The shadow ends early
// at one that uses the loaded register, loads again, or misses the instruction cache.
#ifndef TOOLS_R3000_TIMING_H
#define TOOLS_R3000_TIMING_H

#include "r3000/state.h"

enum { LINE_WORDS = 4, MISS_CYCLES = 3 }; // and one for each word that a miss brings in
enum { RAM_WAIT = 5, DEVICE_WAIT = 3, DIVIDE_CYCLES = 37 };
enum { FIRST_LOAD_WAIT = 2 }; // on top, unless it is in the delay slot of another load

// The cache is direct-mapped. A miss fills a line from the missing word to its end.
static inline void time_fetch(r3000_clock *clock, uint32_t address) {
    uint32_t word = address / 4 % R3000_CACHE_WORDS;
    if (clock->cached[word] != address) {
        uint32_t *line = &clock->cached[word - word % LINE_WORDS];
        for (uint32_t i = 0; i < LINE_WORDS; i++) {
            line[i] = i < word % LINE_WORDS ? 0 : address + 4 * (i - word % LINE_WORDS);
        }
        clock->cycles += MISS_CYCLES + LINE_WORDS - word % LINE_WORDS;
        clock->cache_misses++;
        clock->shadow = 0;
    }
    if (clock->shadow) {
        clock->shadow--;
    } else {
        clock->cycles++;
    }
}

static inline void time_use(r3000_clock *clock, unsigned reg) {
    if (reg == clock->shadow_register) {
        clock->shadow = 0;
    }
}

static inline void time_arrival(r3000_clock *clock, r3000_load load) {
    if (load.shadow) {
        clock->shadow_register = load.target;
        clock->shadow = load.shadow;
    }
}

static inline void time_load(r3000 *cpu, unsigned wait) {
    cpu->clock.cycles += wait + (wait && !cpu->arriving.target ? FIRST_LOAD_WAIT : 0);
    cpu->clock.shadow = cpu->arriving.shadow = 0;
    cpu->load.shadow = wait;
}

static inline void wait_until(r3000_clock *clock, uint64_t cycle) {
    if (clock->cycles < cycle) {
        clock->cycles = cycle;
    }
}

// The wait uses up a shadow, and a wait of a single cycle is free.
static inline void wait_for_product(r3000_clock *clock) {
    if (clock->product_ready > clock->cycles + 1) {
        unsigned wait = (unsigned)(clock->product_ready - clock->cycles);
        clock->shadow -= wait < clock->shadow ? wait : clock->shadow;
        clock->cycles += wait;
    } else {
        clock->product_ready = 0;
    }
}

static inline unsigned multiply_cycles(uint32_t magnitude) {
    return magnitude < 0x800 ? 7 : magnitude < 0x100000 ? 10 : 14;
}

// As psx-spx has them, except that Mednafen takes one less for AVSZ4.
static inline unsigned gte_cycles(uint32_t command) {
#define OPCODE(name) [GTL_##name & 63]
    static const uint8_t cycles[64] = {
        OPCODE(RTPS) = 15, OPCODE(RTPT) = 23, OPCODE(NCLIP) = 8, OPCODE(AVSZ3) = 5,
        OPCODE(AVSZ4) = 5, OPCODE(NCS) = 14,  OPCODE(NCT) = 30,  OPCODE(NCCS) = 17,
        OPCODE(NCCT) = 39, OPCODE(NCDS) = 19, OPCODE(NCDT) = 44, OPCODE(CC) = 11,
        OPCODE(CDP) = 13,  OPCODE(DCPL) = 8,  OPCODE(DPCS) = 8,  OPCODE(DPCT) = 17,
        OPCODE(INTPL) = 8, OPCODE(SQR) = 5,   OPCODE(OP) = 6,    OPCODE(GPF) = 5,
        OPCODE(GPL) = 5,   OPCODE(MVMVA) = 8,
    };
#undef OPCODE
    return cycles[command & 63];
}

#endif
