#include "face/clip.h"

#include "face/packet.h"
#include "face/space.h"
#include "math/matrix_words.h"

enum { FRACTION_BITS = 4, NEAREST = GTL_NEAREST_DEPTH << FRACTION_BITS };

typedef struct clip_vertex {
    polygon_corner
        out;         // valid unless it is OUTSIDE_UNSURE, which here means that it needs clipping
    int32_t x, y, z; // in view space, with FRACTION_BITS
    uint32_t shade;
    uint32_t uv; // U and V with 8 fraction bits, in the two halves
    uint32_t marks;
} clip_vertex;

// What the pieces of one face share.
typedef struct clipper {
    gtl_gte *gte;
    cutter *cut;
    const face_run *run;
    uint32_t *slot;
    unsigned style;
} clipper;

// Sets the marks and the screen position from the coordinates. Changes TR.
static void project(const clipper *clip, clip_vertex *vertex) {
    int32_t x = vertex->x, y = vertex->y, z = vertex->z;
    if (z < NEAREST) {
        vertex->marks = OUTSIDE_UNSURE | OUTSIDE_BEHIND;
        vertex->out.screen = 0;
        return;
    }
    // Projection ignores scale, so the point goes to the GTE as large as it can take it. With V0
    // zero, RTPS projects TR whatever the rotation.
    gtl_gte *gte = clip->gte;
    gtl_gte_write(gte, GTL_LZCS, magnitude(x) | magnitude(y) | (uint32_t)z >> 1);
    gtl_gte_write(gte, GTL_VXY0, 0);
    gtl_gte_write(gte, GTL_VZ0, 0);
    int32_t shift = (int32_t)gtl_gte_read(gte, GTL_LZCR) - 1;
    gtl_gte_write(gte, GTL_TRX, (uint32_t)((int32_t)((uint32_t)x << shift) >> 16));
    gtl_gte_write(gte, GTL_TRY, (uint32_t)((int32_t)((uint32_t)y << shift) >> 16));
    gtl_gte_write(gte, GTL_TRZ, (uint32_t)z << shift >> 16);
    gtl_gte_start(gte, GTL_RTPS);
    const gtl_view_screen limits = clip->cut->view->screen;
    uint32_t screen = gtl_gte_result(gte, GTL_SXY2);
    vertex->out.screen = screen;
    vertex->marks = side_marks(&limits, screen);
}

// Sets the colours and the UV that are drawn.
static void finish_vertex(const clipper *clip, clip_vertex *vertex) {
    uint32_t fog = clip->style & STYLE_FOGGED
                       ? fog_weight(&clip->cut->view->fog_ramp, vertex->z >> FRACTION_BITS)
                       : 0;
    color_corner(clip->gte, clip->style, vertex->shade, fog, &vertex->out);
    vertex->out.uv = rounded_uv(vertex->uv);
}

// Culls a quad, or a triangle if `d` is null, and draws what shows.
static void emit(const clipper *clip, const clip_vertex *a, const clip_vertex *b,
                 const clip_vertex *c, const clip_vertex *d) {
    uint32_t at_b = b->out.screen, at_c = c->out.screen;
    if (d && !is_shown(clip->gte, clip->run, at_c, at_b, d->out.screen)) {
        d = NULL;
    }
    if (!is_shown(clip->gte, clip->run, a->out.screen, at_b, at_c)) {
        if (!d) {
            return;
        }
        a = b, b = c, c = d, d = NULL;
    }
    gtl_draw_list *list = clip->run->list;
    uint32_t triangles = d ? 2 : 1;
    if (clip->cut->pieces_left < (int32_t)triangles ||
        !has_room(list, polygon_words(clip->style, 2 + triangles))) {
        list->stats.lost_pieces += triangles;
        return;
    }
    clip->cut->pieces_left -= (int32_t)triangles;
    list->stats.pieces += triangles;
    gtl_polygon_add(list, clip->slot, clip->style, &clip->run->texture, &a->out, &b->out, &c->out,
                    d ? &d->out : NULL);
}

// The near plane, then the four that keep polygons within the GPU's limits. Each can add a corner
// and make two vertices; one of each is spare, since rounding can dent a polygon.
enum { PLANES = 5, MOST_CORNERS = 3 + PLANES + 1, MOST_MADE = 2 * PLANES + 2, WEIGHT_BITS = 24 };

typedef struct clipped_polygon {
    const clip_vertex *corners[MOST_CORNERS];
    uint32_t count;
    clip_vertex made[MOST_MADE];
    uint32_t made_count;
} clipped_polygon;

// Positive inside. A vertex that needs no clipping is inside by decree, since a neighbour that is
// not clipped at all draws it where it is.
static inline int32_t distance_inside(const gtl_view *view, const clip_vertex *vertex, int plane) {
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
static const clip_vertex *crossing(clipped_polygon *shape, const clip_vertex *in, int32_t inside,
                                   const clip_vertex *out, int32_t outside) {
    int32_t weight = weight_of((uint32_t)inside, (uint32_t)(inside - outside));
    clip_vertex *made = &shape->made[shape->made_count++];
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
    const clip_vertex *corners[MOST_CORNERS];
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
static void settle(const clipper *clip, const clip_vertex *from, clip_vertex *vertex) {
    vertex->x = from->x, vertex->y = from->y, vertex->z = from->z;
    vertex->shade = from->shade, vertex->uv = from->uv;
    project(clip, vertex);
    gtl_xy centre = clip->cut->view->centre, at = gtl_xy_from_word(vertex->out.screen);
    vertex->out.screen = gtl_pair_word(
        (int16_t)clamp_i32(at.x, centre.x - SAFE_HALF_WIDTH, centre.x + SAFE_HALF_WIDTH),
        (int16_t)clamp_i32(at.y, centre.y - SAFE_HALF_HEIGHT, centre.y + SAFE_HALF_HEIGHT));
    finish_vertex(clip, vertex);
}

static void clip_triangle(const clipper *clip, const clip_vertex *a, const clip_vertex *b,
                          const clip_vertex *c) {
    if (a->marks & b->marks & c->marks & OUTSIDE_VIEW) {
        return;
    }
    clipped_polygon shape;
    shape.corners[0] = a, shape.corners[1] = b, shape.corners[2] = c;
    shape.count = 3;
    shape.made_count = 0;
    for (int plane = 0; (a->marks | b->marks | c->marks) & OUTSIDE_UNSURE && plane < PLANES;
         plane++) {
        clip_to_plane(clip->cut->view, &shape, plane);
    }
    if (shape.count < 3) {
        return;
    }
    clip_vertex settled[MOST_CORNERS];
    const clip_vertex **at = shape.corners;
    unsigned shared = OUTSIDE_VIEW;
    for (uint32_t i = 0; i < shape.count; i++) {
        if (at[i]->marks & OUTSIDE_UNSURE) {
            settle(clip, at[i], &settled[i]);
            at[i] = &settled[i];
        }
        shared &= at[i]->marks;
    }
    for (uint32_t i = 1; !shared && i + 1 < shape.count; i += 2) {
        if (i + 2 < shape.count) {
            emit(clip, at[0], at[i], at[i + 2], at[i + 1]);
        } else {
            emit(clip, at[0], at[i], at[i + 1], NULL);
        }
    }
}

void gtl_clip_face(gtl_gte *gte, cutter *cut, const face_run *run, const gtl_cluster *cluster,
                   uint32_t index) {
    const gtl_face *face = face_of(run, cluster, index);
    const vertex_cache *cache = run->cache;
    clipper clip = {gte, cut, run, NULL, style_of(run, cluster, index)};
    clip_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        uint32_t position = face->positions[i];
        gtl_point at =
            view_position(gte, &run->arrays.positions[cluster->first_position + position]);
        corners[i].x = at.x * (1 << FRACTION_BITS);
        corners[i].y = at.y * (1 << FRACTION_BITS);
        corners[i].z = at.z * (1 << FRACTION_BITS);
        corners[i].marks = cache->depth[position].outside;
        corners[i].out.screen = gtl_xy_word(cache->screen[position]);
        corners[i].uv = 0;
        if (clip.style & STYLE_TEXTURED) {
            gtl_uv uv = run->arrays.uvs[cluster->first_uvs + index].corners[i];
            corners[i].uv = (uint32_t)uv.u << 8 | (uint32_t)uv.v << 24;
        }
    }
    column translation = {gtl_gte_read(gte, GTL_TRX), gtl_gte_read(gte, GTL_TRY),
                          gtl_gte_read(gte, GTL_TRZ)};
    // A position that the GTE projected truly stays on that very pixel.
    for (int i = 0; i < 4; i++) {
        if (corners[i].marks & OUTSIDE_UNSURE) {
            project(&clip, &corners[i]);
        }
    }
    const bool lone = face->positions[3] == face->positions[2];
    const bool quad = !lone && is_one_polygon(face, clip.style);
    for (int half = 0; half < (lone ? 1 : 2); half++) {
        for (int i = quad && half ? 3 : half; i < half + 3; i++) {
            corners[i].shade = gtl_color_word(
                cache->colors[face->shades[clip.style & STYLE_SMOOTH ? i : 2 * half]]);
            if (!(corners[i].marks & OUTSIDE_UNSURE)) {
                finish_vertex(&clip, &corners[i]);
            }
        }
        const clip_vertex *a = &corners[3 * half], *b = &corners[1 + half], *c = &corners[2 - half];
        clip.slot =
            slot_of(run, cluster, index, (b->z + c->z + (quad ? 0 : a->z)) >> FRACTION_BITS, quad);
        clip_triangle(&clip, a, b, c);
    }
    gtl_gte_write(gte, GTL_TRX, translation.x);
    gtl_gte_write(gte, GTL_TRY, translation.y);
    gtl_gte_write(gte, GTL_TRZ, translation.z);
}
