// The lighting models in floats, for a PC: the reference for what the console approximates.
//
// They are in libgtelight_shading, which the CMake target and pkg-config link for you. Any axes
// serve. Colours are display values with 1 = full, and angles are degrees.
//
// Each direction points away from the surface, and is of unit length or zero. A zero normal or a
// zero direction to the light gives no light; a zero direction to the eye gives no highlight.
#ifndef GTELIGHT_SHADING_H
#define GTELIGHT_SHADING_H

#include <gtelight/light_kinds.h>
#include <gtelight/types.h>

GTL_BEGIN_DECLS

typedef struct gtl_float3 {
    float x, y, z; // or red, green and blue
} gtl_float3;

// Of unit length, however long or short the vector. Zero stays zero.
gtl_float3 gtl_unit_vector(gtl_float3 vector);

// Terms, from 0 to 1
//
// Both specular terms are times clamp(32 N.L, 0, 1), so that a light behind the surface leaves no
// highlight. At shininess 0 or below, the term is that gate alone, wherever the eye is.

// max(N.L, 0)
float gtl_diffuse_term(gtl_float3 normal, gtl_float3 to_light);

// max(R.V, 0)^shininess, where R is the light's mirror image about the normal.
float gtl_phong_term(gtl_float3 normal, gtl_float3 to_light, gtl_float3 to_eye, float shininess);

// max(N.H, 0)^shininess, where H is from gtl_half_vector.
float gtl_blinn_term(gtl_float3 normal, gtl_float3 to_light, gtl_float3 half, float shininess);

// Zero, and so no highlight, where the light is opposite the eye to within 1/10,000 of a radian.
gtl_float3 gtl_half_vector(gtl_float3 to_light, gtl_float3 to_eye);

// The other model's exponent for a highlight of equal width: one that falls to half its peak at the
// same angle between the eye and the mirror direction, with light, normal and eye in one plane.
// 0 gives 0. So does Blinn-Phong at 2 or less, which is wider than Phong can be.
float gtl_blinn_shininess_for(float phong_shininess);
float gtl_phong_shininess_for(float blinn_shininess);

// Lights

// At distance d, a lamp with a range has (1 - (d / range)^2)^2 of its strength, and none beyond.
// A spot's is further times t^2, where t rises from 0 to 1 evenly in the cosine of the angle from
// its axis, between `angle` and `inner_angle`.
typedef struct gtl_lamp {
    gtl_lamp_type type;
    gtl_float3 color;
    gtl_float3 to_light; // directional; for a spot, back along its axis
    gtl_float3 position; // point and spot
    float range;         // 0 does not fade
    float angle, inner_angle;
} gtl_lamp;

typedef struct gtl_ray {
    gtl_float3 to_light; // zero for a lamp exactly on the point
    float strength;      // from 0 to 1
} gtl_ray;

gtl_ray gtl_lamp_ray(const gtl_lamp *lamp, gtl_float3 position);

// Surfaces

typedef struct gtl_finish {
    gtl_specular model;
    float shininess;
    gtl_float3 color; // of the highlight
} gtl_finish;

typedef struct gtl_lighting {
    gtl_float3 ambient;
    const gtl_lamp *lamps;
    size_t lamp_count;
    bool distant_viewer;
    gtl_float3 eye;    // a local viewer's position
    gtl_float3 to_eye; // a distant viewer's direction
} gtl_lighting;

typedef struct gtl_surface_point {
    gtl_float3 position, normal;
    gtl_float3 color; // texture * material * vertex colour
} gtl_surface_point;

// For each point, not clamped:
//   color * (ambient + the sum of light * N.L) + the sum of light * finish.color * specular term
// A directional lamp and a distant viewer have one half vector, computed once for all the points.
void gtl_shade(const gtl_lighting *lighting, const gtl_finish *finish,
               const gtl_surface_point *points, size_t count, gtl_float3 *colors);

GTL_END_DECLS

#endif
