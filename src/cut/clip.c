#include "cut/piece.h"
#include "view/frustum.h"

// The near plane, then the four that keep polygons within the GPU's limits. Each can add a corner
// and make two vertices; one of each is spare, since rounding can dent a polygon.
enum { PLANES = 5, MOST_CORNERS = 3 + PLANES + 1, MOST_MADE = 2 * PLANES + 2, WEIGHT_BITS = 24 };

typedef struct clipped_polygon {
    const cut_vertex *corners[MOST_CORNERS];
    uint32_t count;
    cut_vertex made[MOST_MADE];
    uint32_t made_count;
} clipped_polygon;

// Positive inside. A vertex that needs no clipping is inside by decree, since a neighbour that is
// not clipped at all draws it where it is.
static inline int32_t distance_inside(const gtl_view *view, const cut_vertex *vertex, int plane) {
    int32_t distance = vertex->z - NEAREST;
    if (plane) {
        const gtl_view_side *side = &view->safe[plane > 2];
        int32_t offset = plane > 2 ? vertex->y : vertex->x;
        distance = (int32_t)(((int64_t)side->back * vertex->z -
                              (int64_t)side->outward * (plane & 1 ? offset : -offset)) >>
                             12);
    }
    return vertex->marks & OUTSIDE_UNSURE || distance > 0 ? distance : 0;
}

// part / whole, with WEIGHT_BITS of fraction.
static inline int32_t weight_of(uint32_t part, uint32_t whole) {
    while (whole >= 1u << 20) {
        part >>= 1, whole >>= 1;
    }
    part <<= WEIGHT_BITS / 2;
    return (int32_t)(part / whole << WEIGHT_BITS / 2 | (part % whole << WEIGHT_BITS / 2) / whole);
}

static inline int32_t between(int32_t from, int32_t to, int32_t weight) {
    return from + (int32_t)((int64_t)(to - from) * weight >> WEIGHT_BITS);
}

static inline uint32_t blend_bytes(uint32_t from, uint32_t to, uint32_t weight_of_256) {
    const uint32_t mask = 0x00FF00FF, keep = 256 - weight_of_256;
    uint32_t even = (from & mask) * keep + (to & mask) * weight_of_256 + 0x00800080;
    uint32_t odd = (from >> 8 & mask) * keep + (to >> 8 & mask) * weight_of_256 + 0x00800080;
    return (even >> 8 & mask) | (odd & ~mask);
}

// Always from the inner end, so that both faces on an edge get the same point.
static const cut_vertex *crossing(clipped_polygon *shape, const cut_vertex *in, int32_t inside,
                                  const cut_vertex *out, int32_t outside) {
    int32_t weight = weight_of((uint32_t)inside, (uint32_t)(inside - outside));
    cut_vertex *made = &shape->made[shape->made_count++];
    made->x = between(in->x, out->x, weight);
    made->y = between(in->y, out->y, weight);
    made->z = max_i32(between(in->z, out->z, weight), NEAREST);
    made->shade = blend_bytes(in->shade, out->shade, (uint32_t)weight >> (WEIGHT_BITS - 8));
    made->uv = (uint32_t)between((int32_t)(in->uv & 0xFFFF), (int32_t)(out->uv & 0xFFFF), weight) |
               (uint32_t)between((int32_t)(in->uv >> 16), (int32_t)(out->uv >> 16), weight) << 16;
    made->marks = OUTSIDE_UNSURE;
    return made;
}

static void clip_to_plane(const gtl_view *view, clipped_polygon *shape, int plane) {
    const cut_vertex *corners[MOST_CORNERS];
    int32_t distances[MOST_CORNERS], least = 0;
    uint32_t count = shape->count;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = shape->corners[i];
        distances[i] = distance_inside(view, corners[i], plane);
        least = min_i32(least, distances[i]);
    }
    if (least == 0) {
        return;
    }
    shape->count = 0;
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        uint32_t in = distances[i] < 0 ? last : i, out = i + last - in;
        if (distances[in] > 0 && distances[out] < 0 && shape->count < MOST_CORNERS &&
            shape->made_count < MOST_MADE) {
            shape->corners[shape->count++] =
                crossing(shape, corners[in], distances[in], corners[out], distances[out]);
        }
        if (distances[i] >= 0 && shape->count < MOST_CORNERS) {
            shape->corners[shape->count++] = corners[i];
        }
    }
}

// It lies on a plane or within all, but rounding may have left it a pixel past the limit.
static void settle(const cutter *cut, const cut_vertex *from, cut_vertex *vertex) {
    vertex->x = from->x, vertex->y = from->y, vertex->z = from->z;
    vertex->shade = from->shade, vertex->uv = from->uv;
    gtl_cut_project(cut, vertex);
    gtl_xy centre = cut->view->centre, at = gtl_xy_from_word(vertex->out.screen);
    vertex->out.screen = gtl_pair_word(
        (int16_t)clamp_i32(at.x, centre.x - SAFE_HALF_WIDTH, centre.x + SAFE_HALF_WIDTH),
        (int16_t)clamp_i32(at.y, centre.y - SAFE_HALF_HEIGHT, centre.y + SAFE_HALF_HEIGHT));
    finish_vertex(cut, vertex);
}

void gtl_cut_clip(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c) {
    if (a->marks & b->marks & c->marks & OUTSIDE_VIEW) {
        return;
    }
    clipped_polygon shape;
    shape.corners[0] = a, shape.corners[1] = b, shape.corners[2] = c;
    shape.count = 3;
    shape.made_count = 0;
    for (int plane = 0; (a->marks | b->marks | c->marks) & OUTSIDE_UNSURE && plane < PLANES;
         plane++) {
        clip_to_plane(cut->view, &shape, plane);
    }
    if (shape.count < 3) {
        return;
    }
    cut_vertex settled[MOST_CORNERS];
    const cut_vertex **at = shape.corners;
    unsigned shared = OUTSIDE_VIEW;
    for (uint32_t i = 0; i < shape.count; i++) {
        if (at[i]->marks & OUTSIDE_UNSURE) {
            settle(cut, at[i], &settled[i]);
            at[i] = &settled[i];
        }
        shared &= at[i]->marks;
    }
    for (uint32_t i = 1; !shared && i + 1 < shape.count; i += 2) {
        if (i + 2 < shape.count) {
            gtl_cut_emit(cut, at[0], at[i], at[i + 2], at[i + 1]);
        } else {
            gtl_cut_emit(cut, at[0], at[i], at[i + 1], NULL);
        }
    }
}
