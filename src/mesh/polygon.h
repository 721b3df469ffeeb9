// One polygon's packets.
#ifndef SRC_MESH_POLYGON_H
#define SRC_MESH_POLYGON_H

#include <gtelight/mesh.h>

#include "mesh/layout.h"

// What a material adds to a textured polygon.
typedef struct polygon_texture {
    uint32_t palette, page; // in the high half, over the offset that every UV gets
    uint32_t window;
} polygon_texture;

typedef struct polygon_corner {
    uint32_t screen;
    uint32_t color;
    uint16_t uv;
    uint16_t fog; // 0 to FULL_FOG_WEIGHT
} polygon_corner;

static inline bool is_gouraud(unsigned style) {
    return style & (STYLE_SMOOTH | STYLE_FOGGED);
}

// For these STYLE_ bits: the words of all its passes, tags included.
static inline uint32_t polygon_words(unsigned style, uint32_t corner_count) {
    uint32_t words = 1 + corner_count + (is_gouraud(style) ? corner_count : 1);
    if (style & STYLE_TEXTURED) {
        words += corner_count + (style & STYLE_WINDOWED ? 2 : 0);
        words += style & STYLE_FOGGED ? 1 + 2 * corner_count : 0;
    }
    return words;
}

// For 3 or 4 corners, whose packets must fit. With fog, FC must hold its colour.
void gtl_polygon_add(gtl_gte *gte, gtl_draw_list *list, uint32_t *slot, unsigned style,
                     const polygon_texture *texture, polygon_corner *corners,
                     uint32_t corner_count);

#endif
