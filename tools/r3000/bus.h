// Loads and stores of 1, 2 or 4 bytes.
#ifndef TOOLS_R3000_BUS_H
#define TOOLS_R3000_BUS_H

#include <string.h>

#include "r3000/timing.h"

enum { PHYSICAL_BITS = 0x1FFFFFFF, SCRATCHPAD = 0x1F800000 };
enum { DEVICES = 0x1F801000, DEVICE_BYTES = 0x1000 };

typedef struct place {
    uint8_t *memory; // null for a device, or after a fault
    unsigned wait;   // the cycles that a load from it adds
} place;

static inline place locate(r3000 *cpu, uint32_t address, unsigned size) {
    uint32_t physical = address & PHYSICAL_BITS;
    if (address % size) {
        cpu->fault = "a misaligned address";
    } else if (physical < cpu->ram.size) {
        return (place){cpu->ram.data + physical, RAM_WAIT};
    } else if (physical - SCRATCHPAD < R3000_SCRATCHPAD_BYTES) {
        return (place){cpu->scratchpad + (physical - SCRATCHPAD), 0};
    } else if (physical - DEVICES >= DEVICE_BYTES || !cpu->devices) {
        cpu->fault = "an address outside memory";
    }
    return (place){NULL, DEVICE_WAIT};
}

static inline uint32_t bus_read(r3000 *cpu, uint32_t address, unsigned size) {
    place from = locate(cpu, address, size);
    uint32_t value = 0;
    if (from.memory) {
        memcpy(&value, from.memory, size);
    } else if (!cpu->fault) {
        value = cpu->read_device(cpu->devices, address & PHYSICAL_BITS);
        value &= UINT32_MAX >> (32 - 8 * size);
    }
    time_load(cpu, from.wait);
    return value;
}

static inline void bus_write(r3000 *cpu, uint32_t address, unsigned size, uint32_t value) {
    place to = locate(cpu, address, size);
    if (to.memory) {
        memcpy(to.memory, &value, size);
    } else if (!cpu->fault) {
        cpu->write_device(cpu->devices, address & PHYSICAL_BITS, value);
    }
}

#endif
