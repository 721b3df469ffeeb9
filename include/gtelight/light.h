// Directional lights, and the rig of three that the GTE evaluates.
//
// For each channel: light = ambient + the sum of color * max(0, normal . to_light).
#ifndef GTELIGHT_LIGHT_H
#define GTELIGHT_LIGHT_H

#include <gtelight/gte.h>

GTL_BEGIN_DECLS

typedef struct gtl_light {
    gtl_vec3 to_light; // from the surface toward the light, of length GTL_ONE
    int16_t color[3];  // GTL_ONE is full strength
} gtl_light;

// A zeroed light is off.
typedef struct gtl_light_rig {
    gtl_light lights[3];
    int32_t ambient[3];
} gtl_light_rig;

// Changes LLM, LCM and BK. The directions must be in the same space as the normals.
void gtl_light_rig_load(gtl_gte *gte, const gtl_light_rig *rig);

// A world-space rig as an object with this rotation sees it: each direction times the transpose.
gtl_light_rig gtl_light_rig_for_object(const gtl_light_rig *rig, const gtl_mat3 *rotation);

// Loads what gtl_light_rig_for_object would return, but turns it on the GTE, which is much faster
// on the console. Changes LLM, LCM, BK, FLAG and the data registers.
void gtl_light_rig_load_for_object(gtl_gte *gte, const gtl_light_rig *rig,
                                   const gtl_mat3 *rotation);

// The same without LCM and BK, for a further object under the rig whose colours are loaded.
void gtl_light_rig_aim_for_object(gtl_gte *gte, const gtl_light_rig *rig, const gtl_mat3 *rotation);

// The rig turned by `rotation`.
gtl_light_rig gtl_light_rig_rotated(const gtl_light_rig *rig, const gtl_mat3 *rotation);

GTL_END_DECLS

#endif
