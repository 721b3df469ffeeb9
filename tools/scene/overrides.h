// Choices of shading that the command line and the viewer lay over a scene.
#ifndef TOOLS_SCENE_OVERRIDES_H
#define TOOLS_SCENE_OVERRIDES_H

#include "scene/scene.h"

// Zeroed, it changes nothing.
typedef struct scene_overrides {
    bool has_specular, has_shininess, has_viewer, has_term;
    specular_model specular; // for every material; one that had no highlight gets the default one
    float shininess;         // for each material's model, after `specular`
    bool distant_viewer;
    shown_term term;
} scene_overrides;

// A material keeps its exponents and specular colour through SPECULAR_NONE, so models can be
// stepped through on one scene.
void scene_apply_overrides(scene *world, const scene_overrides *overrides);

#endif
