// Light is found at vertices, so a face needs enough of them to carry a lamp's pool, a spot's edge
// or a highlight.
#ifndef TOOLS_COMPILE_LAMP_DETAIL_H
#define TOOLS_COMPILE_LAMP_DETAIL_H

#include "scene/surface.h"

typedef struct lamp_detail {
    const scene *world;
    bool local_viewer;
    bool divides_baked; // a light is dynamic, and the scene has left baked detail to the tools
    bool wanted;        // some light depends on where a vertex is
    float shortest;     // no shorter edge is halved
    size_t spare;       // triangles that may still be added to the scene; it starts at 0
} lamp_detail;

lamp_detail lamp_detail_for(const scene *world, bool local_viewer);

// Whether divide_near_lamps would add to this surface, which is in the scene's space.
bool needs_lamp_detail(const lamp_detail *detail, const surface *skin);

// `placements` is an array of rigid matrices, from the surface to each of its places in the scene.
void divide_near_lamps(lamp_detail *detail, surface *skin, const mat4s *placements);

#endif
