// Fixed-point lights as the float models take them.
#ifndef TESTS_LIBRARY_FLOAT_LIGHTS_H
#define TESTS_LIBRARY_FLOAT_LIGHTS_H

#include <gtelight/gtelight.h>
#include <math.h>

static inline gtl_float3 float_unit(gtl_vec3 v) {
    return gtl_unit_vector((gtl_float3){v.x, v.y, v.z});
}

static inline gtl_float3 float_point(gtl_point p) {
    return (gtl_float3){(float)p.x, (float)p.y, (float)p.z};
}

static inline gtl_float3 float_strength(const int16_t color[3]) {
    return (gtl_float3){color[0] / 4096.0f, color[1] / 4096.0f, color[2] / 4096.0f};
}

static inline float cone_degrees(int16_t cosine) {
    return (float)(acos((double)cosine / GTL_CONE_ONE) * 45 / atan(1));
}

static inline gtl_lamp float_lamp(const gtl_light_source *source) {
    return (gtl_lamp){source->type,
                      float_strength(source->color),
                      float_unit(source->to_light),
                      float_point(source->position),
                      (float)source->range,
                      cone_degrees(source->cos_outer),
                      cone_degrees(source->cos_inner)};
}

#endif
