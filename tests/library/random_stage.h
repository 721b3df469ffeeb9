// Seeded meshes, matrices and views, ordinary and extreme.
#ifndef TESTS_LIBRARY_RANDOM_STAGE_H
#define TESTS_LIBRARY_RANDOM_STAGE_H

#include "library/stage.h"

stage *random_stage(random_state *random);

#endif
