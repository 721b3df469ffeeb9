#include "face/polygon.h"

#include <gtelight/stages.h>

#include "math/matrix_words.h"

enum { COLOR_BITS = 0xFFFFFF, BLEND_BITS = GTL_PAGE_BLEND_BITS << 16 };

// The polygon's corners; the last is null in a triangle.
typedef struct corners {
    const polygon_corner *a, *b, *c, *d;
} corners;

ALWAYS_INLINE uint32_t first_word(uint32_t color, uint32_t command, corners at) {
    return (color & COLOR_BITS) | (GTL_GP0_POLYGON | command | (at.d ? GTL_GP0_QUAD : 0)) << 24;
}

static uint32_t *set_blend_mode(uint32_t *out, uint32_t page) {
    out[0] = (GTL_GP0_POLYGON | GTL_GP0_TEXTURED) << 24;
    out[1] = out[2] = out[3] = out[5] = out[6] = 0;
    out[4] = page & 0xFFFF0000u;
    return out + SET_BLEND_WORDS;
}

// After the first colour.
ALWAYS_INLINE uint32_t *write_corners(uint32_t *out, corners at, bool gouraud, bool textured,
                                      uint32_t palette, uint32_t page) {
    const polygon_corner *const each[4] = {at.a, at.b, at.c, at.d};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (i == 3 && !at.d) {
            break;
        }
        uint32_t color = gouraud && i ? each[i]->color : 0;
        uint32_t screen = each[i]->screen, uv = textured ? each[i]->uv : 0;
        if (gouraud && i) {
            *out++ = color;
        }
        *out++ = screen;
        if (textured) {
            *out++ = uv + (i == 0 ? palette : i == 1 ? page : page & 0xFFFF);
        }
    }
    return out;
}

// Through the mask palette, or over a blended polygon, whose half of the picture takes half of it.
static uint32_t *write_rare_added_pass(uint32_t *out, unsigned style,
                                       const polygon_texture *texture, corners at) {
    bool masked = style & STYLE_MASKED;
    uint32_t page = (texture->page & ~(uint32_t)BLEND_BITS) | GTL_PAGE_BLEND_ADD << 16;
    const polygon_corner *const each[4] = {at.a, at.b, at.c, at.d ? at.d : at.c};
    polygon_corner pass[4];
    for (int i = 0; i < 4; i++) {
        pass[i] = *each[i];
        pass[i].color = masked ? tint_for_texture(pass[i].added) : pass[i].added >> 1 & 0x7F7F7F;
    }
    if (!masked) {
        out = set_blend_mode(out, page);
    } else if (style & STYLE_WINDOWED) {
        *out++ = texture->window;
    }
    *out++ = first_word(pass[0].color,
                        GTL_GP0_GOURAUD | GTL_GP0_BLENDED | (masked ? GTL_GP0_TEXTURED : 0), at);
    out = write_corners(out, (corners){&pass[0], &pass[1], &pass[2], at.d ? &pass[3] : NULL}, true,
                        masked, texture->mask_palette, page);
    if (masked && style & STYLE_WINDOWED) {
        *out++ = GTL_GP0_TEXTURE_WINDOW;
    }
    return out;
}

typedef struct gtl_rare_fog_stage {
    uint32_t *(*write_added_pass)(uint32_t *out, unsigned style, const polygon_texture *texture,
                                  corners at);
} gtl_rare_fog_stage;

const gtl_rare_fog_stage gtl_stage_rare_fog = {write_rare_added_pass};

ALWAYS_INLINE uint32_t *write_added_pass(uint32_t *out, corners at) {
    out[0] = first_word(at.a->added, GTL_GP0_GOURAUD | GTL_GP0_BLENDED, at);
    out[1] = at.a->screen;
    out[2] = at.b->added;
    out[3] = at.b->screen;
    out[4] = at.c->added;
    out[5] = at.c->screen;
    if (!at.d) {
        return out + 6;
    }
    out[6] = at.d->added;
    out[7] = at.d->screen;
    return out + 8;
}

ALWAYS_INLINE uint32_t tag_word(const uint32_t *tag, const uint32_t *end, uint32_t link) {
    return (uint32_t)(end - tag - 1) << 24 | link;
}

void gtl_polygon_add(gtl_draw_list *list, uint32_t *slot, unsigned style,
                     const polygon_texture *texture, const polygon_corner *a,
                     const polygon_corner *b, const polygon_corner *c, const polygon_corner *d) {
    const corners at = {a, b, c, d};
    uint32_t *tag = list->next, *out = tag + 1;
    uint32_t command = (is_gouraud(style) ? GTL_GP0_GOURAUD : 0) |
                       (style & (STYLE_BLENDED | STYLE_OVERLAY) ? GTL_GP0_BLENDED : 0);
    if (style & STYLE_TEXTURED) {
        if (style & STYLE_WINDOWED) {
            *out++ = texture->window;
        }
        *out++ = first_word(a->color, command | GTL_GP0_TEXTURED, at);
        out = is_gouraud(style)
                  ? write_corners(out, at, true, true, texture->palette, texture->page)
                  : write_corners(out, at, false, true, texture->palette, texture->page);
        if (style & STYLE_WINDOWED) {
            *out++ = GTL_GP0_TEXTURE_WINDOW;
        }
    } else {
        if (style & STYLE_BLENDED) {
            out = set_blend_mode(out, texture->page);
        }
        *out++ = first_word(a->color, command, at);
        out = write_corners(out, at, is_gouraud(style), false, 0, 0);
    }

    uint32_t link = *slot;
    *slot = gtl_draw_list_link(list, tag);
    if (style & STYLE_ADDED && a->added | b->added | c->added | (d ? d->added : 0)) {
        *tag = tag_word(tag, out, gtl_draw_list_link(list, out));
        tag = out;
        out = style & (STYLE_MASKED | STYLE_BLENDED)
                  ? gtl_stages.rare_fog->write_added_pass(tag + 1, style, texture, at)
                  : write_added_pass(tag + 1, at);
    }
    *tag = tag_word(tag, out, link);
    list->next = out;
}
