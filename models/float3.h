// Vector arithmetic for the float models.
#ifndef MODELS_FLOAT3_H
#define MODELS_FLOAT3_H

#include <gtelight/shading.h>
#include <math.h>

static inline gtl_float3 add3(gtl_float3 a, gtl_float3 b) {
    return (gtl_float3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gtl_float3 subtract3(gtl_float3 a, gtl_float3 b) {
    return (gtl_float3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gtl_float3 multiply3(gtl_float3 a, gtl_float3 b) {
    return (gtl_float3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline gtl_float3 scale3(gtl_float3 a, float factor) {
    return (gtl_float3){a.x * factor, a.y * factor, a.z * factor};
}

// In doubles, where no square of a float overflows or vanishes.
static inline double dot3(gtl_float3 a, gtl_float3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static inline bool is_zero3(gtl_float3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline double saturate(double value) {
    return fmin(fmax(value, 0), 1);
}

#endif
