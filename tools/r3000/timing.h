// What instructions cost.
#ifndef TOOLS_R3000_TIMING_H
#define TOOLS_R3000_TIMING_H

#include "r3000/r3000.h"

enum { LINE_WORDS = 4, MISS_CYCLES = 3 };
enum { RAM_WAIT = 5, DEVICE_WAIT = 3, BUS_TURN = 2, DIVIDE_CYCLES = 37 };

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

static inline void time_arrival(r3000_clock *clock, unsigned reg, unsigned shadow) {
    clock->shadow_register = reg;
    clock->shadow = shadow;
}

static inline void time_load(r3000_clock *clock, unsigned wait, bool after_load) {
    clock->shadow = 0;
    clock->next_shadow = wait;
    clock->cycles += wait + (wait && !after_load ? BUS_TURN : 0);
}

static inline void wait_until(r3000_clock *clock, uint64_t cycle) {
    if (clock->cycles < cycle) {
        clock->cycles = cycle;
    }
}

static inline unsigned multiply_cycles(uint32_t magnitude) {
    return magnitude < 0x800 ? 7 : magnitude < 0x100000 ? 10 : 14;
}

static inline unsigned gte_cycles(uint32_t command) {
#define OPCODE(name) [GTL_##name & 63]
    static const uint8_t cycles[64] = {
        OPCODE(RTPS) = 15, OPCODE(RTPT) = 23, OPCODE(NCLIP) = 8, OPCODE(AVSZ3) = 5,
        OPCODE(AVSZ4) = 6, OPCODE(NCS) = 14,  OPCODE(NCT) = 30,  OPCODE(NCCS) = 17,
        OPCODE(NCCT) = 39, OPCODE(NCDS) = 19, OPCODE(NCDT) = 44, OPCODE(CC) = 11,
        OPCODE(CDP) = 13,  OPCODE(DCPL) = 8,  OPCODE(DPCS) = 8,  OPCODE(DPCT) = 17,
        OPCODE(INTPL) = 8, OPCODE(SQR) = 5,   OPCODE(OP) = 6,    OPCODE(GPF) = 5,
        OPCODE(GPL) = 5,   OPCODE(MVMVA) = 8,
    };
#undef OPCODE
    return cycles[command & 63];
}

#endif
