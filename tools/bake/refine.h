// Dividing faces at their longest edges, with their neighbours, so that no crack opens.
//
// A rectangle's pieces stay right triangles or their like, which pair up into quads again.
#ifndef TOOLS_BAKE_REFINE_H
#define TOOLS_BAKE_REFINE_H

#include "bake/faces.h"

// Divides the faces in most `need`, as far as `face_limit` allows. Their pieces' need is not known.
// False if no face has any need left. One that would pass the limit has its need cleared.
bool divide_neediest(face_set *set, size_t face_limit);

// False if the limit comes before every face is within its `longest_edge`.
bool divide_long_edges(face_set *set, size_t face_limit);

#endif
