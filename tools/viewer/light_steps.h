// Moving a light by key presses, in steps that leave round numbers in a saved scene.
#ifndef TOOLS_VIEWER_LIGHT_STEPS_H
#define TOOLS_VIEWER_LIGHT_STEPS_H

#include "scene/scene.h"

// `steps` is to the camera's right, up, and away from it. A point or spot light moves along the
// world axes nearest to those, by the power of ten nearest a hundredth of `scene_size`. A
// directional light circles the vertical by X, and climbs by Y or Z, three degrees a step.
void light_step(scene_light *light, const scene_camera *camera, float scene_size, vec3s steps);

#endif
