// A model's materials and images become the scene's.
#ifndef TOOLS_IMPORT_MATERIALS_H
#define TOOLS_IMPORT_MATERIALS_H

#include "import/model_file.h"

// Adds those that the model's parts use, and points the parts at them.
bool add_materials(model_file *file);

// A Blinn-Phong highlight, unless it would not show.
void set_highlight(scene_material *material, vec3s color, float exponent);

// For OBJ and FBX, whose exporters disagree on whether an opacity of 0 is clear or solid.
void set_opacity(scene_material *material, float opacity);

// Blender writes a roughness r as the exponent `sharpest` * (1 - r)^2.
static inline float blender_roughness(float exponent, float sharpest) {
    return 1 - sqrtf(fmaxf(exponent, 0) / sharpest);
}

#endif
