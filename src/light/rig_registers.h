// A rig as the 13 control registers from LLM on: LLM, BK, LCM.
#ifndef SRC_LIGHT_RIG_REGISTERS_H
#define SRC_LIGHT_RIG_REGISTERS_H

#include <gtelight/light.h>

enum { RIG_REGISTERS = 13 };

static inline void rig_to_registers(const gtl_light_rig *rig, uint32_t registers[RIG_REGISTERS]) {
    const gtl_light *a = &rig->lights[0], *b = &rig->lights[1], *c = &rig->lights[2];
    registers[0] = gtl_vec3_to_words(&a->to_light).xy;
    registers[1] = gtl_pair_word(a->to_light.z, b->to_light.x);
    registers[2] = gtl_pair_word(b->to_light.y, b->to_light.z);
    registers[3] = gtl_vec3_to_words(&c->to_light).xy;
    registers[4] = (uint32_t)c->to_light.z;
    registers[5] = (uint32_t)rig->ambient[0];
    registers[6] = (uint32_t)rig->ambient[1];
    registers[7] = (uint32_t)rig->ambient[2];
    registers[8] = gtl_pair_word(a->color[0], b->color[0]);
    registers[9] = gtl_pair_word(c->color[0], a->color[1]);
    registers[10] = gtl_pair_word(b->color[1], c->color[1]);
    registers[11] = gtl_pair_word(a->color[2], b->color[2]);
    registers[12] = (uint32_t)c->color[2];
}

static inline void load_rig_registers(gtl_gte *gte, const uint32_t registers[RIG_REGISTERS]) {
#define LOAD(i) gtl_gte_write(gte, GTL_LLM + (i), registers[i]);
    LOAD(0)
    LOAD(1)
    LOAD(2) LOAD(3) LOAD(4) LOAD(5) LOAD(6) LOAD(7) LOAD(8) LOAD(9) LOAD(10) LOAD(11) LOAD(12)
#undef LOAD
}

#endif
