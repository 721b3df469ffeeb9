#include "face/clip.h"

// The near plane, then the four that keep polygons within the GPU's limits. Each can add a corner
// and make two vertices; one of each is spare, since rounding can dent a polygon.
enum { PLANES = 5, MOST_CORNERS = 3 + PLANES + 1, MOST_MADE = 2 * PLANES + 2, WEIGHT_BITS = 24 };

typedef struct clipped_polygon {
    const piece_vertex *corners[MOST_CORNERS];
    uint32_t count;
    piece_vertex made[MOST_MADE + 3]; // and copies of the corners, to settle
    uint32_t made_count;
} clipped_polygon;

// Positive inside. A vertex that needs no clipping is inside by decree, since a neighbour that is
// not clipped at all draws it where it is.
static inline int32_t distance_inside(const gtl_view *view, const piece_vertex *vertex, int plane) {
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
static const piece_vertex *crossing(clipped_polygon *shape, const piece_vertex *in, int32_t inside,
                                    const piece_vertex *out, int32_t outside) {
    int32_t weight = weight_of((uint32_t)inside, (uint32_t)(inside - outside));
    piece_vertex *made = &shape->made[shape->made_count++];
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
    const piece_vertex *corners[MOST_CORNERS];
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
static const piece_vertex *settled(const piece_writer *writer, clipped_polygon *shape,
                                   const piece_vertex *from, bool made) {
    piece_vertex *vertex =
        &shape->made[made ? (uint32_t)(from - shape->made) : shape->made_count++];
    if (!made) {
        *vertex = *from;
    }
    gtl_finish_vertex(writer, vertex);
    gtl_xy centre = writer->view->centre, at = gtl_xy_from_word(vertex->out.screen);
    vertex->out.screen = gtl_pair_word(
        (int16_t)clamp_i32(at.x, centre.x - SAFE_HALF_WIDTH, centre.x + SAFE_HALF_WIDTH),
        (int16_t)clamp_i32(at.y, centre.y - SAFE_HALF_HEIGHT, centre.y + SAFE_HALF_HEIGHT));
    return vertex;
}

void gtl_clip_triangle(piece_writer *writer, const piece_vertex *a, const piece_vertex *b,
                       const piece_vertex *c) {
    clipped_polygon shape;
    shape.corners[0] = a, shape.corners[1] = b, shape.corners[2] = c;
    shape.count = 3;
    shape.made_count = 0;
    for (int plane = 0; (a->marks | b->marks | c->marks) & OUTSIDE_UNSURE && plane < PLANES;
         plane++) {
        clip_to_plane(writer->view, &shape, plane);
    }
    if (shape.count < 3) {
        return;
    }
    const piece_vertex **at = shape.corners;
    unsigned shared = OUTSIDE_VIEW;
    for (uint32_t i = 0; i < shape.count; i++) {
        if (at[i]->marks & OUTSIDE_UNSURE) {
            at[i] = settled(writer, &shape, at[i], at[i] != a && at[i] != b && at[i] != c);
        }
        shared &= at[i]->marks;
    }
    for (uint32_t i = 1; !shared && i + 1 < shape.count; i += 2) {
        if (i + 2 < shape.count) {
            gtl_write_piece(writer, at[0], at[i], at[i + 2], at[i + 1]);
        } else {
            gtl_write_piece(writer, at[0], at[i], at[i + 1], NULL);
        }
    }
}

void gtl_clip_face(gtl_gte *gte, cutter *cut, const face_run *run, const gtl_cluster *cluster,
                   uint32_t index) {
    const gtl_face *face = face_of(run, cluster, index);
    gtl_point at[4];
    const uint32_t facing = gtl_place_corners(gte, run, cluster, index, at);
    if (!facing) {
        return;
    }
    run->view->list->stats.drawn += facing;
    run->view->list->stats.cut += facing;
    piece_writer writer;
    gtl_piece_writer_init(&writer, gte, cut->view, run->view->list);
    writer.pieces_left = cut->pieces_left;
    writer.style = style_of(run, cluster, index);
    writer.winding = run->winding;
    writer.texture = run->texture;
    const column translation = {gtl_gte_read(gte, GTL_TRX), gtl_gte_read(gte, GTL_TRY),
                                gtl_gte_read(gte, GTL_TRZ)};
    const bool lone = face->positions[3] == face->positions[2];
    const bool quad = !lone && is_one_polygon(face, writer.style);
    piece_vertex corners[4];
    for (int half = 0; half < (lone ? 1 : 2); half++) {
        for (int i = quad && half ? 3 : half; i < half + 3; i++) {
            const uint32_t shade = face->shades[writer.style & STYLE_SMOOTH ? i : 2 * half];
            const gtl_uv uv = writer.style & STYLE_TEXTURED
                                  ? run->geometry->uvs[cluster->first_uvs + index].corners[i]
                                  : (gtl_uv){0, 0};
            set_corner(&corners[i], at[i], gtl_color_word(run->cache->colors[shade]),
                       uv.u | (uint32_t)uv.v << 8);
            gtl_finish_corner(&writer, &corners[i]);
        }
        const piece_vertex *a = &corners[3 * half], *b = &corners[1 + half],
                           *c = &corners[2 - half];
        if (!(a->marks & b->marks & c->marks & OUTSIDE_VIEW)) {
            writer.slot = slot_of(run, cluster, index,
                                  (b->z + c->z + (quad ? 0 : a->z)) >> FRACTION_BITS, quad);
            gtl_clip_triangle(&writer, a, b, c);
        }
    }
    cut->pieces_left = writer.pieces_left;
    gtl_gte_write(gte, GTL_TRX, translation.x);
    gtl_gte_write(gte, GTL_TRY, translation.y);
    gtl_gte_write(gte, GTL_TRZ, translation.z);
}
