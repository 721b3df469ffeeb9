#include <gtelight/project.h>

static inline void load_three(gtl_gte *gte, const gtl_vec3 vectors[3]) {
    gtl_gte_load_vector(gte, GTL_VXY0, &vectors[0]);
    gtl_gte_load_vector(gte, GTL_VXY1, &vectors[1]);
    gtl_gte_load_vector(gte, GTL_VXY2, &vectors[2]);
}

// The GTE's queues hold the last three results of each kind.
static inline void read_three(gtl_gte *gte, gtl_projected_lit out[3]) {
    out[0].screen = gtl_xy_from_word(gtl_gte_read(gte, GTL_SXY0));
    out[1].screen = gtl_xy_from_word(gtl_gte_read(gte, GTL_SXY1));
    out[2].screen = gtl_xy_from_word(gtl_gte_read(gte, GTL_SXY2));
    out[0].depth = (uint16_t)gtl_gte_read(gte, GTL_SZ1);
    out[1].depth = (uint16_t)gtl_gte_read(gte, GTL_SZ2);
    out[2].depth = (uint16_t)gtl_gte_read(gte, GTL_SZ3);
    out[0].color = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB0));
    out[1].color = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB1));
    out[2].color = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB2));
}

void gtl_project_lit_triangle(gtl_gte *gte, const gtl_vec3 positions[3], const gtl_vec3 normals[3],
                              const gtl_color tints[3], gtl_projected_lit out[3]) {
    load_three(gte, positions);
    gtl_gte_execute(gte, GTL_RTPT);
    uint32_t tint = gtl_color_word(tints[0]);
    if (tint == gtl_color_word(tints[1]) && tint == gtl_color_word(tints[2])) {
        gtl_gte_write(gte, GTL_RGBC, tint);
        load_three(gte, normals);
        gtl_gte_execute(gte, GTL_NCCT);
    } else {
        for (int i = 0; i < 3; i++) {
            gtl_gte_load_vector(gte, GTL_VXY0, &normals[i]);
            gtl_gte_write(gte, GTL_RGBC, gtl_color_word(tints[i]));
            gtl_gte_execute(gte, GTL_NCCS);
        }
    }
    read_three(gte, out);
}

gtl_fogged_tri gtl_project_triangle_fogged(gtl_gte *gte, const gtl_vec3 positions[3],
                                           const gtl_vec3 normals[3], gtl_color tint) {
    gtl_gte_write(gte, GTL_RGBC, gtl_color_word(tint));
    for (int i = 0; i < 3; i++) {
        gtl_gte_load_vector(gte, GTL_VXY0, &positions[i]);
        gtl_gte_execute(gte, GTL_RTPS);
        gtl_gte_load_vector(gte, GTL_VXY0, &normals[i]);
        gtl_gte_execute(gte, GTL_NCDS);
    }
    gtl_fogged_tri triangle;
    gtl_gte_execute(gte, GTL_NCLIP);
    triangle.front_facing = (int32_t)gtl_gte_read(gte, GTL_MAC0) > 0;
    gtl_gte_execute(gte, GTL_AVSZ3);
    triangle.otz = (uint16_t)gtl_gte_read(gte, GTL_OTZ);
    read_three(gte, triangle.verts);
    return triangle;
}
