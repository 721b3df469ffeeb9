// Any number of directional lights as three and an ambient term.
#ifndef TOOLS_COMPILE_RIG_FIT_H
#define TOOLS_COMPILE_RIG_FIT_H

#include "scene/scene.h"

enum { RIG_LIGHTS = 3 };

typedef struct fitted_rig {
    scene_light lights[RIG_LIGHTS];
    vec3s ambient; // to add
    float error;   // the root mean square over all normals, in each one's worst channel
} fitted_rig;

// The least-squares fit to an array of lights, from its first three. Up to three are kept as they
// are.
fitted_rig fit_rig(const scene_light *lights);

#endif
