// What cglm lacks, for vectors and boxes.
#ifndef TOOLS_SCENE_VECTORS_H
#define TOOLS_SCENE_VECTORS_H

#include <cglm/struct.h>
#include <gtelight/shading.h>

// These three work in doubles, so that unlike cglm's they hold at any scale.
static inline double length_of(vec3s vector) {
    return hypot(hypot(vector.x, vector.y), vector.z);
}

static inline vec3s unit_of(double x, double y, double z) {
    double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? (vec3s){{(float)(x / length), (float)(y / length), (float)(z / length)}}
                      : glms_vec3_zero();
}

static inline vec3s unit_or_zero(vec3s vector) {
    return unit_of(vector.x, vector.y, vector.z);
}

static inline gtl_float3 to_float3(vec3s vector) {
    return (gtl_float3){vector.x, vector.y, vector.z};
}

// Out of an anticlockwise triangle's front, and as long as twice its area.
static inline vec3s area_vector(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

// For qsort, over floats or anything that starts with one.
static inline int by_leading_float(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

typedef struct scene_box {
    vec3s low, high;
} scene_box;

static inline scene_box box_empty(void) {
    return (scene_box){glms_vec3_fill(FLT_MAX), glms_vec3_fill(-FLT_MAX)};
}

static inline scene_box box_with(scene_box box, vec3s point) {
    return (scene_box){glms_vec3_minv(box.low, point), glms_vec3_maxv(box.high, point)};
}

static inline scene_box box_around(const vec3s *points, size_t count) {
    scene_box box = box_empty();
    for (size_t i = 0; i < count; i++) {
        box = box_with(box, points[i]);
    }
    return box;
}

static inline vec3s box_centre(scene_box box) {
    return glms_vec3_center(box.low, box.high);
}

// Corner to corner.
static inline float box_size(scene_box box) {
    return glms_vec3_distance(box.low, box.high);
}

// Along each axis, how far it reaches from a point.
static inline vec3s box_reach(scene_box box, vec3s from) {
    return glms_vec3_maxv(glms_vec3_abs(glms_vec3_sub(box.low, from)),
                          glms_vec3_abs(glms_vec3_sub(box.high, from)));
}

#endif
