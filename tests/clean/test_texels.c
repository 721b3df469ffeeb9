// Finding the triangles that show a glowing texel.
#include "clean/texels.h"
#include "support/support.h"

// Of a row of eight texels, only the second glows.
static bool glows_between(float from, float to, texture_wrap wrap) {
    rgba texels[8] = {[1] = {0, 8, 0, 0}, [5] = {7, 7, 7, 255}};
    glow_table table = glow_table_of(&(image){8, 1, .pixels = texels});
    const vec2s uvs[] = {{{from, 0}}, {{to, 0}}, {{to, 1}}};
    bool glows = glows_within(&table, (texture_wrap[]){wrap, wrap}, uvs);
    free(table.sums);
    return glows;
}

static void a_glow_is_found_through_each_wrap_mode(void **state) {
    assert_true(glows_between(0.2f, 0.2f, WRAP_REPEAT));
    assert_false(glows_between(0, 0.125f, WRAP_REPEAT));
    assert_false(glows_between(0.25f, 1, WRAP_REPEAT));
    assert_true(glows_between(-2.9f, -2.8f, WRAP_REPEAT));
    assert_true(glows_between(0.9f, 1.2f, WRAP_REPEAT));
    assert_false(glows_between(0.9f, 1e30f, WRAP_CLAMP));
    assert_true(glows_between(-1e30f, 0.2f, WRAP_CLAMP));
    assert_false(glows_between(1.1f, 1.2f, WRAP_MIRROR));
    assert_true(glows_between(1.8f, 1.9f, WRAP_MIRROR));
    assert_true(glows_between(-0.2f, -0.1f, WRAP_MIRROR));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_glow_is_found_through_each_wrap_mode)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
