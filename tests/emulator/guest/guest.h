// For a console program that emulator_run starts: its link with the PC, and a stopwatch.
#ifndef TESTS_EMULATOR_GUEST_GUEST_H
#define TESTS_EMULATOR_GUEST_GUEST_H

#include <stddef.h>
#include <stdint.h>

// The job's input, aligned to 4 and writable. `size` may be null.
void *guest_input(size_t *size);

// ASCII text.
void guest_print(const char *text);
void guest_print_number(uint32_t value);

// Waits for the GPU and ends the run. `output` lies in main RAM, or is null.
_Noreturn void guest_finish(const void *output, size_t size);

// CPU cycles since the start, in steps of 8, for up to four seconds. Uses root counters 1 and 2,
// so the GPU must not be reset in between.
void guest_stopwatch_start(void);
uint32_t guest_stopwatch_cycles(void);

#endif
