#include "face/split_queue.h"

#include "face/clip.h"
#include "face/packet.h"
#include "face/split_search.h"

enum {
    CLIPPED_PIECES = 4, // set aside for a face that reaches past the GPU's limits
    QUAD_BORDER = GTL_SPLIT_0_1 | GTL_SPLIT_1_3 | GTL_SPLIT_3_2 | GTL_SPLIT_2_0,
    TRIANGLE_BORDER = GTL_SPLIT_0_1 | GTL_SPLIT_1_2 | GTL_SPLIT_2_0,
    FOG_BORDER = GTL_SPLIT_FOG_0_1 | GTL_SPLIT_FOG_1_2 | GTL_SPLIT_FOG_2_0,
};

// Inside a face with an edge that must stay whole, halving would only crowd slivers against it.
static inline uint32_t lines_of(uint32_t splits, bool lone) {
    const uint32_t border = lone ? TRIANGLE_BORDER : QUAD_BORDER;
    const uint32_t fog = lone ? splits & FOG_BORDER : 0;
    splits &= border;
    return (splits == border ? splits | GTL_SPLIT_1_2 | LINE_WITHIN : splits) |
           (fog ? fog | LINE_WITHIN_FOG : 0);
}

static inline uint32_t count_shown(gtl_gte *gte, const face_run *run, uint32_t word) {
    const gtl_xy *screen = run->cache->screen;
    const uint32_t b = gtl_xy_word(screen[word >> 8 & 0xFF]),
                   c = gtl_xy_word(screen[word >> 16 & 0xFF]);
    const uint32_t first = is_shown(gte, run, gtl_xy_word(screen[word & 0xFF]), b, c);
    return first + is_shown(gte, run, c, b, gtl_xy_word(screen[word >> 24]));
}

static bool is_thin(gtl_xy a, gtl_xy b, gtl_xy c) {
    int32_t ux = b.x - a.x, uy = b.y - a.y, vx = c.x - a.x, vy = c.y - a.y;
    return magnitude(ux * vy - uy * vx) <=
           2 * (magnitude(ux) + magnitude(uy) + magnitude(vx) + magnitude(vy));
}

// Rounding decides the side of such a face. It may seem to look away, and still be needed beside a
// halved edge.
static inline bool is_sliver(const gtl_xy *screen, const gtl_face *face) {
    const uint8_t *at = face->positions;
    return is_thin(screen[at[0]], screen[at[1]], screen[at[2]]) ||
           (at[3] != at[2] && is_thin(screen[at[3]], screen[at[1]], screen[at[2]]));
}

static inline void write_cluster(gtl_gte *gte, queued_cluster *record, const face_run *run,
                                 const gtl_cluster *cluster, uint32_t face_count) {
    const uint64_t address = (uintptr_t)&run->geometry->positions[cluster->first_position];
    record->rotation = read_matrix_words(gte, GTL_RT);
    record->translation = (column){gtl_gte_result(gte, GTL_TRX), gtl_gte_result(gte, GTL_TRY),
                                   gtl_gte_result(gte, GTL_TRZ)};
    record->far_color = (column){gtl_gte_result(gte, GTL_RFC), gtl_gte_result(gte, GTL_GFC),
                                 gtl_gte_result(gte, GTL_BFC)};
    record->positions[0] = (uint32_t)address;
    record->positions[1] = (uint32_t)(address >> 32);
    record->texture = run->texture;
    record->style = run->style;
    record->winding = run->winding;
    record->face_count = face_count;
}

// Makes a creased quad two triangles: its own record, and the one below, of corners 3, 2 and 1.
__attribute__((noinline)) static void part_at_crease(queued_face *first) {
    const uint32_t shade = 0xFFFFFF, traits = first->traits;
    const uint32_t a = first->corners[0], b = first->corners[1], c = first->corners[2],
                   d = first->corners[3];
    const uint32_t low = first->uvs[0], high = first->uvs[1];
    const uint32_t shared = traits & ~(uint32_t)QUAD_BORDER, b_again = (b & ~shade) | (d & shade);
    first[-1] = (queued_face){{d, c, b_again, b_again},
                              {paired(high >> 16, high), low >> 16},
                              shared | (traits & GTL_SPLIT_3_2 ? GTL_SPLIT_0_1 : 0) |
                                  (traits & GTL_SPLIT_1_3 ? GTL_SPLIT_2_0 : 0)};
    first->corners[2] = first->corners[3] = (c & ~shade) | (a & shade);
}

void gtl_queue_faces(gtl_gte *gte, cutter *cut, const face_run *run, const gtl_cluster *cluster,
                     face_set *queued) {
    found_face found[CUT_FACES];
    const found_face *end = found + gtl_find_split_faces(cut, run, cluster, found);
    if (end == found) {
        return;
    }
    // Without room or pieces for the queue, the whole draw goes without subdivision.
    split_queue *queue = &cut->queue;
    gtl_draw_list *list = run->view->list;
    const int32_t most_records = 2 * (int32_t)(end - found);
    const uint32_t most_bytes =
        (uint32_t)(sizeof(queued_cluster) + (size_t)most_records * sizeof(queued_face));
    if (cut->pieces_left - queue->reserved < CLUSTER_PIECES + FACE_PIECES * most_records ||
        !has_room(list, most_bytes / 4)) {
        queue->levels = 0;
        return;
    }
    queued_cluster *header = (queued_cluster *)list->end - 1;
    queued_face *record = (queued_face *)header;
    vertex_cache *cache = run->cache;
    const gtl_face *faces = face_of(run, cluster, 0);
    const gtl_face_uvs *uvs =
        run->style & STYLE_TEXTURED ? &run->geometry->uvs[cluster->first_uvs] : NULL;
    uint32_t triangles = 0;
    for (const found_face *each = found; each != end; each++) {
        const found_face face = *each;
        const aliased_word *words = (const aliased_word *)&faces[face.index];
        const uint32_t positions = whole_word(words[0]), shades = whole_word(words[1]);
        gtl_point at[4];
        const uint32_t facing = face.unsure ? gtl_place_corners(gte, run, cluster, face.index, at)
                                            : count_shown(gte, run, positions);
        if (!facing && (face.unsure || !is_sliver(cache->screen, &faces[face.index]))) {
            continue;
        }
        record--;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            record->corners[i] =
                (gtl_color_word(cache->colors[shades >> 8 * i & 0xFF]) & 0xFFFFFF) |
                positions >> 8 * i << 24;
        }
        record->uvs[0] = uvs ? ((const aliased_word *)&uvs[face.index])[0] : 0;
        record->uvs[1] = uvs ? ((const aliased_word *)&uvs[face.index])[1] : 0;
        const bool lone = positions >> 24 == (positions >> 16 & 0xFF);
        const bool smooth = face.index < cluster->smooth_face_count;
        record->traits = lines_of(face.splits, lone) | (uint32_t)smooth << TRAIT_SMOOTH_SHIFT |
                         (uint32_t)nudge_of(run, cluster, face.index) << TRAIT_NUDGE_SHIFT;
        if (!smooth && (shades ^ shades >> 16) & 0xFF) {
            part_at_crease(record);
            record -= !lone;
        }
        queued->bits[face.index / 32] |= 1u << face.index % 32;
        cache->depth[positions >> 8 & 0xFF].outside |= OUTSIDE_SPLIT;
        queue->stray += face.stray;
        queue->reserved += face.unsure ? CLIPPED_PIECES : 2;
        triangles += facing;
    }
    const uint32_t count = (uint32_t)((queued_face *)header - record);
    if (count) {
        write_cluster(gte, header, run, cluster, count);
        list->end = (uint32_t *)record;
        list->stats.drawn += triangles;
        list->stats.cut += triangles;
        queue->face_count += count;
        cut->pieces_left -= CLUSTER_PIECES + FACE_PIECES * (int32_t)count;
    }
}
