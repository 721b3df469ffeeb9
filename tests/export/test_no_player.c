// Linked with player_image.c as a build without a MIPS compiler has it.
#include "budget/cpu_count.h"
#include "export/player_image.h"
#include "support/support.h"

static void the_error_says_what_to_install(void **state) {
    report log = {0};
    assert_false(player_image(&(bytes){0}, &log));
    assert_contains(log.error, "install gcc-mipsel-linux-gnu");
    report_free(&log);
}

static void the_budget_says_why_it_counts_nothing(void **state) {
    report log = {0};
    cpu_cycles cycles = {.total = 1};
    assert_false(cpu_count(&(cpu_counter){0}, &(gtl_camera){0}, &cycles, &log));
    assert_int_equal(cycles.total, 0);
    assert_contains(log.error, "cycles are not counted: this gtelight was built without a MIPS");
    report_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_error_says_what_to_install),
        cmocka_unit_test(the_budget_says_why_it_counts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
