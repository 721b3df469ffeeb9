// Runs a program written for the emulator in our own interpreter. Its stopwatch works, but nothing
// is drawn: the GPU is always idle, a vertical blank has always just come, and there is no pad.
#ifndef TESTS_EMULATOR_INTERPRETED_H
#define TESTS_EMULATOR_INTERPRETED_H

#include "base/report.h"
#include "budget/player_run.h"

typedef struct interpreted_program {
    r3000 *cpu;
    uint64_t counter_start[3];
    uint32_t counter_mode[3];
} interpreted_program;

// `input` is for guest_input. The caller releases `out->cpu`, and keeps `out` where it is.
bool interpreted_load(const char *path, bytes input, interpreted_program *out, report *log);

// Until guest_finish, whose output lies in the interpreter's RAM. `watch` may be null.
bool interpreted_run(interpreted_program *program, instruction_watcher *watch, void *watcher,
                     bytes *output, report *log);

#endif
