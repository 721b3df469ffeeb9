// The GPU starts and ends a triangle in the middle of a texel, so the outermost texels are drawn
// half as wide as the rest. Where a face has only a few, each is stored as a square of several.
#ifndef TOOLS_TEXTURE_PIXEL_ART_H
#define TOOLS_TEXTURE_PIXEL_ART_H

#include "texture/request.h"

// How many times larger to store it along each axis, if there is room: 1, 2, 4 or 8.
void pixel_art_enlargement(const texture_request *request, const texture_axis axes[2],
                           int factors[2]);

#endif
