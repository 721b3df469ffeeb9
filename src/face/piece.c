#include "face/piece.h"

#include "face/packet.h"

void gtl_piece_writer_init(piece_writer *writer, gtl_gte *gte, const gtl_view *view,
                           gtl_draw_list *list) {
    writer->gte = gte;
    writer->view = view;
    writer->screen = view->screen;
    writer->fog = view->fog_ramp;
    writer->nearest_depth = view->nearest_depth;
    writer->draw_distance = view->draw_distance;
    writer->list = list;
}

// From U and V with 8 fraction bits, in the two halves, to a byte each.
static inline uint32_t rounded_uv(uint32_t uv) {
    uv += 0x00800080;
    return (uv >> 8 & 0xFF) | (uv >> 16 & 0xFF00);
}

// Projection ignores scale, so the GTE gets the high halves of the coordinates after this shift.
// With V0 zero, RTPS projects TR whatever the rotation.
static void finish_shifted(const piece_writer *writer, piece_vertex *vertex, uint32_t shift) {
    gtl_gte *gte = writer->gte;
    // Brought forward to the near plane, a point that seems beside the view still is.
    const int32_t z = max_i32(vertex->z, NEAREST), depth = z >> FRACTION_BITS;
    gtl_gte_write(gte, GTL_VXY0, 0);
    gtl_gte_write(gte, GTL_VZ0, 0);
    gtl_gte_write(gte, GTL_TRX, (uint32_t)((int32_t)((uint32_t)vertex->x << shift) >> 16));
    gtl_gte_write(gte, GTL_TRY, (uint32_t)((int32_t)((uint32_t)vertex->y << shift) >> 16));
    gtl_gte_write(gte, GTL_TRZ, (uint32_t)z << shift >> 16);
    gtl_gte_start(gte, GTL_RTPS);
    const uint32_t marks = (z != vertex->z ? OUTSIDE_UNSURE | OUTSIDE_BEHIND : 0) |
                           (depth >= writer->draw_distance ? OUTSIDE_FAR : 0);
    vertex->out.uv = rounded_uv(vertex->uv);
    const uint32_t screen = gtl_gte_result(gte, GTL_SXY2);
    vertex->out.screen = screen;
    vertex->marks = marks | side_marks(&writer->screen, screen);
    const unsigned style = writer->style;
    color_corner(gte, writer->view, style, vertex->shade,
                 style & STYLE_FOGGED ? fog_weight(&writer->fog, depth) : 0, &vertex->out);
}

// As large as the GTE can take it.
void gtl_finish_vertex(const piece_writer *writer, piece_vertex *vertex) {
    gtl_gte_write(writer->gte, GTL_LZCS,
                  (uint32_t)(vertex->x ^ vertex->x >> 31) |
                      (uint32_t)(vertex->y ^ vertex->y >> 31) |
                      (uint32_t)max_i32(vertex->z, NEAREST) >> 1);
    finish_shifted(writer, vertex, gtl_gte_read(writer->gte, GTL_LZCR) - 1);
}

void gtl_finish_corner(const piece_writer *writer, piece_vertex *vertex) {
    const uint32_t half = 0x8000 << FRACTION_BITS;
    const uint32_t reach =
        ((uint32_t)vertex->x + half) | ((uint32_t)vertex->y + half) | (uint32_t)vertex->z;
    if (reach < 2 * half && vertex->z >> FRACTION_BITS >= writer->nearest_depth) {
        finish_shifted(writer, vertex, 16 - FRACTION_BITS);
    } else {
        gtl_finish_vertex(writer, vertex);
    }
}

static inline bool shows(const piece_writer *writer, uint32_t a, uint32_t b, uint32_t c) {
    return (int32_t)(twice_the_area(writer->gte, a, b, c) + writer->winding) >= 0;
}

void gtl_write_piece(piece_writer *writer, const piece_vertex *a, const piece_vertex *b,
                     const piece_vertex *c, const piece_vertex *d) {
    const uint32_t at_b = b->out.screen, at_c = c->out.screen;
    if (d && !shows(writer, at_c, at_b, d->out.screen)) {
        d = NULL;
    }
    if (!shows(writer, a->out.screen, at_b, at_c)) {
        if (!d) {
            return;
        }
        a = d, d = b, b = c, c = d, d = NULL;
    }
    gtl_draw_list *list = writer->list;
    const uint32_t triangles = d ? 2 : 1;
    if (!has_room(list, polygon_words(writer->style, 2 + triangles))) {
        list->stats.lost_pieces += triangles;
        return;
    }
    const int32_t left = writer->pieces_left;
    writer->pieces_left = left - (int32_t)triangles;
    if (writer->pieces_left < 0) {
        writer->pieces_left = min_i32(left, 0) - (int32_t)triangles;
        list->stats.lost_pieces += triangles;
        return;
    }
    list->stats.pieces += triangles;
    gtl_polygon_add(list, writer->slot, writer->style, &writer->texture, &a->out, &b->out, &c->out,
                    d ? &d->out : NULL);
}
