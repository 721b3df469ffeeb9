#include "face/split_search.h"

#include "draw/limits.h"
#include "face/edge_rule.h"
#include "face/split_queue.h"
#include "face/tolerance.h"

enum {
    MOST_STRAY = 128, // pixels; what would stray more is mostly out of view
    FOG_SPLITS = GTL_SPLIT_FOG_0_1 | GTL_SPLIT_FOG_2_0 | GTL_SPLIT_FOG_1_2,
};

// Of the five edges, in the order of the GTL_SPLIT_ bits, as shifts of a face's positions.
static const uint8_t EDGE_ENDS[5][2] = {{0, 8}, {8, 24}, {24, 16}, {16, 0}, {8, 16}};

static bool fog_bends_on_face(const cutter *cut, const vertex_cache *cache, uint32_t word) {
    const gtl_view_fog *fog = &cut->view->fog_ramp;
    for (int i = 0; i < 5; i++) {
        const uint32_t from = word >> EDGE_ENDS[i][0] & 0xFF, to = word >> EDGE_ENDS[i][1] & 0xFF;
        const int32_t at_from = cache->depth[from].z, at_to = cache->depth[to].z;
        if ((int32_t)magnitude(at_from - at_to) > even_fog_span(fog) &&
            gtl_fog_bends(fog, at_from, at_to,
                          screen_length(cache->screen[from], cache->screen[to]),
                          cut->queue.tolerance)) {
            return true;
        }
    }
    return false;
}

// No edge of this length is halved, but for fog, if its nearer end is deeper.
static inline uint32_t deepest_halved(const gtl_view *view, uint32_t longest) {
    return longest < UINT16_MAX ? (longest << 12) / view->split_scale + 1 : UINT32_MAX / 4;
}

// The cache's word for a position: its depth, and its marks in the top byte.
static inline uint32_t depth_word(const vertex_cache *cache, uint32_t position) {
    return whole_word(*(const aliased_word *)&cache->depth[position & 0xFF]);
}

enum { MARKS_SHIFT = 24 };

// Keeps the faces in view that have an unsure corner, or that span more depth than `even_span`, or
// more than the square of their nearest depth over `weight`. Returns the end of their indices.
__attribute__((noinline)) static uint8_t *find_near_faces(const vertex_cache *cache,
                                                          const gtl_face *face, uint32_t count,
                                                          uint8_t *near, uint32_t deepest,
                                                          uint32_t weight, int32_t even_span) {
    for (uint32_t index = 0; index != count; index++, face++) {
        const uint32_t word = whole_word(*(const aliased_word *)face->positions);
        const uint32_t b = depth_word(cache, word >> 8);
        if ((b & 0xFFFF) > deepest) {
            continue;
        }
        const uint32_t a = depth_word(cache, word), c = depth_word(cache, word >> 16),
                       d = depth_word(cache, word >> 24);
        if (a & b & c & d & OUTSIDE_VIEW << MARKS_SHIFT) {
            continue;
        }
        int32_t nearest = a & 0xFFFF, farthest = d & 0xFFFF;
        int32_t nearer = b & 0xFFFF, farther = c & 0xFFFF;
        if (nearest > farthest) {
            nearest = farthest, farthest = a & 0xFFFF;
        }
        if (nearer > farther) {
            nearer = farther, farther = b & 0xFFFF;
        }
        nearest = min_i32(nearest, nearer);
        const int32_t span = max_i32(farthest, farther) - nearest;
        const uint32_t square = (uint32_t)nearest * (uint32_t)nearest;
        if ((a | b | c | d) & OUTSIDE_UNSURE << MARKS_SHIFT || span > even_span ||
            (uint64_t)(uint32_t)span * weight > square) {
            *near++ = (uint8_t)index;
        }
    }
    return near;
}

typedef struct edge_end {
    gtl_xy screen;
    int32_t depth;
} edge_end;

ALWAYS_INLINE edge_end end_at(const vertex_cache *cache, uint32_t position) {
    return (edge_end){cache->screen[position & 0xFF], cache->depth[position & 0xFF].z};
}

// The rule's allowance for an edge is that for twice its nearer end, and `slack` times its span.
ALWAYS_INLINE int32_t strain(edge_end from, edge_end to, int32_t slack) {
    return (screen_length(from.screen, to.screen) - slack) *
           (int32_t)magnitude(from.depth - to.depth);
}

// About the pixels by which a face's worst edge strays, if it may be more than the tolerance.
__attribute__((noinline)) static uint32_t stray_of(const vertex_cache *cache, uint32_t word,
                                                   uint32_t tolerance) {
    const int32_t slack = allowance_at(1, tolerance);
    const edge_end b = end_at(cache, word >> 8), c = end_at(cache, word >> 16);
    int32_t worst = strain(b, c, slack), nearest = min_i32(b.depth, c.depth);
    for (uint32_t position = word & 0xFF;; position = word >> 24) {
        const edge_end corner = end_at(cache, position);
        worst = max_i32(worst, max_i32(strain(corner, b, slack), strain(corner, c, slack)));
        nearest = min_i32(nearest, corner.depth);
        if (position == word >> 24 || word >> 24 == (word >> 16 & 0xFF)) {
            break;
        }
    }
    if (worst < allowance_at(2 * nearest, tolerance)) {
        return 0;
    }
    return (uint32_t)min_i32(worst / (2 * (b.depth + c.depth) + 1) + 1, MOST_STRAY);
}

uint32_t gtl_find_split_faces(const cutter *cut, const face_run *run, const gtl_cluster *cluster,
                              found_face found[CUT_FACES]) {
    const gtl_view *view = cut->view;
    const vertex_cache *cache = run->cache;
    const gtl_face *faces = face_of(run, cluster, 0);
    const uint8_t *all_splits = &run->geometry->splits[cluster->first_splits];
    const uint32_t longest = cut->queue.longest, deepest = deepest_halved(view, longest);
    const bool bends = cut->queue.in_fog;
    const uint32_t tolerance = cut->queue.tolerance;
    uint8_t near[CUT_FACES];
    const uint8_t *end = find_near_faces(
        cache, faces, (uint32_t)cluster->smooth_face_count + cluster->flat_face_count, near,
        bends ? UINT32_MAX : deepest + longest,
        longest < UINT16_MAX ? (deepest << 8) / view->split_scale * 16 + 16 : UINT32_MAX,
        bends ? even_fog_span(&view->fog_ramp) : INT32_MAX);
    found_face *next = found;
    for (const uint8_t *each = near; each != end; each++) {
        const uint32_t index = *each, splits = all_splits[index];
        const uint32_t word = whole_word(*(const aliased_word *)faces[index].positions);
        const bool unsure = has_unsure_corner(cache, word);
        const uint32_t stray =
            splits & ~(uint32_t)FOG_SPLITS ? stray_of(cache, word, tolerance) : 0;
        if (stray || (splits && (unsure || (bends && fog_bends_on_face(cut, cache, word))))) {
            *next++ = (found_face){(uint8_t)index, (uint8_t)splits, (uint8_t)stray, unsure};
        }
    }
    return (uint32_t)(next - found);
}

static inline uint32_t stretched(uint32_t length, uint32_t stretch) {
    return multiply_high(stretch << 8, length << 12) + 2;
}

bool gtl_may_subdivide(gtl_gte *gte, cutter *cut, const gtl_cluster *cluster) {
    const gtl_view *view = cut->view;
    const uint32_t edge = cluster->longest_edge < 1u << 17 ? cluster->longest_edge : 1u << 17;
    const uint32_t longest = (uint32_t)min_i32((int32_t)stretched(edge, cut->stretch), UINT16_MAX);
    const gtl_sphere *bounds = &cluster->bounds;
    const int32_t middle = view_position(gte, &(gtl_vec3){bounds->x, bounds->y, bounds->z, 0}).z;
    const int32_t radius = (int32_t)stretched(bounds->radius, cut->stretch) + 2;
    const gtl_view_fog *fog = &view->fog_ramp;
    const bool in_fog = fog->range &&
                        ((int32_t)longest > even_fog_span(fog) || longest == UINT16_MAX) &&
                        middle + radius > fog->start && middle - radius < fog->start + fog->range;
    split_queue *queue = &cut->queue;
    queue->longest = 0;
    if (!in_fog && middle - radius > (int32_t)deepest_halved(view, longest)) {
        return false;
    }
    if (queue->start) {
        gtl_fit_tolerance(cut);
    } else {
        *queue = (split_queue){.start = view->list->end,
                               .tolerance = least_tolerance(&view->limits) * TOLERANCE_STEPS,
                               .levels = view->limits.max_levels};
        cut->queue_faces = gtl_queue_faces;
    }
    queue->longest = longest;
    queue->in_fog = in_fog;
    return queue->levels;
}
