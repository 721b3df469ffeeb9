// Which of an image's pixels the triangles show.
#ifndef TOOLS_TEXTURE_COVERAGE_H
#define TOOLS_TEXTURE_COVERAGE_H

#include "texture/axis.h"

// One flag for each stored pixel, rows from the top, set where any part of a triangle lies on it,
// even one of no area. Released with free().
bool *coverage_of(const texture_axis axes[2], const vec2s *uvs);

#endif
