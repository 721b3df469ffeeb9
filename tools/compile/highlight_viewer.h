// Which meshes need the way to the eye from each vertex, which costs several times one way for all.
#ifndef TOOLS_COMPILE_HIGHLIGHT_VIEWER_H
#define TOOLS_COMPILE_HIGHLIGHT_VIEWER_H

#include "compile/highlight_plan.h"
#include "compile/highlight_survey.h"

// Sets `anchored` and `local_viewer`, in a plan whose materials have their ways.
void choose_viewer(const scene *world, const mat4s *matrices, const material_survey *surveys,
                   highlight_plan *plan);

#endif
