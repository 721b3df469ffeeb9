#ifndef TESTS_CONSOLE_EQUALITY_H
#define TESTS_CONSOLE_EQUALITY_H

#include "base/file.h"
#include "console/workload/workload.h"

// Fails the test unless the console, at -O0, -Os and -O2, records what the PC does. The turns are
// split over `runs` runs, since the records of each must fit the console's RAM.
void assert_equal_on_console(workload_id id, uint32_t runs, uint32_t turns_a_run, bytes data);

#endif
