// Choosing the pass that gives a run's shades their colours.
#ifndef SRC_SHADE_CHOICE_H
#define SRC_SHADE_CHOICE_H

#include "light/rig_registers.h"
#include "shade/lighting.h"

// For a run that is baked, has a highlight in `lighting`, or is in a view with sources. It loads
// what the pass needs. Null if that stage is not linked.
cluster_pass *gtl_choose_shading(gtl_gte *gte, face_run *run, uint32_t cluster_flags);

static inline void load_rig_registers(gtl_gte *gte, const uint32_t directions[5],
                                      const uint32_t colors[8]) {
    const matrix_words lights = words_of(directions);
    load_matrix_words(gte, GTL_LLM, lights);
    load_light_colors(gte, colors);
}

#endif
