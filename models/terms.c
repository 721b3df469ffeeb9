#include "float3.h"

static const double GATE_SLOPE = 32;
static const double SHORTEST_HALF_SUM = 1e-4; // below it, rounding would choose the direction

gtl_float3 gtl_unit_vector(gtl_float3 vector) {
    if (is_zero3(vector)) {
        return vector;
    }
    double inverse = 1 / sqrt(dot3(vector, vector));
    return (gtl_float3){(float)(vector.x * inverse), (float)(vector.y * inverse),
                        (float)(vector.z * inverse)};
}

float gtl_diffuse_term(gtl_float3 normal, gtl_float3 to_light) {
    return (float)saturate(dot3(normal, to_light));
}

static float gated_power(double facing, double cosine, float shininess) {
    return (float)(saturate(GATE_SLOPE * facing) * pow(saturate(cosine), fmaxf(shininess, 0)));
}

float gtl_phong_term(gtl_float3 normal, gtl_float3 to_light, gtl_float3 to_eye, float shininess) {
    double facing = dot3(normal, to_light);
    gtl_float3 mirrored = subtract3(scale3(normal, (float)(2 * facing)), to_light);
    return gated_power(facing, dot3(mirrored, to_eye), shininess);
}

float gtl_blinn_term(gtl_float3 normal, gtl_float3 to_light, gtl_float3 half, float shininess) {
    return gated_power(dot3(normal, to_light), dot3(normal, half), shininess);
}

gtl_float3 gtl_half_vector(gtl_float3 to_light, gtl_float3 to_eye) {
    gtl_float3 sum = add3(to_light, to_eye);
    bool undefined = is_zero3(to_light) || is_zero3(to_eye) ||
                     dot3(sum, sum) < SHORTEST_HALF_SUM * SHORTEST_HALF_SUM;
    return undefined ? (gtl_float3){0} : gtl_unit_vector(sum);
}

// A term halves where 1 - cos is 1 - 2^(-1 / shininess). Blinn-Phong's angle is half of Phong's,
// and sin^2(a / 2) = (1 - cos a) / 2. expm1 and log1p keep narrow highlights exact.
float gtl_blinn_shininess_for(float phong_shininess) {
    if (!(phong_shininess > 0)) {
        return 0;
    }
    double sine_squared = -expm1(-log(2) / phong_shininess) / 2;
    return (float)(-2 * log(2) / log1p(-sine_squared));
}

float gtl_phong_shininess_for(float blinn_shininess) {
    if (!(blinn_shininess > 2)) {
        return 0;
    }
    double sine_squared = -expm1(-2 * log(2) / blinn_shininess);
    return (float)(-log(2) / log1p(-2 * sine_squared));
}
