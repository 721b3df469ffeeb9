#include <string.h>

#include "base/memory.h"
#include "budget/budget.h"
#include "support/support.h"

#define AT(x, y) gtl_pair_word(x, y)

static gpu_work work_of_packet(const uint32_t *words, size_t count) {
    uint32_t memory[32];
    gtl_draw_list list;
    gtl_draw_list_init(&list, memory, 1, memory + 1, COUNT_OF(memory) - 1);
    gtl_draw_list_clear(&list);
    memcpy(gtl_draw_list_add(&list, 0, (uint32_t)count), words, count * sizeof *words);
    return gpu_work_of(&list, (gtl_rect){0, 0, 320, 240});
}

static void only_pixels_in_the_viewport_count(void **state) {
    const uint32_t quad[] = {0x28000000, AT(-50, 200), AT(30, 200), AT(-50, 300), AT(30, 300)};
    gpu_work work = work_of_packet(quad, COUNT_OF(quad));
    assert_near(work.pixels, 30 * 40, 0);
    assert_near(work.shaded_pixels, 0, 0);
    assert_near(work.triangles[0], 2, 0);
}

// Half of 32 by 32 texels, at 8 of them to a line of the cache.
static void a_textured_triangle_is_found_between_settings(void **state) {
    const uint32_t page_of_8_bits = 0x80u << 16;
    const uint32_t words[] = {GTL_GP0_TEXTURE_WINDOW | 1,
                              0x34000000,
                              AT(0, 0),
                              0,
                              0,
                              AT(100, 0),
                              page_of_8_bits | 32,
                              0,
                              AT(0, 100),
                              32 << 8,
                              GTL_GP0_TEXTURE_WINDOW};
    gpu_work work = work_of_packet(words, COUNT_OF(words));
    assert_near(work.triangles[3], 1, 0);
    assert_near(work.shaded_pixels, 100 * 101 / 2.0, 0);
    assert_near(work.texture_reads, 64, 1);
}

// As measured on a console: flat, textured, Gouraud, and both.
static void a_small_triangle_costs_about_a_consoles_set_up(void **state) {
    const double measured[] = {44, 135, 190, 270};
    for (int style = 0; style < 4; style++) {
        gpu_work work = {.gouraud_polygons = style == 2};
        work.triangles[style] = 1;
        assert_near(gpu_cycles_of(&work).set_up / measured[style], 1.025, 0.026);
    }
}

// 85% of 33,868,800 / 30 is 959,616.
static void a_frame_fits_at_85_percent_of_either_processor(void **state) {
    assert_true(budget_fits(&(frame_budget){.cpu.total = 959616, .gpu.total = 959616}));
    assert_false(budget_fits(&(frame_budget){.cpu.total = 959617}));
    assert_near(budget_frame_rate(&(frame_budget){.gpu.total = 959617}), 20, 0);
    assert_near(budget_frame_rate(&(frame_budget){.cpu.total = 479808}), 60, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_pixels_in_the_viewport_count),
        cmocka_unit_test(a_textured_triangle_is_found_between_settings),
        cmocka_unit_test(a_small_triangle_costs_about_a_consoles_set_up),
        cmocka_unit_test(a_frame_fits_at_85_percent_of_either_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
