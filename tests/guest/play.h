// Plays a plan on both targets, and asks questions of the picture.
#ifndef TESTS_GUEST_PLAY_H
#define TESTS_GUEST_PLAY_H

#include "guest/game.h"

typedef struct outcome {
    game_record record;
    uint32_t interrupts;
    uint16_t vram[512][1024];
} outcome;

// Fails unless the PC and the console agree on the record and on all of VRAM, and nothing was
// written outside the table and the buffer. Valid until the next call.
const outcome *play(const game_plan *plan);

// How many pixels of the rectangle have this 15-bit colour.
int count_color(const outcome *result, gtl_rect rect, uint16_t color);

// Fails unless the colour fills the rectangle, and is nowhere else on the screen.
#define assert_only_in(result, color, ...)                                                         \
    do {                                                                                           \
        gtl_rect rect_ = {__VA_ARGS__};                                                            \
        assert_int_equal(count_color(result, rect_, color), rect_.width *rect_.height);            \
        assert_int_equal(count_color(result, (gtl_rect){0, 0, 320, 240}, color),                   \
                         rect_.width *rect_.height);                                               \
    } while (0)

#endif
