// What time_routines takes and gives.
#ifndef TESTS_BUDGET_PROGRAMS_ROUTINES_H
#define TESTS_BUDGET_PROGRAMS_ROUTINES_H

#include <stdint.h>

enum { ROUTINE_WORDS = 252, DATA_WORDS = 16 };

// Machine code that is called with `data` and the scratchpad as arguments.
typedef struct routine {
    uint32_t code[ROUTINE_WORDS];
    uint32_t data[DATA_WORDS];
    uint32_t cycles[2]; // with the instruction cache empty, and then with the code in it
} routine;

#endif
