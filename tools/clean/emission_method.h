// Chooses the cheapest way for the console to draw an emissive material.
#ifndef TOOLS_CLEAN_EMISSION_METHOD_H
#define TOOLS_CLEAN_EMISSION_METHOD_H

#include "scene/scene.h"

typedef enum emission_method {
    EMISSION_UNLIT,   // light hardly changes it, so it is drawn as under typical light
    EMISSION_BAKED,   // the bake adds it to each vertex's light
    EMISSION_FOLDED,  // it is faint, so a brighter base colour stands in for it
    EMISSION_OVERLAY, // the triangles that glow are drawn again, added to the picture
} emission_method;

// Of all the parts that have one material.
typedef struct material_use {
    bool on_static, on_moving;
    vec3s darkest_vertex; // of the vertex colours, in each channel
} material_use;

typedef struct emission_plan {
    emission_method method;
    vec3s typical_light; // times the vertex colour; above zero
} emission_plan;

emission_plan plan_emission(const scene *world, const scene_material *material, material_use use);

#endif
