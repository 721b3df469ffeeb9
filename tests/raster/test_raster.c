// How the rasteriser reads words and chains. The pixels are refereed in tests/console.
#include "base/memory.h"
#include "raster/vram.h"

enum { END = 0xFFFFFF, WHITE_FILL = 0x02FFFFFF, WHITE = 0x7FFF };

// Pure noise would vanish into its first upload, so transfers are kept small.
static void add_noise(uint32_t **words, random_state *random) {
    uint32_t first = random_word(random);
    arrput(*words, first);
    for (int count = random_between(random, 0, 11); count > 0; count--) {
        arrput(*words, random_word(random));
    }
    arrput(*words, 0x55555555);
    arrput(*words, 0xE1000000 | random_word(random) >> 8);
    arrput(*words, 0xE3000000 | (random_word(random) & 0x1FCFF));
    arrput(*words, 0xE4000000 | (first & 1 ? 0xFFFFF : first >> 8));
}

static void any_words_draw_the_same_however_they_are_cut(void **state) {
    random_state random = {1};
    raster_gpu *whole = raster_create(), *cut = raster_create();
    uint32_t *words = NULL;
    for (int i = 0; i < 6000; i++) {
        add_noise(&words, &random);
    }
    for (ptrdiff_t i = 0; i + 2 < arrlen(words); i++) {
        if (words[i] >> 29 == 5) {
            words[i + 2] = (words[i + 2] & 0x30003) + 0x10001;
        }
    }
    raster_write(whole, words, arrlen(words));
    for (ptrdiff_t done = 0, count; done < arrlen(words); done += count) {
        count = random_between(&random, 0, 5);
        count = count < arrlen(words) - done ? count : arrlen(words) - done;
        raster_write(cut, words + done, count);
    }
    static const uint16_t blank[VRAM_PIXELS];
    assert_memory_not_equal(raster_vram(whole), blank, sizeof blank);
    assert_int_equal(vram_differences(raster_vram(cut), raster_vram(whole), 0xFFFF), 0);
    arrfree(words);
    raster_destroy(whole);
    raster_destroy(cut);
}

static void the_last_pixel_of_vram_can_be_drawn(void **state) {
    const uint32_t words[] = {0xE40FFFFF, 0x68FFFFFF, 1023 << 16 | 1023};
    raster_gpu *gpu = raster_create();
    raster_write(gpu, words, COUNT_OF(words));
    assert_int_equal(raster_vram(gpu)[VRAM_PIXELS - 1], WHITE);
    assert_int_equal(raster_vram(gpu)[VRAM_PIXELS - 2], 0);
    raster_destroy(gpu);
}

static void a_chain_is_drawn_in_link_order(void **state) {
    const uint32_t chain[] = {3 << 24 | END,
                              WHITE_FILL,
                              0,
                              0x10010, // last
                              3 << 24 | 0,
                              0x020000F8,
                              0,
                              0x20010, // second
                              16};
    raster_gpu *gpu = raster_create();
    assert_true(raster_write_chain(gpu, chain, sizeof chain, 32));
    assert_int_equal(raster_vram(gpu)[0], WHITE);
    assert_int_equal(raster_vram(gpu)[RASTER_WIDTH], 31);
    raster_destroy(gpu);
}

static void a_broken_chain_is_refused(void **state) {
    const uint32_t chains[][2] = {{4, 0}, {8, END}, {2 << 24 | END, 0}, {4, 1 << 24 | END}};
    raster_gpu *gpu = raster_create();
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        assert_false(raster_write_chain(gpu, chains[i], sizeof chains[i], 0));
    }
    assert_true(raster_write_chain(gpu, NULL, 0, END));
    raster_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_words_draw_the_same_however_they_are_cut),
        cmocka_unit_test(the_last_pixel_of_vram_can_be_drawn),
        cmocka_unit_test(a_chain_is_drawn_in_link_order),
        cmocka_unit_test(a_broken_chain_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
