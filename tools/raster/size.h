// VRAM, in pixels.
#ifndef TOOLS_RASTER_SIZE_H
#define TOOLS_RASTER_SIZE_H

enum { RASTER_WIDTH = 1024, RASTER_HEIGHT = 512 };

#endif
