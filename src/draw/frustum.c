#include "draw/frustum.h"

#include "vertex/frame.h"

unsigned gtl_locate_sphere(gtl_gte *gte, const gtl_view *view, const gtl_point *centre,
                           uint32_t radius) {
    return locate(view, transform_point(gte, column_of(centre)), (int32_t)radius);
}

void gtl_locate_clusters(gtl_gte *gte, const gtl_view *view, const gtl_cluster *clusters,
                         uint32_t count, uint32_t stretch, uint8_t *places) {
    for (const gtl_cluster *end = clusters + count; clusters != end; clusters++) {
        const aliased_word *words = (const aliased_word *)&clusters->bounds;
        const uint32_t x_and_y = words[0], z_and_radius = words[1];
        gtl_gte_write(gte, GTL_VXY0, x_and_y);
        gtl_gte_write(gte, GTL_VZ0, z_and_radius);
        gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, TR) | GTL_SF);
        const int32_t radius = (int32_t)multiply_high(stretch << 4, z_and_radius & 0xFFFF0000u);
        *places++ = (uint8_t)(locate(view, read_sums(gte), radius) &
                              ~(unsigned)(SPHERE_OFF_CENTRE | SPHERE_AT_FOG_START));
    }
}
