#include "mesh/polygon.h"

#include "view/packet.h"

enum { COLOR_BITS = 0xFFFFFF };

polygon_style gtl_polygon_style(const gtl_material *material, bool textured, bool smooth,
                                bool fog_on, bool in_fog) {
    // The GPU dithers all but flat untextured polygons, which would show as patches before fog.
    bool gouraud = smooth || in_fog || (fog_on && !textured);
    polygon_style style;
    style.command =
        GTL_GP0_POLYGON | (gouraud ? GTL_GP0_GOURAUD : 0) | (textured ? GTL_GP0_TEXTURED : 0);
    style.palette = material->palette;
    // An opaque polygon ignores its page's blend mode, but leaves it set for the fog pass.
    style.page = (material->page & ~GTL_PAGE_BLEND_BITS) | GTL_PAGE_BLEND_ADD;
    style.window = textured ? material->window : 0;
    style.fogged = in_fog;
    return style;
}

uint32_t gtl_polygon_words(const polygon_style *style, uint32_t corner_count) {
    uint32_t words = 1 + corner_count + (style->command & GTL_GP0_GOURAUD ? corner_count : 1);
    if (style->command & GTL_GP0_TEXTURED) {
        words += corner_count + (style->window ? 2 : 0);
        words += style->fogged ? 1 + 2 * corner_count : 0;
    }
    return words;
}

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

void gtl_polygon_add(gtl_gte *gte, gtl_draw_list *list, uint32_t *slot, const polygon_style *style,
                     polygon_corner *corners, uint32_t corner_count) {
    bool textured = style->command & GTL_GP0_TEXTURED;
    if (style->fogged) {
        for (uint32_t i = 0; i < corner_count; i++) {
            corners[i].color = in_fog(gte, corners[i].color, corners[i].fog);
        }
        if (textured) {
            add_fog_pass(gte, list, slot, corners, corner_count); // added first, drawn last
        }
    }
    uint32_t *out = open_packet(list);
    if (style->window) {
        *out++ = style->window;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        if (i == 0) {
            *out++ = with_command(corners[0].color, style->command, corner_count);
        } else if (style->command & GTL_GP0_GOURAUD) {
            *out++ = corners[i].color;
        }
        *out++ = corners[i].screen;
        if (textured) {
            *out++ = corners[i].uv | (i == 0 ? style->palette : i == 1 ? style->page : 0) << 16;
        }
    }
    if (style->window) {
        *out++ = GTL_GP0_TEXTURE_WINDOW;
    }
    close_packet(list, slot, out);
}
