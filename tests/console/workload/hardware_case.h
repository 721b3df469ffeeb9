#ifndef TESTS_CONSOLE_WORKLOAD_HARDWARE_CASE_H
#define TESTS_CONSOLE_WORKLOAD_HARDWARE_CASE_H

#include "gte/case_file.h"

// A gte_case, laid out alike on both targets.
typedef struct hardware_case {
    uint32_t step_count;
    case_step steps[sizeof((gte_case *)0)->steps / sizeof(case_step)];
} hardware_case;

#endif
