// Finds the most stack that one draw of a pack uses, from each of a list of cameras: it paints the
// stack before each call, and looks for the deepest word that changed.
#include <gtelight/gtelight.h>

#include "emulator/guest/guest.h"
#include "frames_protocol.h"
#include "ps1/executable.h"

enum { SLOTS = 1024, PAINTED_WORDS = 8192, MOST_NODES = 512 };

#define PAINT 0x5AFEC0DEu

typedef enum draw_kind { AT_REST, SCALED, SCALED_AND_POSED, DRAW_KINDS } draw_kind;

static const gtl_transform uneven = {{{{4300, 0, 0}, {0, 3900, 0}, {0, 0, 4200}}}, {0, 0, 0}};
static gtl_transform pose[MOST_NODES], to_world[MOST_NODES];
static gtl_gte gte;
static gtl_pack pack;
static gtl_view view;

// Nothing else writes below the stack pointer, since interrupts are off.
__attribute__((noinline)) static uint32_t stack_of_draw(draw_kind kind) {
    const gtl_draw_options options = {.transform = kind == AT_REST ? NULL : &uneven};
    volatile uint32_t *top;
    __asm__ volatile("move %0, $sp" : "=r"(top) : "m"(options));
    volatile uint32_t *word = top;
    while (word != top - PAINTED_WORDS) {
        *--word = PAINT;
    }
    if (kind == SCALED_AND_POSED) {
        gtl_pack_draw_posed(&gte, &view, &pack, pose, to_world, &options);
    } else {
        gtl_pack_draw(&gte, &view, &pack, &options);
    }
    while (word != top && *word == PAINT) {
        word++;
    }
    return (uint32_t)(top - word) * sizeof *word;
}

int main(void) {
    static uint32_t table[SLOTS], deepest;
    static gtl_draw_list list;
    size_t size;
    frames_job *job = guest_input(&size);
    gtl_gte_init(&gte);
    if (gtl_pack_open(&pack, job + 1, size - sizeof *job) != GTL_OK ||
        pack.node_count > MOST_NODES) {
        guest_finish(NULL, 0);
    }
    uint32_t *packets = (uint32_t *)(job + 1) + pack.resident_size / sizeof *packets;
    gtl_draw_list_init(&list, table, SLOTS, packets,
                       (PS1_STACK_LIMIT - (uintptr_t)packets) / sizeof *packets);
    gtl_pack_rest_pose(&pack, pose);
    for (uint32_t i = 0; i < job->count * DRAW_KINDS; i++) {
        gtl_view_def def; // without the scratchpad, whose place the stack then takes
        gtl_pack_describe_view(&pack, &job->cameras[i / DRAW_KINDS], &def);
        gtl_draw_list_clear(&list);
        gtl_view_init(&view, &list, &def);
        uint32_t used = stack_of_draw(i % DRAW_KINDS);
        deepest = used > deepest ? used : deepest;
    }
    guest_finish(&deepest, sizeof deepest);
}
