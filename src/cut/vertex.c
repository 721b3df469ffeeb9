#include "cut/piece.h"
#include "mesh/draw.h"
#include "view/frustum.h"
#include "view/packet.h"

// Behind the near plane there is no screen position, but even the widest view is narrow there.
static inline unsigned side_when_near(int32_t offset, unsigned low) {
    enum { WIDEST = NEAREST * (SAFE_HALF_WIDTH + 1) / GTL_MIN_FOCAL_LENGTH };
    return offset < -WIDEST ? low : offset > WIDEST ? low << 1 : 0;
}

void gtl_cut_project(const cutter *cut, cut_vertex *vertex) {
    const gtl_view *view = cut->view;
    REPORT_WORK(view->list, .cut_vertices = 1);
    int32_t x = vertex->x, y = vertex->y, z = vertex->z;
    if (z < NEAREST) {
        vertex->marks = OUTSIDE_UNSURE | OUTSIDE_BEHIND | side_when_near(x, OUTSIDE_LEFT) |
                        side_when_near(y, OUTSIDE_TOP);
        return;
    }
    // Projection ignores scale, so the point goes to the GTE as large as it can take it. With V0
    // zero, RTPS projects TR whatever the rotation.
    gtl_gte *gte = cut->gte;
    gtl_gte_write(gte, GTL_LZCS, magnitude(x) | magnitude(y) | (uint32_t)z >> 1);
    gtl_gte_write(gte, GTL_VXY0, 0);
    gtl_gte_write(gte, GTL_VZ0, 0);
    int32_t shift = (int32_t)gtl_gte_read(gte, GTL_LZCR) - 1;
    gtl_gte_write(gte, GTL_TRX, (uint32_t)((int32_t)((uint32_t)x << shift) >> 16));
    gtl_gte_write(gte, GTL_TRY, (uint32_t)((int32_t)((uint32_t)y << shift) >> 16));
    gtl_gte_write(gte, GTL_TRZ, (uint32_t)z << shift >> 16);
    gtl_gte_start(gte, GTL_RTPS);
    unsigned marks = z >> FRACTION_BITS >= view->draw_distance ? OUTSIDE_FAR : 0;
    const screen_limits limits = screen_limits_of(view);
    uint32_t screen = gtl_gte_result(gte, GTL_SXY2);
    marks |= side_marks(&limits, (int16_t)screen, (int32_t)screen >> 16);
    vertex->out.screen = screen;
    vertex->marks = marks;
}

static inline void add_piece(cutter *cut, const cut_vertex *a, const cut_vertex *b,
                             const cut_vertex *c, const cut_vertex *d) {
    gtl_draw_list *list = cut->run->list;
    uint32_t triangles = d ? 2 : 1;
    if (cut->pieces_left < triangles || !has_room(list, polygon_words(cut->style, 2 + triangles))) {
        list->stats.lost_pieces += triangles;
        return;
    }
    cut->pieces_left -= triangles;
    gtl_polygon_add(list, cut->slot, cut->style, &cut->run->texture, &a->out, &b->out, &c->out,
                    d ? &d->out : NULL);
}

void gtl_cut_emit(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c,
                  const cut_vertex *d) {
    uint32_t at_b = b->out.screen, at_c = c->out.screen;
    if (d && !is_shown(cut->gte, cut->run, at_c, at_b, d->out.screen)) {
        d = NULL;
    }
    if (!is_shown(cut->gte, cut->run, a->out.screen, at_b, at_c)) {
        if (!d) {
            return;
        }
        a = b, b = c, c = d, d = NULL;
    }
    add_piece(cut, a, b, c, d);
}
