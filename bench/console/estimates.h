// The budget's estimates beside the emulator's counts.
#ifndef BENCH_CONSOLE_ESTIMATES_H
#define BENCH_CONSOLE_ESTIMATES_H

#include "budget/budget.h"
#include "tour.h"

// The largest of a timed tour's frames, as a share of the emulator's count.
typedef struct estimate_errors {
    double cpu, gpu;
} estimate_errors;

bool tour_errors(const tour *route, estimate_errors *out, report *log);

#endif
