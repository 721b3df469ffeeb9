#include <gtelight/project.h>

#include "freestanding.h"

static inline void load_three(gtl_gte *gte, const gtl_vec3 vectors[3]) {
    gtl_gte_load_vector(gte, GTL_VXY0, &vectors[0]);
    gtl_gte_load_vector(gte, GTL_VXY1, &vectors[1]);
    gtl_gte_load_vector(gte, GTL_VXY2, &vectors[2]);
}

// The GTE's queues hold the last three results of each kind.
static inline void read_projections(gtl_gte *gte, gtl_projected_lit out[3]) {
    out[0].screen = gtl_xy_from_word(gtl_gte_result(gte, GTL_SXY0));
    out[1].screen = gtl_xy_from_word(gtl_gte_result(gte, GTL_SXY1));
    out[2].screen = gtl_xy_from_word(gtl_gte_result(gte, GTL_SXY2));
    out[0].depth = (uint16_t)gtl_gte_result(gte, GTL_SZ1);
    out[1].depth = (uint16_t)gtl_gte_result(gte, GTL_SZ2);
    out[2].depth = (uint16_t)gtl_gte_result(gte, GTL_SZ3);
}

static inline void read_colors(gtl_gte *gte, gtl_projected_lit out[3]) {
    out[0].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB0));
    out[1].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB1));
    out[2].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
}

// Throughout, the next inputs come from RAM while a command runs.
void gtl_project_lit_triangle(gtl_gte *gte, const gtl_vec3 positions[3], const gtl_vec3 normals[3],
                              const gtl_color tints[3], gtl_projected_lit out[3]) {
    load_three(gte, positions);
    gtl_gte_start(gte, GTL_RTPT);
    uint32_t first = gtl_color_word(tints[0]), second = gtl_color_word(tints[1]),
             third = gtl_color_word(tints[2]);
    read_projections(gte, out);
    gtl_gte_write(gte, GTL_RGBC, first);
    if (first == second && first == third) {
        load_three(gte, normals);
        gtl_gte_start(gte, GTL_NCCT);
        read_colors(gte, out);
        return;
    }
    gtl_gte_load_vector(gte, GTL_VXY0, &normals[0]);
    gtl_gte_start(gte, GTL_NCCS);
    gtl_vec3 normal = normals[1];
    out[0].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
    gtl_gte_load_vector(gte, GTL_VXY0, &normal);
    gtl_gte_write(gte, GTL_RGBC, second);
    gtl_gte_start(gte, GTL_NCCS);
    normal = normals[2];
    out[1].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
    gtl_gte_load_vector(gte, GTL_VXY0, &normal);
    gtl_gte_write(gte, GTL_RGBC, third);
    gtl_gte_start(gte, GTL_NCCS);
    out[2].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
}

gtl_fogged_tri gtl_project_triangle_fogged(gtl_gte *gte, const gtl_vec3 positions[3],
                                           const gtl_vec3 normals[3], gtl_color tint) {
    gtl_fogged_tri triangle;
    gtl_vec3 position = positions[0];
    gtl_gte_write(gte, GTL_RGBC, gtl_color_word(tint));
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        gtl_gte_load_vector(gte, GTL_VXY0, &position);
        gtl_gte_start(gte, GTL_RTPS);
        gtl_vec3 normal = normals[i];
        triangle.verts[i].screen = gtl_xy_from_word(gtl_gte_result(gte, GTL_SXY2));
        triangle.verts[i].depth = (uint16_t)gtl_gte_result(gte, GTL_SZ3);
        gtl_gte_load_vector(gte, GTL_VXY0, &normal);
        gtl_gte_start(gte, GTL_NCDS);
        position = positions[i < 2 ? i + 1 : i];
        triangle.verts[i].color = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
    }
    gtl_gte_start(gte, GTL_NCLIP);
    triangle.front_facing = (int32_t)gtl_gte_result(gte, GTL_MAC0) > 0;
    gtl_gte_start(gte, GTL_AVSZ3);
    triangle.otz = (uint16_t)gtl_gte_result(gte, GTL_OTZ);
    return triangle;
}
