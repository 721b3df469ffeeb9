#include "guest/play.h"

#include <string.h>

#include "console/run.h"
#include "raster/vram.h"

static raster_gpu *gpu;

void game_gpu_upload(gtl_upload upload) {
    gtl_rect rect = upload.rect;
    uint32_t command[] = {GTL_GP0_UPLOAD, gtl_pair_word(rect.x, rect.y),
                          rect.width | (uint32_t)rect.height << 16};
    raster_write(gpu, command, 3);
    raster_write(gpu, upload.pixels, ((size_t)rect.width * rect.height + 1) / 2);
}

void game_gpu_command(const uint32_t *words, size_t count) {
    raster_write(gpu, words, count);
}

void game_gpu_send(const gtl_draw_list *list) {
    size_t size = (size_t)(list->next - list->table) * sizeof(uint32_t);
    assert_true(raster_write_chain(gpu, list->table, size, gtl_draw_list_head(list)));
}

const outcome *play(const game_plan *plan) {
    static outcome result;
    memset(&result, 0, sizeof result);
    gpu = raster_create();
    game_play(plan, &result.record);
    memcpy(result.vram, raster_vram(gpu), sizeof result.vram);
    raster_destroy(gpu);
    assert_int_equal(result.record.words_spoilt, 0);

    emulator_result console = run_on_console((emulator_job){
        .program = EMULATOR_PROGRAM("guest_game"), .input = plan, .input_size = sizeof *plan});
    const console_record *theirs = console.output;
    assert_int_equal(console.output_size, sizeof *theirs);
    assert_int_equal(theirs->interrupt_faults, 0);
    assert_int_equal(vram_differences(console.vram, (const uint16_t *)result.vram, 0xFFFF), 0);
    // A draw leaves the GTE's registers unspecified, so they may differ unless restored.
    assert_memory_equal(&theirs->game, &result.record,
                        plan->restore_gte ? sizeof(game_record) : offsetof(game_record, gte_after));
    result.interrupts = theirs->interrupts;
    emulator_result_free(&console);
    return &result;
}

int count_color(const outcome *result, gtl_rect rect, uint16_t color) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            count += (result->vram[y][x] & 0x7FFF) == color;
        }
    }
    return count;
}
