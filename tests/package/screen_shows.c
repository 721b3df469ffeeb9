// screen_shows PROGRAM.exe PICTURE.png: boots the program, and fails unless it shows that picture.
#include "export/exported.h"

static void shows_the_picture(void **state) {
    char **arguments = *state;
    image picture;
    assert_true(image_read(arguments[2], &picture, &(report){0}));
    assert_int_equal(picture.width, SCREEN_WIDTH);
    assert_int_equal(picture.height, SCREEN_HEIGHT);
    emulator_result result = run_until_shown(&(emulator_job){.program = arguments[1]});
    assert_int_equal(count_differences(&result, result.display_y, &picture), 0);
    emulator_result_free(&result);
    image_free(&picture);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(shows_the_picture, arguments)};
    return count == 3 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
