// The console's GPU in software: GP0 words in, VRAM out.
//
// Lines are read and not drawn. There is no texture or palette cache, so a shape sees VRAM as the
// console does after GP0(01h); one that draws over its own texture may differ from the console's.
#ifndef TOOLS_RASTER_RASTER_H
#define TOOLS_RASTER_RASTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "raster/size.h"

typedef struct raster_gpu raster_gpu;

// As after a reset, with VRAM zeroed.
raster_gpu *raster_create(void);
void raster_destroy(raster_gpu *gpu);

// RASTER_HEIGHT rows of RASTER_WIDTH pixels, free to read and write between calls.
uint16_t *raster_vram(raster_gpu *gpu);

// Any words at all, as written to the GP0 port. A command may continue in the next call.
void raster_write(raster_gpu *gpu, const uint32_t *words, size_t count);

// Follows a DMA chain whose 24-bit links are byte offsets from `base`, starting at `first_link`.
// The link FFFFFFh ends it, and `base` is aligned to 4.
// False if the chain leaves the `size` bytes or never ends.
bool raster_write_chain(raster_gpu *gpu, const void *base, size_t size, uint32_t first_link);

#endif
