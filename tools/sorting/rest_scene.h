// A pack's geometry at rest, with every instance spelled out. Axes and units are the pack's.
#ifndef TOOLS_SORTING_REST_SCENE_H
#define TOOLS_SORTING_REST_SCENE_H

#include "pack/builder.h"
#include "scene/scene.h"

typedef enum back_kind {
    BACK_CULLED,
    BACK_DRAWN,
    BACK_DRAWN_WITHIN, // of a two-sided solid: only for an eye inside it
} back_kind;

typedef struct rest_face {
    vec3s centre; // what it sorts by: the middle of a triangle, or of a quad's diagonal
    float radius;
    vec3s color;
    float area;
    float mesh_radius;
    uint32_t stored; // among the pack's faces
    uint32_t layer;  // rises with the model's order of nodes and parts
    back_kind back;
    bool see_through;
} rest_face;

typedef struct rest_triangle {
    uint32_t corners[3];
    uint32_t face;
    uint32_t twin; // the quad's other half, or itself
    vec3s normal;  // out of the front
    float area;
} rest_triangle;

typedef struct rest_scene {
    vec3s *positions;         // array, centred on the origin
    rest_face *faces;         // array
    rest_triangle *triangles; // array
    float radius;
    vec3s camera_axis;
} rest_scene;

rest_scene rest_scene_from_pack(const scene *world, const pack_builder *pack);
void rest_scene_free(rest_scene *rest);

#endif
