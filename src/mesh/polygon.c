#include "mesh/polygon.h"

#include "view/packet.h"

enum { COLOR_BITS = 0xFFFFFF };

static inline uint32_t with_command(uint32_t color, uint32_t command, uint32_t corner_count) {
    return (color & COLOR_BITS) | (command | (corner_count == 4 ? GTL_GP0_QUAD : 0)) << 24;
}

static inline uint32_t in_fog(gtl_gte *gte, uint32_t color, uint32_t weight) {
    gtl_gte_write(gte, GTL_RGBC, color);
    gtl_gte_write(gte, GTL_IR0, weight << 5);
    gtl_gte_start(gte, GTL_DPCS);
    return gtl_gte_result(gte, GTL_RGB2);
}

// The GPU can only multiply a texture, so it fades to black and this pass adds the fog's share.
static void add_fog_pass(gtl_gte *gte, gtl_draw_list *list, uint32_t *slot, polygon_corner *corners,
                         uint32_t corner_count) {
    uint32_t *words = open_packet(list);
    for (uint32_t i = 0; i < corner_count; i++) {
        uint32_t share = in_fog(gte, 0, corners[i].fog);
        corners[i].color -= share;
        words[2 * i] = share;
        words[2 * i + 1] = corners[i].screen;
    }
    words[0] =
        with_command(words[0], GTL_GP0_POLYGON | GTL_GP0_GOURAUD | GTL_GP0_BLENDED, corner_count);
    close_packet(list, slot, words + 2 * corner_count);
}

void gtl_polygon_add(gtl_gte *gte, gtl_draw_list *list, uint32_t *slot, unsigned style,
                     const polygon_texture *texture, polygon_corner *corners,
                     uint32_t corner_count) {
    if (style & STYLE_FOGGED) {
        for (uint32_t i = 0; i < corner_count; i++) {
            corners[i].color = in_fog(gte, corners[i].color, corners[i].fog);
        }
        if (style & STYLE_TEXTURED) {
            add_fog_pass(gte, list, slot, corners, corner_count); // added first, drawn last
        }
    }
    uint32_t command = GTL_GP0_POLYGON | (is_gouraud(style) ? GTL_GP0_GOURAUD : 0) |
                       (style & STYLE_TEXTURED ? GTL_GP0_TEXTURED : 0);
    uint32_t *out = open_packet(list);
    if (style & STYLE_WINDOWED) {
        *out++ = texture->window;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        if (i == 0) {
            *out++ = with_command(corners[0].color, command, corner_count);
        } else if (is_gouraud(style)) {
            *out++ = corners[i].color;
        }
        *out++ = corners[i].screen;
        if (style & STYLE_TEXTURED) {
            *out++ = corners[i].uv + (i == 0   ? texture->palette
                                      : i == 1 ? texture->page
                                               : texture->page & 0xFFFF);
        }
    }
    if (style & STYLE_WINDOWED) {
        *out++ = GTL_GP0_TEXTURE_WINDOW;
    }
    close_packet(list, slot, out);
}
