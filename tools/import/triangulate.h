// Cutting a polygon into triangles.
#ifndef TOOLS_IMPORT_TRIANGULATE_H
#define TOOLS_IMPORT_TRIANGULATE_H

#include "import/importer.h"

// Writes the indices of count - 2 triangles, wound as the polygon is, and adds its work to `steps`.
// False if the polygon crosses itself so that some had to overlap.
bool triangulate(const scene_vertex *vertices, const uint32_t *corners, int count, uint32_t *out,
                 size_t *steps);

#endif
