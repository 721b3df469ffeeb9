#include "counts_hold.h"

static void real_scenes_take_what_mednafen_counts(void **state) {
    assert_counts_hold(test_data_path("scenes/room.glb"));
    assert_counts_hold(test_data_path("characters/Rogue.glb"));
    assert_counts_hold(test_data_path("models/kenney-truck/vehicle-truck-red.glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(real_scenes_take_what_mednafen_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
