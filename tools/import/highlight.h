// Highlights from the ways in which model formats describe a surface's finish.
#ifndef TOOLS_IMPORT_HIGHLIGHT_H
#define TOOLS_IMPORT_HIGHLIGHT_H

#include "scene/scene.h"

// The share of light that most things but metal reflect when seen head on.
#define PLAIN_REFLECTANCE 0.04f

typedef struct finish {
    float roughness, metallic, reflectance;
} finish;

// Either leaves the material as it is where the highlight would not show. A metal's takes
// `base_color`.
void highlight_from_finish(scene_material *material, finish surface, vec3s base_color);
void highlight_from_exponent(scene_material *material, vec3s color, float blinn_exponent);

#endif
