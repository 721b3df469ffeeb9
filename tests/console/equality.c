#include "console/equality.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "console/run.h"

static const char *level;
static emulator_result console;
static size_t compared, compared_before_turn;
static uint32_t current_turn;

void record_word(const workload *work, const char *what, uint32_t value) {
    if (work->turn != current_turn || compared == 0) {
        current_turn = work->turn;
        compared_before_turn = compared;
    }
    if (compared == console.output_size / sizeof value) {
        fail_msg("%s, turn %u: the console stopped before %s. %s", level, work->turn, what,
                 console.printed);
    }
    uint32_t actual = ((const uint32_t *)console.output)[compared];
    if (actual != value) {
        fail_msg("%s, turn %u, record %zu: %s is %08x on the console and %08x on the PC", level,
                 work->turn, compared - compared_before_turn, what, actual, value);
    }
    compared++;
}

void require(const workload *work, const char *what, bool holds) {
    if (!holds) {
        fail_msg("turn %u: on the PC, %s is false", work->turn, what);
    }
    record_word(work, what, holds);
}

void assert_equal_on_console(workload_id id, uint32_t runs, uint32_t turns_a_run, bytes data) {
    static const char *const programs[][2] = {{"-O2", EMULATOR_PROGRAM("workload_O2")},
                                              {"-Os", EMULATOR_PROGRAM("workload_Os")},
                                              {"-O0", EMULATOR_PROGRAM("workload_O0")}};
    size_t size = sizeof(workload_job) + data.size;
    workload_job *job = (workload_job *)ALLOCATE(uint8_t, size);
    if (data.size) {
        memcpy(job->data, data.data, data.size);
    }
    for (size_t i = 0; i < COUNT_OF(programs) * runs; i++) {
        *job = (workload_job){id, i % runs * turns_a_run, turns_a_run, data.size};
        level = programs[i / runs][0];
        console = run_on_console((emulator_job){
            .program = programs[i / runs][1], .input = job, .input_size = size, .time_limit = 60});
        compared = 0;
        run_workload(job);
        assert_true(compared > turns_a_run);
        assert_int_equal(compared * sizeof(uint32_t), console.output_size);
        emulator_result_free(&console);
    }
    free(job);
}
