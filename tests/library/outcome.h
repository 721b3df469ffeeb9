// All that a stage's draws left behind, for comparing two ways to draw the same.
#ifndef TESTS_LIBRARY_OUTCOME_H
#define TESTS_LIBRARY_OUTCOME_H

#include "library/stage.h"

typedef struct outcome {
    gtl_status status;
    gtl_draw_stats stats;
    size_t word_count;
    uint32_t table[STAGE_SLOTS], packets[STAGE_WORDS];
} outcome;

void keep_outcome(outcome *kept, const stage *set);
void assert_same_outcome(const outcome *kept, const stage *set);

#endif
