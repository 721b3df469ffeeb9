#include <gtelight/light.h>
#include <gtelight/math.h>

#include "freestanding.h"
#include "light/rig_registers.h"

void gtl_light_rig_load(gtl_gte *gte, const gtl_light_rig *rig) {
    uint32_t directions[5], colors[8];
    rig_to_registers(rig, directions, colors);
    matrix_words matrix = words_of(directions);
    load_matrix_words(gte, GTL_LLM, matrix);
    load_light_colors(gte, colors);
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
