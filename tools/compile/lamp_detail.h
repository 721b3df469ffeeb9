// Light is found at vertices, so a face near a lamp needs enough of them to carry its pool.
#ifndef TOOLS_COMPILE_LAMP_DETAIL_H
#define TOOLS_COMPILE_LAMP_DETAIL_H

#include "scene/surface.h"

// `to_world` is rigid, and takes the surface to the scene's space.
void divide_near_lamps(surface *skin, mat4s to_world, const scene *world);

#endif
