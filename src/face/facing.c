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

uint32_t gtl_count_facing(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                          uint32_t index, bool unsure) {
    const uint8_t *corner = face_of(run, cluster, index)->positions;
    if (!unsure) {
        const gtl_xy *screen = run->cache->screen;
        uint32_t b = gtl_xy_word(screen[corner[1]]), c = gtl_xy_word(screen[corner[2]]);
        uint32_t first = is_shown(gte, run, gtl_xy_word(screen[corner[0]]), b, c);
        return first + is_shown(gte, run, c, b, gtl_xy_word(screen[corner[3]]));
    }
    gtl_point at[4];
    for (int i = 0; i < 4; i++) {
        at[i] = view_position(gte, &run->arrays.positions[cluster->first_position + corner[i]]);
    }
    return (uint32_t)faces_eye(run->winding, &at[0], &at[1], &at[2]) +
           faces_eye(run->winding, &at[3], &at[2], &at[1]);
}

static inline bool is_thin(gtl_xy a, gtl_xy b, gtl_xy c) {
    int32_t ux = b.x - a.x, uy = b.y - a.y, vx = c.x - a.x, vy = c.y - a.y;
    return magnitude(ux * vy - uy * vx) <=
           2 * (magnitude(ux) + magnitude(uy) + magnitude(vx) + magnitude(vy));
}

bool gtl_is_sliver(const face_run *run, const gtl_face *face) {
    const gtl_xy *screen = run->cache->screen;
    const uint8_t *at = face->positions;
    return is_thin(screen[at[0]], screen[at[1]], screen[at[2]]) ||
           (at[3] != at[2] && is_thin(screen[at[3]], screen[at[1]], screen[at[2]]));
}
