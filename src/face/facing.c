#include "face/clip.h"
#include "face/space.h"

// Scaled to 14 bits or fewer, so that two such can be multiplied and summed.
static inline gtl_point shrunk(int32_t x, int32_t y, int32_t z) {
    for (uint32_t size = magnitude(x) | magnitude(y) | magnitude(z); size >= 1u << 14; size >>= 2) {
        x >>= 2, y >>= 2, z >>= 2;
    }
    return (gtl_point){x, y, z};
}

static bool faces_eye(uint32_t winding, const gtl_point *a, const gtl_point *b,
                      const gtl_point *c) {
    gtl_point u = shrunk(b->x - a->x, b->y - a->y, b->z - a->z);
    gtl_point v = shrunk(c->x - a->x, c->y - a->y, c->z - a->z);
    int64_t side = (int64_t)a->x * (u.y * v.z - u.z * v.y) +
                   (int64_t)a->y * (u.z * v.x - u.x * v.z) +
                   (int64_t)a->z * (u.x * v.y - u.y * v.x);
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
