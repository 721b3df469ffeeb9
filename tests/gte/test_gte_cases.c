#include <gtelight/gte.h>
#include <stdlib.h>

#include "gte/case_file.h"
#include "support/support.h"

static int count_differences(const gte_case *test) {
    gtl_gte gte;
    gtl_gte_init(&gte);
    int differences = 0, expectations = 0;
    for (const case_step *step = test->steps; step < test->steps + test->step_count; step++) {
        if (step->action == CASE_WRITE) {
            gtl_gte_write(&gte, step->reg, step->value);
        } else if (step->action == CASE_EXECUTE) {
            gtl_gte_execute(&gte, step->value);
        } else {
            uint32_t actual = gtl_gte_read(&gte, step->reg) & step->mask;
            expectations++;
            if (actual != step->value) {
                print_error("%s: register %u is %08x, not %08x\n", test->name, step->reg, actual,
                            step->value);
                differences++;
            }
        }
    }
    assert_true(expectations > 0);
    return differences;
}

static void every_case_gives_the_consoles_result(void **state) {
    (void)state;
    size_t count;
    gte_case *cases = read_case_file(test_data_path("gte/hardware-cases.txt"), &count);
    int differences = 0;
    for (size_t i = 0; i < count; i++) {
        differences += count_differences(&cases[i]);
    }
    free(cases);
    assert_int_equal(count, 148);
    assert_int_equal(differences, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_gives_the_consoles_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
