// A rig as control registers: five of directions (LLM) and eight of colours (BK, then LCM).
#ifndef SRC_LIGHT_RIG_REGISTERS_H
#define SRC_LIGHT_RIG_REGISTERS_H

#include <gtelight/light.h>

#include "math/matrix_words.h"

// Stands for a null rig.
extern const gtl_light_rig gtl_dark_rig;

_Static_assert(sizeof(gtl_light) == 16 && offsetof(gtl_light, color) == 8, "four words");

// The high half of `z` is padding.
typedef struct light_words {
    uint32_t xy, z, red_green, blue;
} light_words;

ALWAYS_INLINE light_words words_of_light(const gtl_light *light) {
    const aliased_word *words = (const aliased_word *)light;
    return (light_words){words[0], words[1], words[2], (uint16_t)light->color[2]};
}

ALWAYS_INLINE matrix_words rig_directions(const gtl_light_rig *rig) {
    const light_words a = words_of_light(&rig->lights[0]), b = words_of_light(&rig->lights[1]);
    const light_words c = words_of_light(&rig->lights[2]);
    return (matrix_words){a.xy, paired(a.z, b.xy), b.xy >> 16 | b.z << 16, c.xy, c.z & 0xFFFF};
}

ALWAYS_INLINE void rig_colors(const gtl_light_rig *rig, uint32_t colors[8]) {
    const light_words a = words_of_light(&rig->lights[0]), b = words_of_light(&rig->lights[1]);
    const light_words c = words_of_light(&rig->lights[2]);
    const int32_t red = rig->ambient[0], green = rig->ambient[1], blue = rig->ambient[2];
    colors[0] = (uint32_t)red;
    colors[1] = (uint32_t)green;
    colors[2] = (uint32_t)blue;
    colors[3] = paired(a.red_green, b.red_green);
    colors[4] = paired(c.red_green, a.red_green >> 16);
    colors[5] = paired(b.red_green >> 16, c.red_green >> 16);
    colors[6] = paired(a.blue, b.blue);
    colors[7] = c.blue;
}

ALWAYS_INLINE void rig_to_registers(const gtl_light_rig *rig, uint32_t directions[5],
                                    uint32_t colors[8]) {
    store_words(directions, rig_directions(rig));
    rig_colors(rig, colors);
}

// Whether all three lights are off.
static inline bool rig_is_dark(const gtl_light_rig *rig) {
    int any = 0;
    for (int i = 0; i < 3; i++) {
        const int16_t *color = rig->lights[i].color;
        any |= color[0] | color[1] | color[2];
    }
    return !any;
}

static inline bool rig_is_black(const gtl_light_rig *rig) {
    return !(rig->ambient[0] | rig->ambient[1] | rig->ambient[2]) && rig_is_dark(rig);
}

ALWAYS_INLINE void load_light_colors(gtl_gte *gte, const uint32_t colors[8]) {
    matrix_words matrix = words_of(&colors[3]);
    uint32_t red = colors[0], green = colors[1], blue = colors[2];
    load_matrix_words(gte, GTL_LCM, matrix);
    gtl_gte_write(gte, GTL_RBK, red);
    gtl_gte_write(gte, GTL_GBK, green);
    gtl_gte_write(gte, GTL_BBK, blue);
}

// Loads its colours, and gives its directions, which have yet to be turned.
ALWAYS_INLINE void take_rig(gtl_gte *gte, const gtl_light_rig *rig, uint32_t directions[5]) {
    uint32_t colors[8];
    rig_to_registers(rig, directions, colors);
    load_light_colors(gte, colors);
}

#endif
