// Polygons and rectangles.
#ifndef TOOLS_RASTER_SHAPE_H
#define TOOLS_RASTER_SHAPE_H

#include "raster/state.h"

// Each takes a whole command.
void raster_polygon(raster_gpu *gpu, const uint32_t *words);
void raster_rectangle(raster_gpu *gpu, const uint32_t *words);

#endif
