// Compares two whole VRAMs.
#ifndef TESTS_RASTER_VRAM_H
#define TESTS_RASTER_VRAM_H

#include "raster/raster.h"
#include "support/support.h"

enum { VRAM_PIXELS = RASTER_WIDTH * RASTER_HEIGHT };

// Counts the pixels that differ in `bits`, and prints the first few.
static inline int vram_differences(const uint16_t *actual, const uint16_t *expected,
                                   uint16_t bits) {
    int count = 0;
    for (int i = 0; i < VRAM_PIXELS; i++) {
        if (((actual[i] ^ expected[i]) & bits) && count++ < 4) {
            print_error("(%d, %d) is %04x, not %04x\n", i % RASTER_WIDTH, i / RASTER_WIDTH,
                        actual[i], expected[i]);
        }
    }
    return count;
}

#endif
