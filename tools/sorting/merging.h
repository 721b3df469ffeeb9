// Work on the rules that concern the same two faces.
#ifndef TOOLS_SORTING_MERGING_H
#define TOOLS_SORTING_MERGING_H

#include "sorting/rule_set.h"

// Rules with nearly the same need become one, with the greatest need.
void merge_rules(rule_set *set);

// A speck of the wrong face catches the eye more than its area suggests, so this raises the weight
// of a small overlap part of the way to its front face's exposure.
void stress_specks(rule_set *set);

#endif
