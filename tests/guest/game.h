// A game that has the library as its guest. It plays one frame from a plan, on either target.
#ifndef TESTS_GUEST_GAME_H
#define TESTS_GUEST_GAME_H

#include <gtelight/gtelight.h>

enum {
    GAME_SLOTS = 256,
    GAME_PACKET_WORDS = 16384,
    GAME_FILE_WORDS = 8192,
    GAME_UNTOUCHED = 0x2A55, // what fills VRAM, and each half of a buffer's words, at the start
};

// A pack, or a TIM. Files are uploaded in order.
typedef struct game_file {
    uint32_t size; // 0 for none
    bool keep_out_of_vram;
    uint32_t words[GAME_FILE_WORDS];
} game_file;

typedef struct game_draw {
    uint32_t file;
    gtl_point position;
    int16_t bias;
    bool has_material; // in place of the pack's only one
    gtl_material material;
} game_draw;

// One of the game's own. Each is linked in by hand, before any draw.
typedef struct game_packet {
    uint16_t depth;
    uint32_t word_count;
    uint32_t words[12];
} game_packet;

// It has no pointers, so its bytes mean the same on both targets. The eye is at the origin, looking
// along +Z with a focal length of 256, in full ambient light.
typedef struct game_plan {
    game_file files[3];
    gtl_rect viewport;
    uint16_t near_depth, far_depth, first_slot, slot_count;
    gtl_fog fog;
    gtl_piece_limits limits;
    uint32_t packet_words; // 0 for all of the buffer
    bool restore_gte;
    uint32_t interrupt_cycles; // between the console's interrupts; 0 for none
    uint32_t draw_count, packet_count;
    game_draw draws[3];
    game_packet packets[4];
} game_plan;

typedef struct game_record {
    uint32_t status; // the first failure
    uint32_t max_words, used_words;
    uint32_t words_spoilt; // beside the table, or past the plan's part of the buffer
    gtl_draw_stats stats;
    bool slot_changed[GAME_SLOTS]; // by the draws
    gtl_gte_state gte_before, gte_after;
} game_record;

// What the console's program hands back.
typedef struct console_record {
    game_record game;
    uint32_t interrupts, interrupt_faults;
} console_record;

void game_play(const game_plan *plan, game_record *record);

// Each target defines these.
void game_gpu_upload(gtl_upload upload);
void game_gpu_command(const uint32_t *words, size_t count);
void game_gpu_send(const gtl_draw_list *list);

#endif
