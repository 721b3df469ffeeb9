// Linked with player_image.c as a build without a MIPS compiler has it.
#include "export/player_image.h"
#include "support/support.h"

static void the_error_says_what_to_install(void **state) {
    report log = {0};
    assert_false(player_image(&(bytes){0}, &log));
    assert_contains(log.error, "install gcc-mipsel-linux-gnu");
    report_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_error_says_what_to_install)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
