// What to change so that a frame costs less.
#ifndef TOOLS_BUDGET_ADVICE_H
#define TOOLS_BUDGET_ADVICE_H

#include "budget/budget.h"

// Names the busier processor, its largest stage, and the setting that removes most of that.
// Released with free().
char *budget_advice(const frame_budget *frame, const gtl_pack *pack);

#endif
