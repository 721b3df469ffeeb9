// Fills, copies and uploads.
#ifndef TOOLS_RASTER_TRANSFER_H
#define TOOLS_RASTER_TRANSFER_H

#include "raster/state.h"

// Each takes a whole command.
void raster_fill(raster_gpu *gpu, const uint32_t *words);
void raster_copy(raster_gpu *gpu, const uint32_t *words);
void raster_begin_upload(raster_gpu *gpu, const uint32_t *words);

// Returns the number of words that the upload took.
size_t raster_continue_upload(raster_gpu *gpu, const uint32_t *words, size_t count);

#endif
