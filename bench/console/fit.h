// Finds the budget's costs from the emulator's counts.
#ifndef BENCH_CONSOLE_FIT_H
#define BENCH_CONSOLE_FIT_H

#include "base/report.h"

// Prints a new tools/budget/costs.inc.
bool fit_costs(report *log);

#endif
