#include <string.h>

#include "base/memory.h"
#include "budget/work.h"
#include "support/support.h"

#define AT(x, y) gtl_pair_word(x, y)

static frame_work work_of_packet(const uint32_t *words, size_t count) {
    uint32_t memory[32];
    gtl_draw_list list;
    gtl_draw_list_init(&list, memory, 1, memory + 1, COUNT_OF(memory) - 1);
    gtl_draw_list_clear(&list);
    memcpy(gtl_draw_list_add(&list, 0, (uint32_t)count), words, count * sizeof *words);
    frame_work work = {0};
    count_gpu_work(&list, (gtl_rect){0, 0, 320, 240}, &work);
    return work;
}

static void only_pixels_in_the_viewport_count(void **state) {
    const uint32_t quad[] = {0x28000000, AT(-50, 200), AT(30, 200), AT(-50, 300), AT(30, 300)};
    frame_work work = work_of_packet(quad, COUNT_OF(quad));
    assert_near(work.counts[GPU_PIXELS], 30 * 40, 0);
    assert_near(work.counts[GPU_SHADED_PIXELS], 0, 0);
    assert_near(work.counts[GPU_FLAT_POLYGONS], 1, 0);
    assert_near(work.counts[GPU_FLAT_TRIANGLES], 2, 0);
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
    frame_work work = work_of_packet(words, COUNT_OF(words));
    assert_near(work.counts[GPU_GOURAUD_TEXTURED_TRIANGLES], 1, 0);
    assert_near(work.counts[GPU_SHADED_PIXELS], 100 * 101 / 2.0, 0);
    assert_near(work.counts[GPU_TEXTURE_READS], 64, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_pixels_in_the_viewport_count),
        cmocka_unit_test(a_textured_triangle_is_found_between_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
