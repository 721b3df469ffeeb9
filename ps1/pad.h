// The pad in the first port, digital or analog. It may be plugged in or out at any time.
#ifndef PS1_PAD_H
#define PS1_PAD_H

#include <gtelight/types.h>

enum {
    PS1_PAD_SELECT = 1 << 0,
    PS1_PAD_L3 = 1 << 1,
    PS1_PAD_R3 = 1 << 2,
    PS1_PAD_START = 1 << 3,
    PS1_PAD_UP = 1 << 4,
    PS1_PAD_RIGHT = 1 << 5,
    PS1_PAD_DOWN = 1 << 6,
    PS1_PAD_LEFT = 1 << 7,
    PS1_PAD_L2 = 1 << 8,
    PS1_PAD_R2 = 1 << 9,
    PS1_PAD_L1 = 1 << 10,
    PS1_PAD_R1 = 1 << 11,
    PS1_PAD_TRIANGLE = 1 << 12,
    PS1_PAD_CIRCLE = 1 << 13,
    PS1_PAD_CROSS = 1 << 14,
    PS1_PAD_SQUARE = 1 << 15,
};

// From -GTL_ONE to GTL_ONE, with X right and Y down. Exactly zero at rest, and on a digital pad.
typedef struct ps1_stick {
    int16_t x, y;
} ps1_stick;

// Start from {0}. No pad, or another device such as a mouse, reads as a pad at rest.
typedef struct ps1_pad {
    bool present;
    uint16_t held;
    uint16_t pressed; // held now, but not at the read before
    ps1_stick left, right;
    bool sticks_ready; // once seen at rest, as the first replies may be false
} ps1_pad;

// Call it once a frame. It polls, for about a third of a millisecond.
void ps1_pad_read(ps1_pad *pad);

#endif
