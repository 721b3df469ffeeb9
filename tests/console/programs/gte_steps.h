// The input of gte_steps.exe is an array of these.
#ifndef TESTS_CONSOLE_PROGRAMS_GTE_STEPS_H
#define TESTS_CONSOLE_PROGRAMS_GTE_STEPS_H

#include <stdint.h>

enum { GTE_REGISTERS = 64 };

typedef struct gte_step {
    uint32_t command;
    uint32_t written[2];               // a bit for each register to write first, in rising order
    uint32_t registers[GTE_REGISTERS]; // in: what to write; out: all of them after the command
} gte_step;

#endif
