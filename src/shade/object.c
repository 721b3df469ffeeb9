// Where an object takes its light from.
#include <gtelight/math.h>

#include "shade/lighting.h"
#include "vertex/frame.h"

gtl_point gtl_point_in_world(gtl_gte *gte, const gtl_transform *to_world, const gtl_point *point) {
    const column at = column_of(point);
    if (!to_world) {
        return *point;
    }
    if (((at.x + 0x8000) | (at.y + 0x8000) | (at.z + 0x8000)) >> 16) {
        return gtl_transform_apply(to_world, *point);
    }
    return near_point_in_world(gte, to_world, at);
}

void gtl_place_object(gtl_gte *gte, draw_lighting *lighting) {
    lighting->centre = gtl_point_in_world(gte, lighting->to_world, &lighting->object->centre);
    lighting->radius = stretched(lighting->object->radius, lighting->frame->stretch);
    lighting->object = NULL;
}
