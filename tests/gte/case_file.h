// Reads gte/hardware-cases.txt: register-level cases whose results come from a console.
#ifndef TESTS_GTE_CASE_FILE_H
#define TESTS_GTE_CASE_FILE_H

#include <stddef.h>
#include <stdint.h>

typedef enum case_action { CASE_WRITE, CASE_EXECUTE, CASE_EXPECT } case_action;

typedef struct case_step {
    case_action action;
    unsigned reg;
    uint32_t value; // written, executed, or expected under `mask`
    uint32_t mask;
} case_step;

// It starts with every register zero.
typedef struct gte_case {
    char name[80];
    size_t step_count;
    case_step steps[128];
} gte_case;

// Returns `*count` cases, which the caller frees. Fails the running test on a malformed line.
gte_case *read_case_file(const char *path, size_t *count);

#endif
