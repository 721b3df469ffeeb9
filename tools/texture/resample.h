// Crops and resizes an image, using only the pixels that the triangles show.
#ifndef TOOLS_TEXTURE_RESAMPLE_H
#define TOOLS_TEXTURE_RESAMPLE_H

#include "texture/alpha.h"
#include "texture/axis.h"

// One pixel for each texel, with snapped alpha. A texel that no triangle touches takes the colour
// of one nearby that does. A palette is kept, and the indices too unless pixels are mixed.
image resample(const image *source, alpha_rule rule, const texture_axis axes[2], const vec2s *uvs);

#endif
