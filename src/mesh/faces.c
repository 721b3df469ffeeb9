#include "mesh/faces.h"

#include "view/depth.h"
#include "view/packet.h"

static inline uint32_t span(int32_t a, int32_t b, int32_t c) {
    return (uint32_t)(max_i32(a, max_i32(b, c)) - min_i32(a, min_i32(b, c)));
}

// The count to which a triangle that cannot be drawn belongs, or null.
static uint32_t *reason_to_drop(const face_run *run, uint32_t a, uint32_t b, uint32_t c) {
    gtl_draw_stats *stats = &run->view->list->stats;
    const cached_depth *depth = run->cache->depth;
    const gtl_xy *screen = run->cache->screen;
    unsigned any = depth[a].outside | depth[b].outside | depth[c].outside;
    if (depth[a].outside & depth[b].outside & depth[c].outside & OUTSIDE_VIEW) {
        return &stats->out_of_view;
    }
    if (any & OUTSIDE_NEAR) {
        return &stats->too_near;
    }
    if (any &&
        (any & OUTSIDE_RANGE || span(screen[a].x, screen[b].x, screen[c].x) > GTL_GPU_MAX_WIDTH ||
         span(screen[a].y, screen[b].y, screen[c].y) > GTL_GPU_MAX_HEIGHT)) {
        return &stats->too_large;
    }
    return NULL;
}

static bool is_shown(gtl_gte *gte, const face_run *run, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *dropped = reason_to_drop(run, a, b, c);
    if (dropped) {
        *dropped += !run->second_pass;
        return false;
    }
    gtl_gte_write(gte, GTL_SXY0, gtl_xy_word(run->cache->screen[a]));
    gtl_gte_write(gte, GTL_SXY1, gtl_xy_word(run->cache->screen[b]));
    gtl_gte_write(gte, GTL_SXY2, gtl_xy_word(run->cache->screen[c]));
    gtl_gte_start(gte, GTL_NCLIP);
    int32_t area = (int32_t)gtl_gte_result(gte, GTL_MAC0);
    return run->anticlockwise ? area < 0 : area > 0;
}

static void add_corners(gtl_gte *gte, const face_run *run, uint32_t index, uint32_t first,
                        uint32_t count) {
    const gtl_view *view = run->view;
    gtl_draw_list *list = view->list;
    if (!has_room(list, gtl_polygon_words(&run->style, count))) {
        list->stats.no_room += count - 2;
        return;
    }
    const gtl_face *face = &run->faces[index];
    polygon_corner corners[4];
    int32_t depth_sum = run->nudges ? run->nudges[index] * (int32_t)count : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position = face->positions[first + i];
        uint32_t shade = face->shades[run->smooth ? first + i : 0];
        depth_sum += run->cache->depth[position].z;
        corners[i].screen = gtl_xy_word(run->cache->screen[position]);
        corners[i].color = gtl_color_word(run->cache->colors[shade]);
        corners[i].fog = run->cache->depth[position].fog;
        if (run->uvs) {
            gtl_uv uv = run->uvs[index].corners[first + i];
            corners[i].uv = (uint16_t)((uv.u | uv.v << 8) + run->uv_offset);
        }
    }
    int32_t slot =
        clamp_i32(unclamped_slot(view, (uint32_t)max_i32(depth_sum, 0), (int)count) + run->bias,
                  view->first_slot, view->last_slot);
    gtl_polygon_add(gte, list, &list->table[slot], &run->style, corners, count);
    list->stats.drawn += count - 2;
}

void gtl_faces_draw(gtl_gte *gte, const face_run *run) {
    for (uint32_t i = 0; i < run->count; i++) {
        const uint8_t *corner = run->faces[i].positions;
        bool first = is_shown(gte, run, corner[0], corner[1], corner[2]);
        bool second = corner[3] != corner[2] && is_shown(gte, run, corner[2], corner[1], corner[3]);
        if (first || second) {
            add_corners(gte, run, i, first ? 0 : 1, first && second ? 4 : 3);
        }
    }
}
