// Projection and lighting of one vertex or one triangle, under the control registers that are
// loaded. gtl_view_load sets them all from a description.
//
// These calls change data registers and FLAG alone. A colour is tint * light, with the tint's
// `code`: 255 is full for an untextured polygon, and 128 is neutral for a textured one.
#ifndef GTELIGHT_PROJECT_H
#define GTELIGHT_PROJECT_H

#include <gtelight/gte_state.h>

GTL_BEGIN_DECLS

typedef struct gtl_projected_lit {
    gtl_xy screen;
    uint16_t depth;
    gtl_color color;
} gtl_projected_lit;

typedef struct gtl_fogged_tri {
    gtl_projected_lit verts[3];
    uint16_t otz;      // the three depths' sum times ZSF3
    bool front_facing; // clockwise on the screen
} gtl_fogged_tri;

// NCS: the light alone, with GTL_ONE as 255. The code is that of the last tint.
static inline gtl_color gtl_light_normal(gtl_gte *gte, const gtl_vec3 *normal) {
    gtl_gte_load_vector(gte, GTL_VXY0, normal);
    gtl_gte_start(gte, GTL_NCS);
    return gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
}

// RTPS, then NCCS.
static inline gtl_projected_lit gtl_project_lit(gtl_gte *gte, const gtl_vec3 *position,
                                                const gtl_vec3 *normal, gtl_color tint) {
    gtl_projected_lit vertex;
    gtl_gte_load_vector(gte, GTL_VXY0, position);
    gtl_gte_start(gte, GTL_RTPS);
    gtl_vec3 facing = *normal;
    vertex.screen = gtl_xy_from_word(gtl_gte_result(gte, GTL_SXY2));
    vertex.depth = (uint16_t)gtl_gte_result(gte, GTL_SZ3);
    gtl_gte_load_vector(gte, GTL_VXY0, &facing);
    gtl_gte_write(gte, GTL_RGBC, gtl_color_word(tint));
    gtl_gte_start(gte, GTL_NCCS);
    vertex.color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
    return vertex;
}

// RTPT, then NCCT where the tints match, or else three NCCS. Equal to gtl_project_lit three times.
void gtl_project_lit_triangle(gtl_gte *gte, const gtl_vec3 positions[3], const gtl_vec3 normals[3],
                              const gtl_color tints[3], gtl_projected_lit out[3]);

// Three pairs of RTPS and NCDS, since RTPT leaves only the last fog weight; then NCLIP and AVSZ3.
gtl_fogged_tri gtl_project_triangle_fogged(gtl_gte *gte, const gtl_vec3 positions[3],
                                           const gtl_vec3 normals[3], gtl_color tint);

GTL_END_DECLS

#endif
