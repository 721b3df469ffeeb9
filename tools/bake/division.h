// Choosing which faces are halved, the neediest first.
#ifndef TOOLS_BAKE_DIVISION_H
#define TOOLS_BAKE_DIVISION_H

#include "bake/face_budget.h"

// Divides the faces in most `need`, as far as the budget and `face_limit` allow. Their pieces' need
// is not known. False if no face has any need left. One that does not fit has its need cleared.
bool divide_neediest(face_set *set, face_budget *budget, size_t face_limit);

// False if the budget is spent before every face is within its `longest_edge`.
bool divide_long_edges(face_set *set, face_budget *budget);

#endif
