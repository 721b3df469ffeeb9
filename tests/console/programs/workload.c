// Runs the workload_job that is its input, and returns the words recorded.
#include "console/workload/workload.h"

#include "emulator/guest/guest.h"

// The records fill the RAM between the input and the stack's 64 KiB.
#define RECORDS_END 0x801F0000u

static uint32_t *first_record, *next_record;

static _Noreturn void finish(void) {
    guest_finish(first_record, (size_t)(next_record - first_record) * sizeof *next_record);
}

void record_word(const workload *work, const char *what, uint32_t value) {
    (void)work, (void)what;
    if ((uintptr_t)next_record >= RECORDS_END) {
        guest_print("RAM is full: run fewer turns at once");
        finish();
    }
    *next_record++ = value;
}

void require(const workload *work, const char *what, bool holds) {
    record_word(work, what, holds);
    if (!holds) {
        finish();
    }
}

void spoil_s3_and_k1(void);

int main(void) {
    size_t size;
    workload_job *job = guest_input(&size);
    first_record = next_record = (uint32_t *)job + (size + 3) / 4;
    GUARDED(spoil_s3_and_k1)();
    if (spoiled_registers != (1u << 19 | 1u << 27)) {
        guest_print("the register guard does not work");
        finish();
    }
    spoiled_registers = 0;
    run_workload(job);
    finish();
}
