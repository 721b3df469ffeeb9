// What a stored face looks like, roughly.
#ifndef TOOLS_SORTING_FACE_COLOR_H
#define TOOLS_SORTING_FACE_COLOR_H

#include <cglm/struct.h>

#include "pack/builder.h"

// Unlit, with 1 for full: the first corner's tint times the texel in the middle of the face.
vec3s face_color(const pack_builder *pack, const gtl_cluster *cluster, uint32_t index);

#endif
