// What a game owns stays the game's. Expected pixels come from the projection's formula.
#include <stdlib.h>

#include "base/memory.h"
#include "guest/assets.h"
#include "guest/play.h"
#include "support/support.h"

enum { RED = 0x001F, GREEN = 0x03E0, BLUE = 0x7C00, YELLOW = 0x03FF, WHITE = 0x7FFF };
enum { CYAN = 0x7FE0, MAGENTA = 0x7C1F, GREY = 0x4210 };
enum { FONT_SIZE = 32, FONT_X = 960, FONT_Y = 256, FONT_PALETTE_X = 976, FONT_PALETTE_Y = 500 };
enum {
    FONT_PAGE = FONT_X / 64 | FONT_Y / 256 << 4, // 4 bits a texel
    FONT_PALETTE = FONT_PALETTE_X / 16 | FONT_PALETTE_Y << 6,
};
enum { RAW_SPRITE = 0x65 };

static game_plan plan;

static int clear_plan(void **state) {
    plan = (game_plan){0};
    return 0;
}

static const uint16_t warm[4] = {RED, GREEN, BLUE, YELLOW}, cool[4] = {CYAN, MAGENTA, GREY, WHITE};

static uint16_t warm_quarters(int x, int y) {
    return warm[x / 4 + y / 4 * 2];
}

static uint16_t cool_quarters(int x, int y) {
    return cool[x / 4 + y / 4 * 2];
}

// Strokes that no window could repeat, and the cool image at (16, 8).
static uint16_t font_sheet(int x, int y) {
    if (x >= 16 && x < 24 && y >= 8 && y < 16) {
        return cool_quarters(x - 16, y - 8);
    }
    return (x * x + 3 * y) % 7 < 3 ? 0x1234 : 0x5678;
}

static void add_font(game_file *file) {
    char *options = format_text("--image-at %d,%d --palette-at %d,%d", FONT_X, FONT_Y,
                                FONT_PALETTE_X, FONT_PALETTE_Y);
    export_tim(write_image("font.png", FONT_SIZE, font_sheet), options, file);
    free(options);
}

static void add_draw(game_draw draw) {
    plan.draws[plan.draw_count++] = draw;
}

static void add_sprite(int16_t x, int16_t y, uint16_t depth) {
    plan.packets[plan.packet_count++] =
        (game_packet){depth,
                      5,
                      {GTL_GP0_DRAW_MODE | FONT_PAGE, RAW_SPRITE << 24, gtl_pair_word(x, y),
                       FONT_PALETTE << 16, gtl_pair_word(FONT_SIZE, FONT_SIZE)}};
}

// That many rows show the font's sheet, texel for texel.
static void assert_sprite(const outcome *result, int left, int top, int rows) {
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < FONT_SIZE; x++) {
            assert_int_equal(result->vram[top + y][left + x] & 0x7FFF, font_sheet(x, y));
        }
    }
}

// All but the seams of an image of four quarters, drawn 64 pixels square.
static void assert_quarters(const outcome *result, int left, int top, const uint16_t colors[4]) {
    for (int i = 0; i < 4; i++) {
        gtl_rect inside = {(int16_t)(left + i % 2 * 36), (int16_t)(top + i / 2 * 36), 28, 28};
        assert_int_equal(count_color(result, inside, colors[i]), 28 * 28);
    }
}

// On the screen, each of these spans x from 96 to 160 and y from 56 to 120.
static void add_warm_card(game_file *file, double repeats, const char *options) {
    write_image("warm.png", 8, warm_quarters);
    card shape = {-1, 0, 0, 1, -4, .image = "warm.png", .repeats = repeats};
    export_pack(write_card("warm.obj", shape), options, file);
}

static void add_red_card(game_file *file) {
    export_pack(write_card("red.obj", (card){-1, 0, 0, 1, -4, .color = "1 0 0"}), "", file);
}

static void packs_of_different_sizes_share_units_and_origin(void **state) {
    add_red_card(&plan.files[0]);
    export_pack(write_card("far.obj", (card){0, -64, 32, 32, -128, .color = "0 1 0"}), "",
                &plan.files[1]);
    export_pack(write_card("small.obj", (card){-0.25, -0.125, 0, 0, -2, .color = "0 0 1"}), "",
                &plan.files[2]);
    for (uint32_t i = 0; i < 3; i++) {
        add_draw((game_draw){.file = i});
    }
    const outcome *result = play(&plan);
    assert_only_in(result, RED, 96, 56, 64, 64);
    assert_only_in(result, GREEN, 160, 56, 64, 184);
    assert_only_in(result, BLUE, 128, 120, 32, 16);
}

static void a_model_too_big_for_the_units_is_refused(void **state) {
    const char *model = write_card("huge.obj", (card){0, 0, 300, 1, -4, .color = "1 1 1"});
    assert_int_equal(try_export(model, "gtl", "--units-per-metre 256000", &plan.files[0]), 1);
    assert_int_equal(try_export(model, "gtl", "--units-per-metre 256", &plan.files[0]), 0);
}

static void two_packs_and_a_font_share_vram(void **state) {
    add_font(&plan.files[0]);
    add_warm_card(&plan.files[1], 1, "--vram 656,40,32,16");
    write_image("cool.png", 8, cool_quarters);
    export_pack(write_card("cool.obj", (card){0, 0, 1, 1, -4, .image = "cool.png"}),
                "--vram 688,40,32,16", &plan.files[2]);
    add_draw((game_draw){.file = 1});
    add_draw((game_draw){.file = 2});
    add_sprite(20, 180, 0);
    const outcome *result = play(&plan);
    assert_quarters(result, 96, 56, warm);
    assert_quarters(result, 160, 56, cool);
    assert_sprite(result, 20, 180, FONT_SIZE);

    const gtl_rect given[] = {{0, 0, 320, 240},
                              {656, 40, 64, 16},
                              {FONT_X, FONT_Y, FONT_SIZE / 4, FONT_SIZE},
                              {FONT_PALETTE_X, FONT_PALETTE_Y, 16, 1}};
    int rest = 1024 * 512;
    int untouched = count_color(result, (gtl_rect){0, 0, 1024, 512}, GAME_UNTOUCHED);
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        rest -= given[i].width * given[i].height;
        untouched -= count_color(result, given[i], GAME_UNTOUCHED);
    }
    assert_int_equal(untouched, rest);
}

static gtl_material only_material(const game_file *file) {
    gtl_pack pack;
    assert_int_equal(gtl_pack_open(&pack, file->words, file->size), GTL_OK);
    assert_int_equal(pack.material_count, 1);
    return pack.geometry.materials[0];
}

static void a_material_moves_to_the_games_own_texture(void **state) {
    add_font(&plan.files[0]);
    add_warm_card(&plan.files[1], 1, "--vram 640,0,16,10"); // no room to enlarge its 8x8 texels
    plan.files[1].keep_out_of_vram = true;
    gtl_material moved = only_material(&plan.files[1]);
    moved.page = FONT_PAGE;
    moved.palette = FONT_PALETTE;
    moved.uv_offset = (gtl_uv){16, 8};
    add_draw((game_draw){.file = 1, .has_material = true, .material = moved});
    assert_quarters(play(&plan), 96, 56, cool);
}

static void the_viewport_moves_the_centre_and_culls(void **state) {
    add_red_card(&plan.files[0]);
    plan.viewport = (gtl_rect){170, 100, 140, 140};
    add_draw((game_draw){0});
    add_draw((game_draw){.position = {-2 * METRE, 0, 0}}); // on the screen, beside the viewport
    const outcome *result = play(&plan);
    assert_only_in(result, RED, 240 - 64, 170 - 64, 64, 64);
    assert_int_equal(result->record.stats.out_of_view, 2);
}

enum { NO_SLOT = -1 };

static int slot_written(int depth, int16_t bias) {
    plan.draws[0] = (game_draw){.position = {0, 0, depth - 4 * METRE}, .bias = bias};
    const outcome *result = play(&plan);
    int written = NO_SLOT;
    for (int slot = 0; slot < GAME_SLOTS; slot++) {
        if (result->record.slot_changed[slot]) {
            assert_int_equal(written, NO_SLOT);
            written = slot;
        }
    }
    assert_int_equal(result->vram[110][150], written == NO_SLOT ? 0 : RED);
    return written;
}

static void only_the_given_slots_are_written(void **state) {
    add_red_card(&plan.files[0]);
    plan.near_depth = 512, plan.far_depth = 1536;
    plan.first_slot = 100, plan.slot_count = 64;
    plan.draw_count = 1;
    int middle = slot_written(1032, 0);
    assert_near(middle, 100 + (1032 - 512) / 16.0, 0.5);
    assert_int_equal(slot_written(1032 + 10 * 16, 0), middle + 10);
    assert_int_equal(slot_written(1032, 5), middle + 5);
    assert_int_equal(slot_written(1032, -7), middle - 7);
    assert_int_equal(slot_written(1032, INT16_MAX), 163);
    assert_int_equal(slot_written(1032, INT16_MIN), 100);
    assert_int_equal(slot_written(300, 0), 100);
    assert_int_equal(slot_written(1530, 0), 163);
    assert_int_equal(slot_written(1600, 0), NO_SLOT);
}

static void a_bias_puts_one_draw_over_another(void **state) {
    add_red_card(&plan.files[0]);
    export_pack(write_card("decal.obj", (card){-1, 0, -0.5, 1, -4, .color = "0 1 0"}), "",
                &plan.files[1]);
    add_draw((game_draw){.file = 0});
    add_draw((game_draw){.file = 1, .bias = 1});
    assert_only_in(play(&plan), RED, 96, 56, 64, 64);
    plan.draws[1].bias = -1;
    assert_only_in(play(&plan), GREEN, 96, 56, 32, 64);
}

// A fog pass and a texture window make the largest packets.
static void add_busy_scene(void) {
    export_pack(SOURCE_DIR "/examples/03-fogged-corridor/corridor.obj", "", &plan.files[0]);
    export_pack(SOURCE_DIR "/examples/05-two-packs/planet.obj", "--vram 640,256,256,128",
                &plan.files[1]);
    add_warm_card(&plan.files[2], 3, "--vram 640,400,64,64");
    plan.fog = (gtl_fog){METRE, 12 * METRE, {200, 200, 255, 0}};
    plan.far_depth = 12 * METRE;
    add_draw((game_draw){.file = 0, .position = {0, 0, 2 * METRE}});
    add_draw((game_draw){.file = 1, .position = {0, 0, 7 * METRE}});
    add_draw((game_draw){.file = 2, .position = {0, 0, METRE}});
}

static void the_buffer_is_never_overrun(void **state) {
    add_busy_scene();
    plan.limits = (gtl_piece_limits){.no_subdivision = 1, .max_pieces = 40};
    game_record ample = play(&plan)->record;
    assert_in_range(ample.used_words, ample.max_words / 3, ample.max_words);

    plan.packet_words = ample.max_words;
    const outcome *result = play(&plan);
    assert_int_equal(result->record.status, GTL_OK);
    assert_int_equal(result->record.stats.drawn, ample.stats.drawn);

    const uint32_t too_few[] = {1, ample.used_words / 2, ample.used_words - 1};
    for (size_t i = 0; i < COUNT_OF(too_few); i++) {
        plan.packet_words = too_few[i];
        const game_record *cramped = &play(&plan)->record;
        assert_int_equal(cramped->status, GTL_BUFFER_FULL);
        assert_in_range(cramped->used_words, 0, too_few[i]);
        assert_in_range(cramped->stats.no_room, 1, UINT32_MAX);
    }
}

static void the_gte_is_restored(void **state) {
    add_busy_scene();
    const game_record *record = &play(&plan)->record;
    assert_memory_not_equal(&record->gte_before, &record->gte_after, sizeof(gtl_gte_state));
    plan.restore_gte = true;
    record = &play(&plan)->record;
    assert_memory_equal(&record->gte_before, &record->gte_after, sizeof(gtl_gte_state));
}

static void interrupts_change_nothing(void **state) {
    add_busy_scene();
    plan.restore_gte = true;
    for (plan.interrupt_cycles = 331; plan.interrupt_cycles < 600; plan.interrupt_cycles += 128) {
        assert_in_range(play(&plan)->interrupts, 200, UINT32_MAX);
    }
}

static void a_sprite_after_a_repeating_texture_is_whole(void **state) {
    add_font(&plan.files[0]);
    add_warm_card(&plan.files[1], 4, "--vram 640,0,64,64");
    assert_int_not_equal(only_material(&plan.files[1]).window, 0);
    add_draw((game_draw){.file = 1});
    add_sprite(200, 150, METRE);
    for (int fogged = 0; fogged < 2; fogged++) {
        plan.fog = (gtl_fog){.far_depth = fogged ? 60000 : 0};
        const outcome *result = play(&plan);
        assert_sprite(result, 200, 150, FONT_SIZE);
        int stripes = 0; // where a row turns from red to green
        for (int x = 96; x < 160; x++) {
            stripes += result->vram[58][x] & RED && result->vram[58][x + 1] & GREEN;
        }
        assert_int_equal(stripes, 4);
    }
}

// From the back: our red card, a polygon, our green card, a sprite, our red card again.
static void the_games_own_shapes_sort_between_ours(void **state) {
    add_font(&plan.files[0]);
    add_red_card(&plan.files[1]);
    export_pack(write_card("green.obj", (card){-0.75, -0.375, 0.375, 0, -3, .color = "0 1 0"}), "",
                &plan.files[2]);
    plan.far_depth = 8 * METRE;
    add_draw((game_draw){.file = 2});
    add_draw((game_draw){.file = 1, .position = {METRE / 2, METRE + METRE / 8, -2 * METRE}});
    add_draw((game_draw){.file = 1});
    plan.packets[plan.packet_count++] =
        (game_packet){3 * METRE + METRE / 2,
                      5,
                      {(GTL_GP0_POLYGON | GTL_GP0_QUAD) << 24 | 0xFF0000, gtl_pair_word(96, 100),
                       gtl_pair_word(160, 100), gtl_pair_word(96, 140), gtl_pair_word(160, 140)}};
    add_sprite(160, 120, 2 * METRE + METRE / 2);
    const outcome *result = play(&plan);
    assert_int_equal(count_color(result, (gtl_rect){96, 56, 64, 44}, RED), 64 * 44);
    assert_only_in(result, BLUE, 96, 100, 64, 20);
    assert_only_in(result, GREEN, 96, 120, 64, 16);
    assert_sprite(result, 160, 120, 16);
    assert_int_equal(count_color(result, (gtl_rect){96, 136, 128, 104}, RED), 128 * 104);
}

#define TEST(name) cmocka_unit_test_setup(name, clear_plan)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(packs_of_different_sizes_share_units_and_origin),
        TEST(a_model_too_big_for_the_units_is_refused),
        TEST(two_packs_and_a_font_share_vram),
        TEST(a_material_moves_to_the_games_own_texture),
        TEST(the_viewport_moves_the_centre_and_culls),
        TEST(only_the_given_slots_are_written),
        TEST(a_bias_puts_one_draw_over_another),
        TEST(the_buffer_is_never_overrun),
        TEST(the_gte_is_restored),
        TEST(interrupts_change_nothing),
        TEST(a_sprite_after_a_repeating_texture_is_whole),
        TEST(the_games_own_shapes_sort_between_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
