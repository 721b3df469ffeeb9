// Fixed-point vectors, matrices and angles. None of these touches the GTE.
//
// An angle of GTL_TURN is a full turn. Results that do not fit 16 bits saturate.
#ifndef GTELIGHT_MATH_H
#define GTELIGHT_MATH_H

#include <gtelight/types.h>

GTL_BEGIN_DECLS

#define GTL_TURN 4096

// Initialisers.
// clang-format off
#define GTL_MAT3_IDENTITY {{{GTL_ONE, 0, 0}, {0, GTL_ONE, 0}, {0, 0, GTL_ONE}}}
#define GTL_TRANSFORM_IDENTITY {GTL_MAT3_IDENTITY, {0, 0, 0}}
// clang-format on

// Any angle; rounded to the nearest 1/4096.
int16_t gtl_sin(int32_t angle);
int16_t gtl_cos(int32_t angle);

// Rounded down.
uint32_t gtl_sqrt(uint32_t value);

// The direction of (x, y, z) at length GTL_ONE, each element within 1. Zero stays zero.
gtl_vec3 gtl_normalize(int32_t x, int32_t y, int32_t z);

// Shifted right by 12, so that unit vectors give a cosine and a sine.
int32_t gtl_vec3_dot(gtl_vec3 a, gtl_vec3 b);
gtl_vec3 gtl_vec3_cross(gtl_vec3 a, gtl_vec3 b);

// Turns about X, then Y, then Z. A positive angle takes Y toward Z, Z toward X and X toward Y.
gtl_mat3 gtl_mat3_rotation(int32_t about_x, int32_t about_y, int32_t about_z);

// A negative factor mirrors.
gtl_mat3 gtl_mat3_scale(int16_t x, int16_t y, int16_t z);

// The inverse, for a rotation.
gtl_mat3 gtl_mat3_transpose(const gtl_mat3 *matrix);

// `inner` first, then `outer`; rounded to nearest.
gtl_mat3 gtl_mat3_multiply(const gtl_mat3 *outer, const gtl_mat3 *inner);

// Summed, shifted right by 12 and saturated, as the GTE does it.
gtl_vec3 gtl_mat3_apply(const gtl_mat3 *matrix, gtl_vec3 vector);

// `inner` first, then `outer`: a child's transform under its parent's.
gtl_transform gtl_transform_multiply(const gtl_transform *outer, const gtl_transform *inner);

// Wraps at 32 bits. Keep worlds within 2^28 units of the origin.
gtl_point gtl_transform_apply(const gtl_transform *transform, gtl_point point);

// The inverse of that, for a transform whose matrix is a rotation.
gtl_point gtl_transform_undo(const gtl_transform *transform, gtl_point point);

GTL_END_DECLS

#endif
