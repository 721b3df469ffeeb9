#include "draw/work.h"
#include "face/clip.h"
#include "face/grid.h"
#include "math/matrix_words.h"
#include "vertex/passes.h"

// The faces of one cluster, or of one batch of pieces.
typedef struct generation {
    cutter *cut;
    face_run *run;
    const gtl_cluster *cluster;
    uint32_t levels; // of halving that are still allowed
    bool of_pieces;
} generation;

static bool draw_marked(gtl_gte *gte, const generation *faces, put_off_face *put_off);

// Subdivision leaves these pieces to the clipper, without which whole faces would be lost.
static inline int32_t clipping_reserve(const cutter *cut) {
    return (int32_t)(cut->view->limits.max_pieces / 8);
}

// The plain loop counts as drawn what is here pieces. Pass the counts from before it.
static inline void count_as_pieces(cutter *cut, gtl_draw_stats *stats, uint32_t drawn,
                                   uint32_t no_room) {
    cut->pieces_left -= (int32_t)(stats->drawn - drawn);
    stats->pieces += stats->drawn - drawn;
    stats->lost_pieces += stats->no_room - no_room;
    stats->drawn = drawn;
    stats->no_room = no_room;
}

static inline void draw_plain(gtl_gte *gte, const generation *faces) {
    gtl_draw_stats *stats = &faces->run->list->stats;
    uint32_t drawn = stats->drawn, no_room = stats->no_room;
    draw_plain_faces(gte, faces->run, faces->cluster);
    if (faces->of_pieces) {
        count_as_pieces(faces->cut, stats, drawn, no_room);
    }
}

// The run is the parent's, and is put back as it was.
static void draw_batch(gtl_gte *gte, const generation *parent, grid_batch *batch, bool smooth) {
    cutter *cut = parent->cut;
    face_run *run = parent->run;
    gtl_cluster *cluster = &batch->cluster;
    uint32_t count = batch->position_count;
    cluster->smooth_face_count = smooth ? (uint8_t)batch->face_count : 0;
    cluster->flat_face_count = smooth ? 0 : (uint8_t)batch->face_count;
    cluster->flags = GTL_CLUSTER_NUDGED | (batch->splits ? GTL_CLUSTER_SPLITS : 0);
    cut->pieces_left += 2 * (int32_t)batch->face_count; // set aside while the batch grew

    const face_arrays arrays = run->arrays;
    const uint32_t style = run->style;
    run->arrays = (face_arrays){(const gtl_vec3 *)(const void *)batch->positions,
                                NULL,
                                batch->faces,
                                batch->uvs,
                                (uintptr_t)batch->nudges,
                                batch->allowed};
    run->style = smooth ? style | STYLE_SHORTCUT : style & ~(uint32_t)STYLE_SHORTCUT;
    project_positions(gte, run->cache, run->arrays.positions, count);
    unsigned marks = gtl_cache_mark_outside(run->cache, cut->view, count, cut->wide);
    REPORT_WORK(run->list, .batches = 1, .batch_positions = count);
    if (!(marks & MARKED_ALL_OUT)) {
        generation pieces = {cut, run, cluster, parent->levels > 2 ? parent->levels - 2 : 0, true};
        if (batch->splits && gtl_mark_faces_to_split(cut, run, cluster)) {
            marks = MARKED_SOME;
        }
        put_off_face put_off[GRID_FACES];
        if (marks) {
            draw_marked(gte, &pieces, put_off);
        } else {
            draw_plain(gte, &pieces);
        }
    }
    run->arrays = arrays;
    run->style = style;
    batch->position_count = batch->face_count = 0;
    batch->splits = false;
}

// `corners` has a byte for each of the polygon's four: which of the face's it is.
static inline void gather(const generation *faces, uint32_t index, uint32_t corners, int half,
                          const gtl_color *colors, grid_source *source) {
    const face_arrays *arrays = &faces->run->arrays;
    const gtl_cluster *cluster = faces->cluster;
    const aliased_word *face = (const aliased_word *)face_of(faces->run, cluster, index);
    const gtl_vec3 *positions = &arrays->positions[cluster->first_position];
    uint32_t indices = face[0], shades = face[1], low_uvs = 0, high_uvs = 0;
    if (faces->run->style & STYLE_TEXTURED) {
        const aliased_word *uvs = (const aliased_word *)&arrays->uvs[cluster->first_uvs + index];
        low_uvs = uvs[0], high_uvs = uvs[1];
    }
    source->nudge = nudge_of(faces->run, cluster, index);
    source->smooth = index < cluster->smooth_face_count;
    if (!source->smooth) {
        shades = (shades >> 16 * half & 0xFF) * 0x01010101;
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        uint32_t corner = corners >> 8 * i & 3;
        uint32_t uv = (corner & 2 ? high_uvs : low_uvs) >> 16 * (corner & 1);
        source->positions[i] = &positions[indices >> 8 * corner & 0xFF];
        source->colors[i] = gtl_color_word(colors[shades >> 8 * corner & 0xFF]);
        source->uvs[i] = (uv & 0xFF) << 8 | (uv & 0xFF00) << 16;
    }
}

// A triangle is a quad without a bottom edge. Turned so that its least divided edge is on top, it
// takes the fewest pieces. `corners` is as for `gather`, for its three.
static inline uint32_t turn_triangle(uint32_t *corners, uint32_t plan, int top, int left) {
    uint32_t edges = (uint32_t)planned(plan, top) | (uint32_t)planned(plan, ACROSS) << 2 |
                     (uint32_t)planned(plan, left) << 4;
    uint32_t three = *corners;
    while ((edges & 3) > (edges >> 2 & 3) || (edges & 3) > edges >> 4) {
        edges = edges >> 2 | (edges & 3) << 4;
        three = three >> 8 | (three & 0xFF) << 16;
    }
    *corners = three | three >> 16 << 24;
    return (edges & 3) << TOP | (edges >> 2 & 3) << RIGHT | edges >> 4 << LEFT;
}

// The batches overwrite the cache, so the colours move out of it first.
__attribute__((noinline)) static void subdivide(gtl_gte *gte, const generation *faces,
                                                const put_off_face *jobs, uint32_t count) {
    cutter *cut = faces->cut;
    const gtl_cluster *cluster = faces->cluster;
    vertex_cache *cache = faces->run->cache;
    gtl_color colors[GTL_CLUSTER_MAX_SHADES];
    for (uint32_t i = 0, end = cluster->shade_count; i < end; i++) {
        colors[i] = cache->colors[i];
    }
    grid_batch batch;
    batch.position_count = batch.face_count = 0;
    batch.splits = false;
    batch.cluster.shade_count = GRID_POSITIONS;
    batch.cluster.first_position = batch.cluster.first_face = batch.cluster.first_uvs = 0;
    batch.cluster.first_nudge = batch.cluster.first_splits = 0;
    batch.cluster.longest_edge = cluster->longest_edge;

    const int32_t reserve = clipping_reserve(cut);
    bool smooth = true;
    for (const put_off_face *job = jobs; job != jobs + count; job++) {
        const gtl_face *face = face_of(faces->run, cluster, job->index);
        bool lone = face->positions[3] == face->positions[2];
        bool creased =
            !lone && job->index >= cluster->smooth_face_count && face->shades[0] != face->shades[2];
        cut->pieces_left += 2;
        for (int half = 0; half <= creased; half++) {
            grid_source source;
            // A crease's second triangle goes as corners 3, 2, 1.
            uint32_t corners = half ? 0x010203 : lone || creased ? 0x020100 : 0x03020100;
            source.plan = lone || creased ? turn_triangle(&corners, job->plan, half ? BOTTOM : TOP,
                                                          half ? RIGHT : LEFT)
                                          : job->plan;
            gather(faces, job->index, corners, half, colors, &source);
            uint32_t across = grid_order(source.plan, TOP, BOTTOM),
                     down = grid_order(source.plan, LEFT, RIGHT);
            if (batch.face_count &&
                (smooth != source.smooth ||
                 batch.face_count + (1u << (across + down)) > GRID_FACES ||
                 batch.position_count + (((1u << across) + 1) << down) + (1u << across) + 1 >
                     GRID_POSITIONS)) {
                draw_batch(gte, faces, &batch, smooth);
            }
            smooth = source.smooth;
            if (cut->pieces_left - (2 << (across + down)) < reserve) {
                source.plan = across = down = 0;
            }
            cut->pieces_left -= 2 << (across + down);
            gtl_grid_add(&batch, cache, &source);
        }
    }
    draw_batch(gte, faces, &batch, smooth);
}

static inline bool has_unsure_corner(const face_run *run, const gtl_face *face) {
    const cached_depth *depth = run->cache->depth;
    uint32_t word = *(const aliased_word *)face->positions;
    return (depth[word & 0xFF].outside | depth[word >> 8 & 0xFF].outside |
            depth[word >> 16 & 0xFF].outside | depth[word >> 24].outside) &
           OUTSIDE_UNSURE;
}

static bool draw_marked(gtl_gte *gte, const generation *faces, put_off_face *put_off) {
    cutter *cut = faces->cut;
    face_run *run = faces->run;
    const gtl_cluster *cluster = faces->cluster;
    gtl_draw_stats *stats = &run->list->stats;
    run->put_off = put_off;
    draw_plain(gte, faces);
    const put_off_face *end = run->put_off;
    const uint32_t out_of_view = run->out_of_view;
    run->put_off = NULL;
    REPORT_WORK(run->list, .hard_faces = (uint32_t)(end - put_off));

    uint32_t jobs = 0;
    for (const put_off_face *each = put_off; each != end; each++) {
        const gtl_face *face = each->face;
        uint32_t index = (uint32_t)(face - face_of(run, cluster, 0));
        bool unsure = has_unsure_corner(run, face);
        // A sliver may seem to look away, and still be needed beside a divided edge.
        uint32_t facing = faces->of_pieces ? 1 : gtl_count_facing(gte, run, cluster, index, unsure);
        if (!facing && (unsure || !gtl_is_sliver(run, face))) {
            continue;
        }
        uint32_t plan = cluster->flags & GTL_CLUSTER_SPLITS && faces->levels &&
                                cut->pieces_left > clipping_reserve(cut)
                            ? gtl_plan_face(cut, run, cluster, index, faces->levels)
                            : 0;
        if (plan) {
            cut->pieces_left -= 2; // so that it can at least be drawn whole
            put_off[jobs++] = (put_off_face){.index = (uint16_t)index, .plan = (uint16_t)plan};
        } else if (unsure) {
            REPORT_WORK(run->list, .clipped_faces = 1);
            gtl_clip_face(gte, cut, run, cluster, index);
        } else if (faces->of_pieces && cut->pieces_left < 2) {
            stats->lost_pieces += 2;
        } else {
            uint32_t drawn = stats->drawn, no_room = stats->no_room;
            gtl_faces_draw_one(gte, run, cluster, index);
            if (faces->of_pieces) {
                count_as_pieces(cut, stats, drawn, no_room);
            }
            continue;
        }
        stats->drawn += faces->of_pieces ? 0 : facing;
        stats->cut += faces->of_pieces ? 0 : facing;
    }
    if (jobs) {
        subdivide(gte, faces, put_off, jobs);
    }
    run->out_of_view = out_of_view;
    return !jobs;
}

bool gtl_draw_marked_faces(gtl_gte *gte, cutter *cut, face_run *run, const gtl_cluster *cluster) {
    put_off_face put_off[2 * UINT8_MAX];
    return draw_marked(gte, &(generation){cut, run, cluster, cut->view->limits.max_levels, false},
                       put_off);
}
