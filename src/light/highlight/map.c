#include "light/highlight/map.h"

#include <gtelight/math.h>

#include "light/highlight/power.h"

enum {
    LAST_COLOR = GTL_HIGHLIGHT_PALETTE_COLORS - 1,
    BLENDS = 0x8000, // the bit of a palette's colour
};

// A texel is its distance from the centre, in half texels.
void gtl_highlight_texture_fill(uint32_t words[GTL_HIGHLIGHT_TEXTURE_WORDS]) {
    for (int i = 0; i < GTL_HIGHLIGHT_TEXELS * GTL_HIGHLIGHT_TEXELS; i++) {
        const int32_t u = i % GTL_HIGHLIGHT_TEXELS - MAP_CENTRE,
                      v = i / GTL_HIGHLIGHT_TEXELS - MAP_CENTRE;
        const uint32_t halves = (gtl_sqrt((uint32_t)(u * u + v * v) << 4) + 1) / 2;
        words[i / 4] = (i % 4 ? words[i / 4] : 0) | (halves < LAST_COLOR ? halves : LAST_COLOR)
                                                        << i % 4 * 8;
    }
}

// Where the sine of half the angle is this fraction, of numbers below 2^11.
static uint32_t power_at_sine(uint32_t over, uint32_t under, uint32_t exponent) {
    return over < under ? gtl_power_at(fraction_u32(over * over, under * under) >> 6, exponent) : 0;
}

// The map reaches past the highlight by what the normals of a coarse face span, so that its corners
// keep their true places. A reflected ray turns twice as far as a normal.
static uint16_t scale_for(gtl_specular specular, uint32_t exponent) {
    enum { ONE = 256, BLINN_MARGIN = 80, PHONG_MARGIN = 140 }; // sines of halves
    uint32_t rim = 1;
    while (power_at_sine(rim, ONE, exponent) >= GTL_ONE / 64) {
        rim++;
    }
    rim += specular == GTL_SPECULAR_PHONG ? PHONG_MARGIN : BLINN_MARGIN;
    return (uint16_t)(MAP_RIM * ONE / (rim < ONE ? rim : ONE));
}

void gtl_highlight_map_init(gtl_highlight_map *map, gtl_specular specular, int32_t shininess,
                            uint32_t palette_words[GTL_HIGHLIGHT_PALETTE_COLORS / 2]) {
    const uint32_t exponent = exponent_for(shininess);
    map->palette = 0;
    map->scale = scale_for(specular, exponent);
    for (uint32_t step = 0; step < sizeof map->radii; step++) {
        map->radii[step] = 0;
    }
    for (uint32_t i = 0; i < GTL_HIGHLIGHT_PALETTE_COLORS; i++) {
        const uint32_t power = i < 2 * MAP_RIM ? power_at_sine(i, 2u * map->scale, exponent) : 0;
        const uint32_t level = (power * 31 + GTL_ONE / 2) / GTL_ONE;
        const uint32_t color = level ? BLENDS | level * 0x421 : 0;
        palette_words[i / 2] = i % 2 ? palette_words[i / 2] | color << 16 : color;
        uint32_t strength = 512;
        for (uint32_t step = 0;
             step < sizeof map->radii && level && strength * power >= FAINTEST_SHOWN * GTL_ONE;
             step++) {
            map->radii[step] = (uint8_t)(i / 2 + 1);
            strength = strength * 181 >> 8;
        }
    }
}
