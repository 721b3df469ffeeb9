#ifndef TESTS_CONSOLE_RUN_H
#define TESTS_CONSOLE_RUN_H

#include "emulator/emulator.h"
#include "support/support.h"

// Fails the test, with the cause, unless the run succeeds.
static inline emulator_result run_on_console(emulator_job job) {
    emulator_result result;
    report log = {0};
    if (!emulator_run(&job, &result, &log)) {
        fail_msg("%s", log.error);
    }
    return result;
}

#endif
