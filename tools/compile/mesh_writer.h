// Adding a mesh to a pack.
#ifndef TOOLS_COMPILE_MESH_WRITER_H
#define TOOLS_COMPILE_MESH_WRITER_H

#include "compile/fixed_mesh.h"

// Adds as many of the pack's meshes as it takes to keep positions within 16 bits. False if a
// single face is too large for that.
bool write_mesh(pack_builder *pack, const fixed_mesh *mesh);

#endif
