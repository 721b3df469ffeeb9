#include "float3.h"

static const double RADIANS_A_DEGREE = 3.14159265358979323846 / 180;

static double range_factor(gtl_float3 offset, double range) {
    double left = range > 0 ? saturate(1 - dot3(offset, offset) / (range * range)) : 1;
    return left * left;
}

static double cone_factor(const gtl_lamp *lamp, gtl_float3 to_light) {
    // From the chord, as a dot product of floats cannot resolve a narrow cone.
    gtl_float3 chord = subtract3(to_light, lamp->to_light);
    double cosine = 1 - dot3(chord, chord) / 2;
    double outer = cos(lamp->angle * RADIANS_A_DEGREE);
    double inner = cos(lamp->inner_angle * RADIANS_A_DEGREE);
    double t = cosine <= outer ? 0 : cosine >= inner ? 1 : (cosine - outer) / (inner - outer);
    return t * t;
}

gtl_ray gtl_lamp_ray(const gtl_lamp *lamp, gtl_float3 position) {
    if (lamp->type == GTL_LAMP_DIRECTIONAL) {
        return (gtl_ray){lamp->to_light, 1};
    }
    gtl_float3 offset = subtract3(lamp->position, position);
    gtl_float3 to_light = gtl_unit_vector(offset);
    double cone = lamp->type == GTL_LAMP_SPOT ? cone_factor(lamp, to_light) : 1;
    return (gtl_ray){to_light, (float)(range_factor(offset, lamp->range) * cone)};
}
