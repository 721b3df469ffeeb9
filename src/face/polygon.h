// One polygon's packets.
#ifndef SRC_FACE_POLYGON_H
#define SRC_FACE_POLYGON_H

#include "vertex/run.h"

// As the packets hold them.
typedef struct polygon_corner {
    uint32_t screen;
    uint32_t color;
    uint32_t added; // the second pass's colour
    uint32_t uv;
} polygon_corner;

// A textured triangle without area sets the blend mode, and unlike GP0(E1h) leaves dithering alone.
enum { SET_BLEND_WORDS = 7 };

static inline bool is_gouraud(unsigned style) {
    return style & (STYLE_SMOOTH | STYLE_FOGGED);
}

// For these STYLE_ bits: the most words of all its passes, tags included.
static inline uint32_t polygon_words(unsigned style, uint32_t corner_count) {
    uint32_t words = 1 + corner_count + (is_gouraud(style) ? corner_count : 1);
    if (!(style & STYLE_TEXTURED)) {
        return words + (style & STYLE_BLENDED ? SET_BLEND_WORDS : 0);
    }
    uint32_t texture_words = corner_count + (style & STYLE_WINDOWED ? 2 : 0);
    words += texture_words;
    if (style & STYLE_ADDED) {
        words += 1 + 2 * corner_count;
        words += style & STYLE_MASKED ? texture_words : style & STYLE_BLENDED ? SET_BLEND_WORDS : 0;
    }
    return words;
}

// Sets `color` and `added` for a lit shade under a fog weight of 0 to FULL_FOG_WEIGHT.
static inline void color_corner(gtl_gte *gte, const gtl_view *view, unsigned style, uint32_t shade,
                                uint32_t fog, polygon_corner *corner) {
    corner->added = style & STYLE_ADDED ? view->fog_colors[fog] : 0;
    if (style & STYLE_FOGGED) {
        gtl_gte_write(gte, GTL_IR0, fog << 5);
        gtl_gte_write(gte, GTL_RGBC, shade);
        gtl_gte_start(gte, GTL_DPCS);
        shade = gtl_gte_result(gte, GTL_RGB2);
    }
    corner->color = shade;
}

// A triangle if `d` is null. Its packets must fit.
void gtl_polygon_add(gtl_draw_list *list, uint32_t *slot, unsigned style,
                     const polygon_texture *texture, const polygon_corner *a,
                     const polygon_corner *b, const polygon_corner *c, const polygon_corner *d);

#endif
