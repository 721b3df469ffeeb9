// Run on both machines: the console's memory calls must do what the PC's libc does.
#ifndef TESTS_EXPORT_PROGRAMS_MEMORY_CALLS_H
#define TESTS_EXPORT_PROGRAMS_MEMORY_CALLS_H

#include <stdint.h>

#if __STDC_HOSTED__
#include <string.h>
#else
#include "ps1/memory.h"
#endif

// Every pair of offsets up to 8, at every size up to 16.
enum { MEMORY_CASES = 8 * 8 * 16 };

typedef struct memory_case {
    uint8_t source[24], copied[24], moved[24], set[24];
    int32_t order;
} memory_case;

static inline void run_memory_cases(memory_case *cases) {
    for (unsigned i = 0; i < MEMORY_CASES; i++) {
        memory_case *each = &cases[i];
        size_t to = i % 8, from = i / 8 % 8, size = i / 64;
        for (unsigned j = 0; j < sizeof each->source; j++) {
            each->source[j] = each->moved[j] = (uint8_t)(j * 37 + i);
        }
        memcpy(each->copied + to, each->source + from, size);
        memmove(each->moved + to, each->moved + from, size);
        memset(each->set + to, (int)i - 100, size);
        int order = memcmp(each->moved, each->source, size);
        each->order = (order > 0) - (order < 0);
    }
}

#endif
