#include <gtelight/light.h>
#include <gtelight/math.h>

#include "freestanding.h"
#include "light/rig_registers.h"

const gtl_light_rig gtl_dark_rig = {0};

ALWAYS_INLINE void load_directions(gtl_gte *gte, const gtl_light_rig *rig) {
    const matrix_words directions = rig_directions(rig);
    load_matrix_words(gte, GTL_LLM, directions);
}

ALWAYS_INLINE void load_colors(gtl_gte *gte, const gtl_light_rig *rig) {
    uint32_t colors[8];
    rig_colors(rig, colors);
    load_light_colors(gte, colors);
}

void gtl_light_rig_load(gtl_gte *gte, const gtl_light_rig *rig) {
    load_directions(gte, rig);
    load_colors(gte, rig);
}

// A direction is a row of LLM, so LLM * rotation turns each by the transpose.
void gtl_light_rig_aim_for_object(gtl_gte *gte, const gtl_light_rig *rig,
                                  const gtl_mat3 *rotation) {
    column a, b, c;
    load_directions(gte, rig);
    load_columns(gte, words_of_mat3(rotation));
    multiply_columns(gte, LLM, a, b, c);
    const matrix_words turned = from_columns(a, b, c);
    load_matrix_words(gte, GTL_LLM, turned);
}

void gtl_light_rig_load_for_object(gtl_gte *gte, const gtl_light_rig *rig,
                                   const gtl_mat3 *rotation) {
    load_colors(gte, rig);
    gtl_light_rig_aim_for_object(gte, rig, rotation);
}

gtl_light_rig gtl_light_rig_rotated(const gtl_light_rig *rig, const gtl_mat3 *rotation) {
    gtl_light_rig rotated = *rig;
    for (int i = 0; i < 3; i++) {
        rotated.lights[i].to_light = gtl_mat3_apply(rotation, rig->lights[i].to_light);
    }
    return rotated;
}

gtl_light_rig gtl_light_rig_for_object(const gtl_light_rig *rig, const gtl_mat3 *rotation) {
    gtl_mat3 inverse = gtl_mat3_transpose(rotation);
    return gtl_light_rig_rotated(rig, &inverse);
}
