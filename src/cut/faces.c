#include "cut/cut.h"
#include "cut/piece.h"
#include "cut/split_rule.h"

// In whole units: what keeps every sum and difference of coordinates within 32 bits.
enum { FARTHEST_COORDINATE = 1 << 24 };

typedef struct range {
    int32_t low, high;
} range;

static inline range range_of(int32_t a, int32_t b, int32_t c, int32_t d) {
    range first = {min_i32(a, b), max_i32(a, b)}, second = {min_i32(c, d), max_i32(c, d)};
    return (range){min_i32(first.low, second.low), max_i32(first.high, second.high)};
}

bool gtl_mark_faces_to_split(const mesh_draw *draw, const gtl_cluster *cluster) {
    const gtl_view *view = draw->view;
    if (!view->limits.max_levels) {
        return false;
    }
    vertex_cache *cache = draw->run.cache;
    uint32_t edge =
        (uint32_t)((uint64_t)(cluster->longest_edge & 0xFFFFF) * draw->frame->stretch >> 12);
    uint32_t farthest = farthest_split(view, edge + 2);
    const gtl_face *faces = face_of(&draw->run, cluster, 0);
    uint32_t count = (uint32_t)cluster->smooth_face_count + cluster->flat_face_count;
    bool marked = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t word = *(const aliased_word *)faces[i].positions;
        uint32_t a = word & 0xFF, b = word >> 8 & 0xFF, c = word >> 16 & 0xFF, d = word >> 24;
        const cached_depth *depth = cache->depth;
        if (depth[b].z > farthest + edge && farthest != UINT32_MAX) {
            continue;
        }
        if (depth[a].outside & depth[b].outside & depth[c].outside & depth[d].outside &
            OUTSIDE_VIEW) {
            continue;
        }
        const gtl_xy *at = cache->screen;
        range z = range_of(depth[a].z, depth[b].z, depth[c].z, depth[d].z);
        range x = range_of(at[a].x, at[b].x, at[c].x, at[d].x);
        range y = range_of(at[a].y, at[b].y, at[c].y, at[d].y);
        if (must_split(view, (uint32_t)z.low, (uint32_t)z.high,
                       (uint32_t)max_i32(x.high - x.low, y.high - y.low)) &&
            draw->geometry->splits[cluster->first_splits + i]) {
            cache->depth[b].outside |= OUTSIDE_SPLIT;
            marked = true;
        }
    }
    return marked;
}

static inline bool cached_edge_splits(const gtl_view *view, const vertex_cache *cache, uint32_t a,
                                      uint32_t b) {
    gtl_xy from = cache->screen[a], to = cache->screen[b];
    int32_t at_a = cache->depth[a].z, at_b = cache->depth[b].z;
    return must_split(view, (uint32_t)min_i32(at_a, at_b), (uint32_t)max_i32(at_a, at_b),
                      screen_length(from, to));
}

// Exactly, for a face whose corners are all sure.
static bool has_edge_to_split(const gtl_view *view, const vertex_cache *cache, const uint8_t at[4],
                              unsigned allowed) {
    static const uint8_t ends[5][2] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}, {1, 2}};
    allowed |= at[2] != at[3] ? GTL_SPLIT_1_2 : 0;
    for (int edge = 4; edge >= 0; edge--) {
        if (allowed >> edge & 1 &&
            cached_edge_splits(view, cache, at[ends[edge][0]], at[ends[edge][1]])) {
            return true;
        }
    }
    return false;
}

// What the faces of one cluster share.
typedef struct cluster_cutter {
    cutter cut;
    const gtl_cluster *cluster;
    uint32_t front_winding;
    column translation; // TR, which projecting a piece overwrites
} cluster_cutter;

static inline int32_t with_fraction(uint32_t rotated, uint32_t translation) {
    return clamp_i32((int32_t)(rotated + translation), -FARTHEST_COORDINATE, FARTHEST_COORDINATE) *
           (1 << FRACTION_BITS);
}

// All but its colours. A position that the GTE projected truly stays on that very pixel.
static void place_corner(const cluster_cutter *work, uint32_t position, cut_vertex *vertex) {
    const face_run *run = work->cut.run;
    gtl_gte *gte = work->cut.gte;
    gtl_gte_load_vector(gte, GTL_VXY0, &run->positions[work->cluster->first_position + position]);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, NONE) | GTL_SF);
    vertex->marks = run->cache->depth[position].outside & ~(unsigned)OUTSIDE_SPLIT;
    vertex->out.screen = gtl_xy_word(run->cache->screen[position]);
    vertex->x = with_fraction(gtl_gte_result(gte, GTL_MAC1), work->translation.x);
    vertex->y = with_fraction(gtl_gte_result(gte, GTL_MAC2), work->translation.y);
    vertex->z = with_fraction(gtl_gte_result(gte, GTL_MAC3), work->translation.z);
    if (vertex->marks & OUTSIDE_UNSURE) {
        gtl_cut_project(&work->cut, vertex);
    }
}

static inline column shrunk(int32_t x, int32_t y, int32_t z) {
    uint32_t size = magnitude(x) | magnitude(y) | magnitude(z);
    while (size >= 1u << 14) {
        x >>= 1, y >>= 1, z >>= 1, size >>= 1;
    }
    return (column){(uint32_t)x, (uint32_t)y, (uint32_t)z};
}

typedef enum facing { FACES_AWAY, NEARLY_EDGE_ON, FACES_EYE } facing;

// In space, since a corner may have no place on the screen. Seen nearly edge on, a face that looks
// away can still have pieces that rounding turns over, and that a neighbour's edge relies on.
static facing facing_of(const face_run *run, const cut_vertex *a, const cut_vertex *b,
                        const cut_vertex *c) {
    column u = shrunk(b->x - a->x, b->y - a->y, b->z - a->z);
    column v = shrunk(c->x - a->x, c->y - a->y, c->z - a->z);
    column normal = shrunk((int32_t)(u.y * v.z - u.z * v.y), (int32_t)(u.z * v.x - u.x * v.z),
                           (int32_t)(u.x * v.y - u.y * v.x));
    column at = shrunk(a->x, a->y, a->z);
    int32_t side = (int32_t)(normal.x * at.x + normal.y * at.y + normal.z * at.z);
    if ((int32_t)((uint32_t)side + run->winding) >= 0) {
        return FACES_EYE;
    }
    uint32_t lengths =
        (magnitude((int32_t)normal.x) | magnitude((int32_t)normal.y) |
         magnitude((int32_t)normal.z)) *
        (magnitude((int32_t)at.x) | magnitude((int32_t)at.y) | magnitude((int32_t)at.z));
    return magnitude(side) > lengths / 64 ? FACES_AWAY : NEARLY_EDGE_ON;
}

// `count` of the face's corners from `first` on, which are placed.
static void cut_polygon(cluster_cutter *work, uint32_t index, cut_vertex corners[4], uint32_t first,
                        uint32_t count, unsigned allowed) {
    cutter *cut = &work->cut;
    const face_run *run = cut->run;
    const cut_vertex *a = &corners[3 * first], *b = &corners[1 + first], *c = &corners[2 - first];
    const cut_vertex *d = count == 4 ? &corners[3] : NULL;
    facing ahead = facing_of(run, a, b, c), behind = d ? facing_of(run, d, c, b) : FACES_AWAY;
    if (ahead == FACES_AWAY && behind == FACES_AWAY) {
        return;
    }
    const gtl_face *face = face_of(run, work->cluster, index);
    for (uint32_t i = first; i < first + count; i++) {
        cut_vertex *vertex = &corners[i];
        vertex->shade = gtl_color_word(
            run->cache->colors[face->shades[cut->style & STYLE_SMOOTH ? i : 2 * first]]);
        vertex->uv = 0;
        if (cut->style & STYLE_TEXTURED) {
            gtl_uv uv = run->uvs[work->cluster->first_uvs + index].corners[i];
            vertex->uv = (uint32_t)uv.u << 8 | (uint32_t)uv.v << 24;
        }
        if (!(vertex->marks & OUTSIDE_UNSURE)) {
            finish_vertex(cut, vertex);
        }
    }
    // The pieces share their face's slot, for which its nudge was chosen.
    int32_t depth_sum = (b->z + c->z + (d ? 0 : a->z)) >> FRACTION_BITS;
    cut->slot = slot_of(run, work->cluster, index, depth_sum, d);
    uint32_t pieces = cut->pieces_left;
    gtl_cut_split(cut, a, b, c, d, allowed);
    pieces -= cut->pieces_left;

    gtl_draw_stats *stats = &run->list->stats;
    uint32_t shown = pieces ? (uint32_t)(ahead == FACES_EYE) + (behind == FACES_EYE) : 0;
    stats->drawn += shown;
    stats->cut += shown;
    stats->pieces += pieces;
}

static void cut_face(cluster_cutter *work, uint32_t index, unsigned allowed) {
    const face_run *run = work->cut.run;
    const gtl_face *face = face_of(run, work->cluster, index);
    uint32_t count = face->positions[3] == face->positions[2] ? 3 : 4;
    cut_vertex corners[4];
    unsigned shared = OUTSIDE_VIEW;
    for (uint32_t i = 0; i < count; i++) {
        place_corner(work, face->positions[i], &corners[i]);
        shared &= corners[i].marks;
    }
    if (shared) {
        run->list->stats.out_of_view += run->winding == work->front_winding ? count - 2 : 0;
        return;
    }
    work->cut.style = style_of(run, work->cluster, index);
    if (count == 3 || is_one_polygon(face, work->cut.style)) {
        cut_polygon(work, index, corners, 0, count, allowed);
        return;
    }
    // The second goes as corners 3, 2, 1, which gives its edges the first one's names.
    cut_polygon(work, index, corners, 0, 3,
                allowed & (GTL_SPLIT_0_1 | GTL_SPLIT_1_2 | GTL_SPLIT_2_0));
    cut_polygon(work, index, corners, 1, 3,
                (allowed & GTL_SPLIT_3_2 ? GTL_SPLIT_0_1 : 0) | (allowed & GTL_SPLIT_1_2) |
                    (allowed & GTL_SPLIT_1_3 ? GTL_SPLIT_2_0 : 0));
}

void gtl_cut_faces(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                   const gtl_face *const *faces, uint32_t count) {
    const face_run *run = &draw->run;
    uint32_t most = draw->view->limits.max_pieces;
    cluster_cutter work;
    work.cut.gte = gte;
    work.cut.view = draw->view;
    work.cut.run = run;
    work.cut.pieces_left = most - (run->list->stats.pieces - draw->pieces);
    work.cut.reserve = most / 4;
    work.cluster = cluster;
    work.front_winding = draw->frame->mirrored ? WINDING_ANTICLOCKWISE : WINDING_CLOCKWISE;
    work.translation.x = gtl_gte_read(gte, GTL_TRX);
    work.translation.y = gtl_gte_read(gte, GTL_TRY);
    work.translation.z = gtl_gte_read(gte, GTL_TRZ);
    const cached_depth *depth = run->cache->depth;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *at = faces[i]->positions;
        uint32_t index = (uint32_t)(faces[i] - face_of(run, cluster, 0));
        unsigned allowed = cluster->flags & GTL_CLUSTER_SPLITS && draw->view->limits.max_levels
                               ? draw->geometry->splits[cluster->first_splits + index]
                               : 0;
        unsigned marks = depth[at[0]].outside | depth[at[1]].outside | depth[at[2]].outside |
                         depth[at[3]].outside;
        if (marks & OUTSIDE_UNSURE ||
            (allowed && has_edge_to_split(draw->view, run->cache, at, allowed))) {
            cut_face(&work, index, allowed);
        } else {
            gtl_faces_draw_one(gte, run, cluster, index);
        }
    }
    gtl_gte_write(gte, GTL_TRX, work.translation.x);
    gtl_gte_write(gte, GTL_TRY, work.translation.y);
    gtl_gte_write(gte, GTL_TRZ, work.translation.z);
}
