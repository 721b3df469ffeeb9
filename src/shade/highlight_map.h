// Where a cluster's shades lie on the highlight texture.
#ifndef SRC_SHADE_HIGHLIGHT_MAP_H
#define SRC_SHADE_HIGHLIGHT_MAP_H

#include "shade/lighting.h"
#include "shade/map_corner.h"

// A light whose highlight shows on the mesh. Here and below, all is in the mesh's space.
typedef struct map_light {
    const gtl_light_source *source; // if it is a point or a spot; else null
    gtl_point to_light;             // if it is not
    uint32_t tint;                  // its colour times the highlight's, for a texture
    uint32_t radius;                // of what shows, in texels
} map_light;

typedef struct map_lights {
    const gtl_shine *highlight;
    const gtl_highlight_map *map;
    bool phong, local_viewer;
    gtl_point eye; // its position for a local viewer; else its direction
    uint32_t count;
    map_light lights[3 + GTL_SURFACE_MAX_SOURCES];
    gtl_light_source sources[GTL_SURFACE_MAX_SOURCES];
} map_lights;

// For the run, with the mesh's RT and TR loaded.
void gtl_find_map_lights(gtl_gte *gte, const face_run *run, const gtl_shine *highlight,
                         map_lights *out);

// One light's highlight on one cluster.
typedef struct map_aim {
    const map_lights *all;
    const map_light *light;
    const gtl_vec3 *positions, *normals;
    bool anchored, backs;
    bool varies;                        // the light or the eye lies another way from each position
    gtl_point to_light, to_eye, centre; // from its middle; and the direction at the map's centre
} map_aim;

// Fills the cache with colours whose red is not zero where a shade's faces may show the highlight,
// whose green is the gate on N.L, and whose code is zero. Returns false instead if no face can.
// Changes LLM, LCM and BK.
bool gtl_aim_at_cluster(gtl_gte *gte, face_run *run, const gtl_cluster *cluster, map_aim *aim);

// Follows that. Each of the cluster's shades whose code has since been set gets its colour, with
// the CORNER_ bits, and its texel. Changes LLM.
void gtl_place_shades(gtl_gte *gte, map_aim *aim, gtl_color *colors, uint16_t *texels,
                      uint32_t count);

#endif
