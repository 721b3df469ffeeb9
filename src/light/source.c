#include <gtelight/math.h>

#include "light/reach.h"

// By the half angle, whose sine resolves a narrow cone where the cosine cannot.
static int16_t cone_cosine(int32_t angle) {
    angle = clamp_i32(angle, 0, GTL_TURN / 2);
    int32_t chord = gtl_sin(angle / 2) + gtl_sin((angle + 1) / 2);
    return (int16_t)max_i32(GTL_CONE_ONE - ((chord * chord + 512) >> 10), -GTL_CONE_ONE);
}

void gtl_light_source_set_cone(gtl_light_source *source, int32_t angle, int32_t inner_angle) {
    source->cos_outer = cone_cosine(angle);
    source->cos_inner = cone_cosine(min_i32(inner_angle, angle));
}

static uint32_t gap(int32_t a, int32_t b) {
    return a < b ? (uint32_t)b - (uint32_t)a : (uint32_t)a - (uint32_t)b;
}

bool gtl_within_range(const gtl_point *a, const gtl_point *b, uint32_t range, uint32_t radius) {
    uint32_t reach = range + radius;
    if (!range || reach < range || reach > INT32_MAX) {
        return true;
    }
    uint32_t x = gap(a->x, b->x);
    if (x >= reach) {
        return false;
    }
    uint32_t y = gap(a->y, b->y), z = gap(a->z, b->z);
    return y < reach && z < reach &&
           (uint64_t)x * x + (uint64_t)y * y + (uint64_t)z * z < (uint64_t)reach * reach;
}

bool gtl_light_source_reaches(const gtl_light_source *source, gtl_point centre, uint32_t radius) {
    return source->type == GTL_LAMP_DIRECTIONAL ||
           gtl_within_range(&source->position, &centre, source->range, radius);
}
