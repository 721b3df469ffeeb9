// The rasteriser against Mednafen's GPU: all of VRAM, mask bits too, after seeded packets.
#include "base/memory.h"
#include "console/packets.h"
#include "console/run.h"
#include "raster/vram.h"

typedef struct trial {
    void (*add)(packet_chain *chain, packet_spread spread, bool textured);
    packet_spread spread;
    bool textured;
    int count;
} trial;

static void add_transfer(packet_chain *chain, packet_spread spread, bool textured) {
    packets_transfer(chain);
}

static void add_among_unseen(packet_chain *chain, packet_spread spread, bool textured) {
    packets_unseen(chain);
    packets_polygon(chain, spread, textured);
}

static void draws_the_same(void **state) {
    const trial *plan = *state;
    packet_chain chain = {.random = {plan->spread * 2 + plan->textured}};
    packets_noise(&chain);
    raster_gpu *noise = raster_create(), *gpu = raster_create();
    packets_end(&chain);
    assert_true(raster_write_chain(noise, chain.words, arrlen(chain.words) * sizeof(uint32_t), 0));
    (void)arrpop(chain.words);

    for (int i = 0; i < plan->count; i++) {
        plan->add(&chain, plan->spread, plan->textured);
    }
    packets_end(&chain);
    size_t size = arrlen(chain.words) * sizeof(uint32_t);
    emulator_result result = run_on_console((emulator_job){
        .program = EMULATOR_PROGRAM("draw_chain"), .input = chain.words, .input_size = size});
    assert_true(raster_write_chain(gpu, chain.words, size, 0));
    assert_int_equal(vram_differences(raster_vram(gpu), result.vram, 0xFFFF), 0);

    int drawn = 0;
    for (int i = 0; i < VRAM_PIXELS; i++) {
        drawn += result.vram[i] != raster_vram(noise)[i];
    }
    assert_true(drawn > VRAM_PIXELS / 20);
    emulator_result_free(&result);
    raster_destroy(noise);
    raster_destroy(gpu);
    arrfree(chain.words);
}

#define TRIAL(...)                                                                                 \
    {                                                                                              \
        .name = #__VA_ARGS__, .test_func = draws_the_same, .initial_state = &(trial) {             \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

int main(void) {
    const bool plain = false, textured = true;
    const struct CMUnitTest tests[] = {
        TRIAL(packets_polygon, SPREAD_SMALL, plain, 3000),
        TRIAL(packets_polygon, SPREAD_SMALL, textured, 2000),
        TRIAL(packets_polygon, SPREAD_TIES, plain, 4000),
        TRIAL(packets_polygon, SPREAD_TIES, textured, 3000),
        TRIAL(packets_polygon, SPREAD_THIN, plain, 3000),
        TRIAL(packets_polygon, SPREAD_THIN, textured, 2000),
        TRIAL(packets_polygon, SPREAD_LIMIT, plain, 600),
        TRIAL(packets_polygon, SPREAD_LIMIT, textured, 400),
        TRIAL(packets_polygon, SPREAD_WILD, plain, 8000),
        TRIAL(packets_polygon, SPREAD_WILD, textured, 8000),
        TRIAL(packets_rectangle, SPREAD_SMALL, plain, 2000),
        TRIAL(packets_rectangle, SPREAD_SMALL, textured, 2000),
        TRIAL(packets_rectangle, SPREAD_WILD, plain, 4000),
        TRIAL(packets_rectangle, SPREAD_WILD, textured, 4000),
        TRIAL(add_transfer, .count = 1000),
        TRIAL(add_among_unseen, SPREAD_SMALL, plain, 1000),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
