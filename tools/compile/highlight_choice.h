// Chooses, for each material, the cheapest way to draw its highlight that looks right.
#ifndef TOOLS_COMPILE_HIGHLIGHT_CHOICE_H
#define TOOLS_COMPILE_HIGHLIGHT_CHOICE_H

#include "compile/highlight_plan.h"

highlight_plan plan_highlights(const scene *world);
highlight_plan no_highlights_plan(const scene *world);
void highlight_plan_free(highlight_plan *plan);

#endif
