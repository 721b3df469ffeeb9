// The least that a game asks of the library: to open a pack and draw its one plain mesh.
#include <gtelight/gtelight.h>

#include "emulator/guest/guest.h"

enum { SLOTS = 256, PACKET_WORDS = 1024 };

GTL_USE_STAGES(0);

int main(void) {
    static uint32_t table[SLOTS], packets[PACKET_WORDS];
    static gtl_draw_list list;
    gtl_gte gte;
    gtl_pack pack;
    gtl_view_def def;
    gtl_view view;
    size_t size;
    const void *bytes = guest_input(&size);
    if (gtl_pack_open(&pack, bytes, size) != GTL_OK) {
        guest_finish(NULL, 0);
    }
    gtl_gte_init(&gte);
    gtl_draw_list_init(&list, table, SLOTS, packets, PACKET_WORDS);
    gtl_draw_list_clear(&list);
    gtl_pack_describe_view(&pack, NULL, &def);
    gtl_view_init(&view, &list, &def);
    gtl_pack_draw(&gte, &view, &pack, NULL);
    guest_finish(&list.stats, sizeof list.stats);
}
