// From a model's physical lights to the scene's.
#ifndef TOOLS_IMPORT_EXPOSURE_H
#define TOOLS_IMPORT_EXPOSURE_H

#include "scene/scene.h"

// Each `color` comes in linear, in any unit that all the lights share, to be divided by the square
// of the distance. It leaves as a display value, with a range that stands in for that falloff and
// one exposure for all. False if no light reaches any surface.
bool expose_lights(const scene *world, scene_light *lights, size_t count);

#endif
