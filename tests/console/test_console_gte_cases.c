// The console-checked GTE cases, through the console's gtl_gte_write, read and execute.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "console/equality.h"
#include "console/workload/hardware_case.h"

static void every_case_gives_the_hardwares_result(void **state) {
    size_t count;
    gte_case *cases = read_case_file(test_data_path("gte/hardware-cases.txt"), &count);
    assert_int_equal(count, 148);
    hardware_case *sent = ALLOCATE(hardware_case, count);
    for (size_t i = 0; i < count; i++) {
        sent[i].step_count = cases[i].step_count;
        memcpy(sent[i].steps, cases[i].steps, sizeof sent[i].steps);
    }
    assert_equal_on_console(WORKLOAD_hardware_case, 1, count,
                            (bytes){(uint8_t *)sent, count * sizeof *sent});
    free(sent);
    free(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_gives_the_hardwares_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
