// Finding closed shapes.
#ifndef TOOLS_COMPILE_SOLID_H
#define TOOLS_COMPILE_SOLID_H

#include "compile/fixed_mesh.h"

// Marks the two-sided triangles whose backs a closed, opaque mesh hides from outside.
void mark_solid_faces(fixed_mesh *mesh, const scene *world);

#endif
