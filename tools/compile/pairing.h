// From triangles to quads.
#ifndef TOOLS_COMPILE_PAIRING_H
#define TOOLS_COMPILE_PAIRING_H

#include "compile/fixed_mesh.h"

// Joins neighbouring triangles into quads, which cost the CPU and the GPU far less than two. Flat
// triangles of different shades pair up too: they are culled together and drawn apart.
void pair_triangles(fixed_mesh *mesh);

#endif
