// Whether packets fit the draw list's buffer.
#ifndef SRC_FACE_PACKET_H
#define SRC_FACE_PACKET_H

#include <gtelight/draw_list.h>

static inline bool has_room(const gtl_draw_list *list, uint32_t words) {
    return list->end - list->next >= (ptrdiff_t)words;
}

#endif
