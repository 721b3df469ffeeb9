// Writing packets in place. The caller has checked that they fit.
#ifndef SRC_VIEW_PACKET_H
#define SRC_VIEW_PACKET_H

#include <gtelight/draw_list.h>

enum { MAX_PACKET_WORDS = 16 }; // the GPU's queue

static inline bool has_room(const gtl_draw_list *list, uint32_t words) {
    return list->end - list->next >= (ptrdiff_t)words;
}

// Where the next packet's GP0 words go.
static inline uint32_t *open_packet(const gtl_draw_list *list) {
    return list->next + 1;
}

// Links the words up to `end` into `slot`.
static inline void close_packet(gtl_draw_list *list, uint32_t *slot, uint32_t *end) {
    uint32_t *tag = list->next;
    *tag = (uint32_t)(end - tag - 1) << 24 | *slot;
    *slot = gtl_draw_list_link(list, tag);
    list->next = end;
}

#endif
