// Seeded meshes, matrices and views, the same on a PC and on the console.
#ifndef TESTS_LIBRARY_RANDOM_STAGE_H
#define TESTS_LIBRARY_RANDOM_STAGE_H

#include "library/stage.h"

gtl_vec3 random_direction(random_state *random);
gtl_mat3 random_rotation(random_state *random);

// Ordinary and extreme: anywhere about the eye, and at times with too small a buffer.
stage *random_stage(random_state *random);

// Wholly within the view, with room. Successive turns go through every position and shade count.
stage *random_stage_in_view(random_state *random, uint32_t turn);

// As that, with a mesh that mostly needs only a rig, and at times a rig of the draw's own.
stage *random_small_stage(random_state *random, uint32_t turn);

// Rigid, and in the middle of the stage's view, at its edge, near its eye or out of it.
gtl_transform random_place(const stage *set, random_state *random);

#endif
