#include <gtelight/gte_state.h>
#include <gtelight/light.h>
#include <gtelight/math.h>

#include "freestanding.h"

void gtl_light_rig_load(gtl_gte *gte, const gtl_light_rig *rig) {
    gtl_mat3 directions, colors;
    for (int i = 0; i < 3; i++) {
        const gtl_light *light = &rig->lights[i];
        directions.m[i][0] = light->to_light.x;
        directions.m[i][1] = light->to_light.y;
        directions.m[i][2] = light->to_light.z;
        colors.m[0][i] = light->color[0];
        colors.m[1][i] = light->color[1];
        colors.m[2][i] = light->color[2];
    }
    gtl_gte_load_matrix(gte, GTL_LLM, &directions);
    gtl_gte_load_matrix(gte, GTL_LCM, &colors);
    gtl_gte_write(gte, GTL_RBK, (uint32_t)rig->ambient[0]);
    gtl_gte_write(gte, GTL_GBK, (uint32_t)rig->ambient[1]);
    gtl_gte_write(gte, GTL_BBK, (uint32_t)rig->ambient[2]);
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
