// Seeded control registers and vertices for the batch calls.
#ifndef TESTS_GTE_BATCH_STATES_H
#define TESTS_GTE_BATCH_STATES_H

#include <gtelight/gte.h>

#include "support/random.h"

// What a game might load: any translation, H up to 4096, and three lights of up to 5.0 each.
void load_ordinary_state(gtl_gte *gte, random_state *random);

// The same, with a few registers or all of them at extremes or at the kernels' limits.
void load_extreme_state(gtl_gte *gte, random_state *random);

// Of any size, often the very largest, and with noise in `pad`.
gtl_vec3 random_vector(random_state *random);

#endif
