#include "guest/game.h"

enum { FENCE_WORDS = 32, TIM_MAGIC = 0x10, TIM_HAS_PALETTE = 8 };
static const uint32_t UNTOUCHED_WORD = GAME_UNTOUCHED * 0x10001u;

static struct {
    uint32_t before[FENCE_WORDS], table[GAME_SLOTS], between[FENCE_WORDS];
    uint32_t packets[GAME_PACKET_WORDS + FENCE_WORDS];
} memory;

static void fill_words(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        words[i] = UNTOUCHED_WORD;
    }
}

static uint32_t spoilt_words(const uint32_t *words, size_t count) {
    uint32_t spoilt = 0;
    for (size_t i = 0; i < count; i++) {
        spoilt += words[i] != UNTOUCHED_WORD;
    }
    return spoilt;
}

// One fill covers at most 511 rows, and 1008 columns.
static void prepare_vram(void) {
    uint32_t color = (GAME_UNTOUCHED & 31) << 3 | (GAME_UNTOUCHED >> 5 & 31) << 11 |
                     (GAME_UNTOUCHED >> 10) << 19;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t fill[] = {GTL_GP0_FILL | color, i % 2 * 512 | i / 2 * 256 << 16, 512 | 256 << 16};
        game_gpu_command(fill, 3);
    }
    uint32_t start[GTL_FRAME_START_WORDS];
    gtl_frame_start(start, (gtl_rect){0, 0, 320, 240}, (gtl_color){0, 0, 0, 0}, 0);
    game_gpu_command(start, GTL_FRAME_START_WORDS);
}

// A block is its size in bytes, its corner and extent, and its pixels.
static void upload_tim(const uint32_t *tim) {
    const uint32_t *block = tim + 2;
    for (int left = tim[1] & TIM_HAS_PALETTE ? 2 : 1; left; left--, block += block[0] / 4) {
        gtl_xy corner = gtl_xy_from_word(block[1]);
        gtl_rect rect = {corner.x, corner.y, (uint16_t)block[2], (uint16_t)(block[2] >> 16)};
        game_gpu_upload((gtl_upload){rect, block + 3});
    }
}

static gtl_status load_file(const game_file *file, gtl_pack *pack) {
    if (file->words[0] == TIM_MAGIC) {
        upload_tim(file->words);
        return GTL_OK;
    }
    gtl_status status = gtl_pack_open(pack, file->words, file->size);
    for (uint32_t i = 0; !status && !file->keep_out_of_vram && i < pack->texture_count; i++) {
        game_gpu_upload(gtl_pack_upload_at(pack, i));
    }
    return status;
}

// As an SDK's macro does it.
static void link_packet(gtl_draw_list *list, uint32_t slot, const game_packet *packet) {
    uint32_t *tag = list->next;
    *tag = packet->word_count << 24 | list->table[slot];
    list->table[slot] = gtl_draw_list_link(list, tag);
    for (uint32_t i = 0; i < packet->word_count; i++) {
        tag[1 + i] = packet->words[i];
    }
    list->next += 1 + packet->word_count;
}

// The console needs each register's number as a constant.
#define FOUR(X, n) X(n) X((n) + 1) X((n) + 2) X((n) + 3)
#define SIXTEEN(X, n) FOUR(X, n) FOUR(X, (n) + 4) FOUR(X, (n) + 8) FOUR(X, (n) + 12)
#define EACH_REGISTER(X) SIXTEEN(X, 0) SIXTEEN(X, 16) SIXTEEN(X, 32) SIXTEEN(X, 48)

// RTPS leaves flags, and an IR that IRGB cannot hold.
static void use_gte(gtl_gte *gte) {
#define SCRAMBLE(n) gtl_gte_write(gte, n, 0x9E3779B9u * ((n) + 1));
    EACH_REGISTER(SCRAMBLE)
    gtl_gte_execute(gte, GTL_RTPS);
}

static void read_gte(gtl_gte *gte, gtl_gte_state *state) {
#define READ(n) state->registers[n] = gtl_gte_read(gte, n);
    EACH_REGISTER(READ)
}

static void note(game_record *record, gtl_status status) {
    record->status = record->status ? record->status : status;
}

static void draw_packs(const game_plan *plan, const gtl_pack *packs, const gtl_view_def *def,
                       const gtl_view *view, game_record *record) {
    gtl_gte gte;
    gtl_gte_state saved;
    gtl_gte_init(&gte);
    use_gte(&gte);
    read_gte(&gte, &record->gte_before);
    gtl_gte_save(&gte, &saved);
    for (const game_draw *draw = plan->draws; draw != plan->draws + plan->draw_count; draw++) {
        gtl_transform place = {GTL_MAT3_IDENTITY, draw->position};
        gtl_draw_options options = {.transform = &place,
                                    .materials = draw->has_material ? &draw->material : NULL,
                                    .bias = draw->bias};
        record->max_words += (uint32_t)gtl_pack_max_words(def, &packs[draw->file], &options);
        note(record, gtl_pack_draw(&gte, view, &packs[draw->file], &options));
    }
    if (plan->restore_gte) {
        gtl_gte_restore(&gte, &saved);
    }
    read_gte(&gte, &record->gte_after);
}

void game_play(const game_plan *plan, game_record *record) {
    prepare_vram();
    gtl_pack packs[3];
    for (int i = 0; i < 3 && plan->files[i].size; i++) {
        note(record, load_file(&plan->files[i], &packs[i]));
    }

    fill_words(memory.before, FENCE_WORDS);
    fill_words(memory.between, FENCE_WORDS);
    fill_words(memory.packets, GAME_PACKET_WORDS + FENCE_WORDS);
    uint32_t words = plan->packet_words ? plan->packet_words : GAME_PACKET_WORDS;
    gtl_draw_list list;
    note(record, gtl_draw_list_init(&list, memory.table, GAME_SLOTS, memory.packets, words));
    gtl_draw_list_clear(&list);

    gtl_view_def def = {.camera = {GTL_MAT3_IDENTITY, 256, {0, 0, 0}},
                        .rig = {.ambient = {GTL_ONE, GTL_ONE, GTL_ONE}},
                        .fog = plan->fog,
                        .limits = plan->limits,
                        .viewport = plan->viewport,
                        .near_depth = plan->near_depth,
                        .far_depth = plan->far_depth,
                        .draw_distance = plan->far_depth,
                        .first_slot = plan->first_slot,
                        .slot_count = plan->slot_count,
                        .scratch = GTL_SCRATCHPAD};
    gtl_view view;
    note(record, gtl_view_init(&view, &list, &def));
    if (record->status) {
        return;
    }
    for (uint32_t i = 0; i < plan->packet_count; i++) {
        link_packet(&list, gtl_view_slot(&view, plan->packets[i].depth), &plan->packets[i]);
    }

    uint32_t table[GAME_SLOTS];
    for (int i = 0; i < GAME_SLOTS; i++) {
        table[i] = memory.table[i];
    }
    draw_packs(plan, packs, &def, &view, record);
    for (int i = 0; i < GAME_SLOTS; i++) {
        record->slot_changed[i] = table[i] != memory.table[i];
    }
    record->stats = list.stats;
    record->used_words = (uint32_t)(list.next - list.packets);
    record->words_spoilt =
        spoilt_words(memory.before, FENCE_WORDS) + spoilt_words(memory.between, FENCE_WORDS) +
        spoilt_words(memory.packets + words, GAME_PACKET_WORDS + FENCE_WORDS - words);
    game_gpu_send(&list);
}
