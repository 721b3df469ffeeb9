// Products of matrices, on the GTE. The console does these several times faster than math.h's.
//
// They round down, where math.h's round to nearest, so an element may be 1 less. A matrix that is
// multiplied into itself frame after frame therefore drifts: make it anew from its angles.
// `product` may be either factor.
#ifndef GTELIGHT_GTE_MATH_H
#define GTELIGHT_GTE_MATH_H

#include <gtelight/gte.h>

GTL_BEGIN_DECLS

// `inner` first, then `outer`. Leaves `outer` in RT, and changes FLAG and the data registers.
void gtl_gte_mat3_multiply(gtl_gte *gte, const gtl_mat3 *outer, const gtl_mat3 *inner,
                           gtl_mat3 *product);

// A child's transform under its parent's, for translations within 2^30 of the origin. Leaves
// `outer` in RT and TR, and changes FLAG and the data registers.
void gtl_gte_transform_multiply(gtl_gte *gte, const gtl_transform *outer,
                                const gtl_transform *inner, gtl_transform *product);

GTL_END_DECLS

#endif
