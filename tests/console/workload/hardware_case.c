// The job's data is an array of hardware_case, one a turn.
#include "console/workload/hardware_case.h"

#include "console/workload/workload.h"

// The console needs each register and command as a constant, so there is a case for each.
#define EACH_OF_4(step, n) step(n) step((n) + 1) step((n) + 2) step((n) + 3)
#define EACH_OF_16(step, n)                                                                        \
    EACH_OF_4(step, n) EACH_OF_4(step, (n) + 4) EACH_OF_4(step, (n) + 8) EACH_OF_4(step, (n) + 12)
#define EACH_OF_64(step)                                                                           \
    EACH_OF_16(step, 0) EACH_OF_16(step, 16) EACH_OF_16(step, 32) EACH_OF_16(step, 48)

#define WRITE(reg)                                                                                 \
    case reg:                                                                                      \
        gtl_gte_write(gte, reg, value);                                                            \
        break;
#define READ(reg)                                                                                  \
    case reg:                                                                                      \
        return gtl_gte_read(gte, reg);
#define EXECUTE(command)                                                                           \
    case command:                                                                                  \
        gtl_gte_execute(gte, command);                                                             \
        return true;
#define FORM(command, bits) EXECUTE(((command) & ~(GTL_SF | GTL_LM)) | (bits))
#define EACH_FORM(c) FORM(c, 0) FORM(c, GTL_SF) FORM(c, GTL_LM) FORM(c, GTL_SF | GTL_LM)
#define MULTIPLY(operands) EACH_FORM(GTL_MVMVA | (operands)*GTL_OFFSET_BK)

static void write_register(gtl_gte *gte, unsigned reg, uint32_t value) {
    switch (reg) { EACH_OF_64(WRITE) }
}

static uint32_t read_register(gtl_gte *gte, unsigned reg) {
    switch (reg) { EACH_OF_64(READ) }
    return 0;
}

static bool execute(gtl_gte *gte, uint32_t command) {
    // clang-format off
    switch (command) {
        EACH_FORM(GTL_RTPS) EACH_FORM(GTL_RTPT) EACH_FORM(GTL_NCLIP) EACH_FORM(GTL_AVSZ3)
        EACH_FORM(GTL_AVSZ4) EACH_FORM(GTL_NCS) EACH_FORM(GTL_NCT) EACH_FORM(GTL_NCCS)
        EACH_FORM(GTL_NCCT) EACH_FORM(GTL_NCDS) EACH_FORM(GTL_NCDT) EACH_FORM(GTL_CC)
        EACH_FORM(GTL_CDP) EACH_FORM(GTL_DCPL) EACH_FORM(GTL_DPCS) EACH_FORM(GTL_DPCT)
        EACH_FORM(GTL_INTPL) EACH_FORM(GTL_SQR) EACH_FORM(GTL_OP) EACH_FORM(GTL_GPF)
        EACH_FORM(GTL_GPL) EACH_OF_64(MULTIPLY)
    }
    // clang-format on
    return false;
}

void work_hardware_case(workload *work) {
    const hardware_case *test = (const hardware_case *)work->job->data + work->turn;
    for (unsigned reg = 0; reg < 64; reg++) {
        write_register(&work->gte, reg, 0);
    }
    for (const case_step *step = test->steps; step < test->steps + test->step_count; step++) {
        if (step->action == CASE_WRITE) {
            write_register(&work->gte, step->reg, step->value);
        } else if (step->action == CASE_EXECUTE) {
            REQUIRE(execute(&work->gte, step->value));
        } else {
            uint32_t actual = read_register(&work->gte, step->reg);
            RECORD(actual);
            REQUIRE((actual & step->mask) == step->value);
        }
    }
}
