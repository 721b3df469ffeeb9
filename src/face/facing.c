#include "face/clip.h"
#include "face/space.h"

static bool faces_eye(uint32_t winding, const gtl_point *a, const gtl_point *b,
                      const gtl_point *c) {
    const int64_t side = along_normal(a, triangle_normal(a, b, c));
    return winding == WINDING_CLOCKWISE ? side > 0 : side < 0;
}

uint32_t gtl_place_corners(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                           uint32_t index, gtl_point at[4]) {
    const uint8_t *corner = face_of(run, cluster, index)->positions;
    for (int i = 0; i < 4; i++) {
        at[i] = view_position(gte, &run->geometry->positions[cluster->first_position + corner[i]]);
    }
    return (uint32_t)faces_eye(run->winding, &at[0], &at[1], &at[2]) +
           faces_eye(run->winding, &at[3], &at[2], &at[1]);
}
