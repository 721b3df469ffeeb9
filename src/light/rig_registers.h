// A rig as control registers: five of directions (LLM) and eight of colours (BK, then LCM).
#ifndef SRC_LIGHT_RIG_REGISTERS_H
#define SRC_LIGHT_RIG_REGISTERS_H

#include <gtelight/light.h>

#include "math/matrix_words.h"

static inline void rig_to_registers(const gtl_light_rig *rig, uint32_t directions[5],
                                    uint32_t colors[8]) {
    const gtl_light *a = &rig->lights[0], *b = &rig->lights[1], *c = &rig->lights[2];
    directions[0] = gtl_vec3_to_words(&a->to_light).xy;
    directions[1] = gtl_pair_word(a->to_light.z, b->to_light.x);
    directions[2] = gtl_pair_word(b->to_light.y, b->to_light.z);
    directions[3] = gtl_vec3_to_words(&c->to_light).xy;
    directions[4] = (uint32_t)c->to_light.z;
    colors[0] = (uint32_t)rig->ambient[0];
    colors[1] = (uint32_t)rig->ambient[1];
    colors[2] = (uint32_t)rig->ambient[2];
    colors[3] = gtl_pair_word(a->color[0], b->color[0]);
    colors[4] = gtl_pair_word(c->color[0], a->color[1]);
    colors[5] = gtl_pair_word(b->color[1], c->color[1]);
    colors[6] = gtl_pair_word(a->color[2], b->color[2]);
    colors[7] = (uint32_t)c->color[2];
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

static inline void load_light_colors(gtl_gte *gte, const uint32_t colors[8]) {
    matrix_words matrix = words_of(&colors[3]);
    uint32_t red = colors[0], green = colors[1], blue = colors[2];
    load_matrix_words(gte, GTL_LCM, matrix);
    gtl_gte_write(gte, GTL_RBK, red);
    gtl_gte_write(gte, GTL_GBK, green);
    gtl_gte_write(gte, GTL_BBK, blue);
}

#endif
