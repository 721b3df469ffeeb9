// Where an object takes its light from.
#include <gtelight/math.h>

#include "shade/lighting.h"
#include "vertex/frame.h"

gtl_point gtl_point_in_world(gtl_gte *gte, const gtl_transform *to_world, const gtl_point *point) {
    column at = column_of(point);
    if (!to_world) {
        return *point;
    }
    if (((at.x + 0x8000) | (at.y + 0x8000) | (at.z + 0x8000)) >> 16) {
        return gtl_transform_apply(to_world, *point);
    }
    const matrix_words matrix = words_of(to_world);
    const column pivot = column_of(&to_world->translation);
    load_matrix_words(gte, GTL_LLM, matrix);
    load_v0(gte, at.x, at.y, at.z);
    gtl_gte_start(gte, GTL_MULTIPLY(LLM, V0, NONE) | GTL_SF);
    at = read_sums(gte);
    return (gtl_point){(int32_t)(at.x + pivot.x), (int32_t)(at.y + pivot.y),
                       (int32_t)(at.z + pivot.z)};
}

void gtl_place_object(gtl_gte *gte, draw_lighting *lighting) {
    lighting->centre = gtl_point_in_world(gte, lighting->to_world, &lighting->object->centre);
    lighting->radius = stretched(lighting->object->radius, lighting->frame->stretch);
    lighting->object = NULL;
}
