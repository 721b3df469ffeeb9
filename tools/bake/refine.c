#include "bake/refine.h"

#include <stdlib.h>

#include "base/unique.h"
#include "scene/surface.h"

static const float NEED_IN_ONE_ROUND = 0.3f; // of the greatest
static const float LENGTH_ROUNDING = 1.0001f;

typedef struct division {
    const face_set *set;
    uint32_t *edges; // at [3 * face + edge]
    grouping users;  // of each edge
    bool *halved;    // for each edge
    size_t face_count;
} division;

static bool is_collapsed(const bake_face *face) {
    const uint32_t *point = face->points;
    return point[0] == point[1] || point[1] == point[2] || point[2] == point[0];
}

static uint32_t longest_edge_id(const division *work, uint32_t face) {
    return work->edges[3 * face + (uint32_t)longest_edge_of(&work->set->faces[face])];
}

static void halve(division *work, uint32_t edge, uint32_t **chain) {
    if (!work->halved[edge]) {
        work->halved[edge] = true;
        arrput(*chain, edge);
    }
}

// Each face on a halved edge has its own longest edge halved too, so that none grows thin.
static void plan_division(division *work, uint32_t face, size_t face_limit) {
    uint32_t *chain = NULL;
    size_t count = work->face_count;
    halve(work, longest_edge_id(work, face), &chain);
    for (ptrdiff_t i = 0; i < arrlen(chain) && count <= face_limit; i++) {
        uint32_t edge = chain[i];
        for (uint32_t j = work->users.first[edge]; j < work->users.first[edge + 1]; j++) {
            uint32_t user = work->users.items[j] / 3;
            if (!is_collapsed(&work->set->faces[user])) {
                count++;
                halve(work, longest_edge_id(work, user), &chain);
            }
        }
    }
    bool fits = count <= face_limit;
    for (ptrdiff_t i = 0; i < arrlen(chain); i++) {
        work->halved[chain[i]] = fits;
    }
    work->face_count = fits ? count : work->face_count;
    arrfree(chain);
}

// The piece with the face's edge `kept`, and the half of `edge` that touches it.
static bake_face half_of(const bake_face *face, int edge, int kept, uint32_t point) {
    int next = (edge + 1) % 3, moved = kept == next ? edge : next;
    bake_face piece = *face;
    piece.corners[moved] = surface_vertex_between(&face->corners[edge], &face->corners[next], 0.5f);
    piece.points[moved] = point;
    piece.need_is_known = false;
    return piece;
}

static void add_pieces(const division *work, size_t index, bake_face **out) {
    const bake_face *face = &work->set->faces[index];
    const uint32_t *edges = &work->edges[3 * index], first_new = work->set->point_count;
    int longest = longest_edge_of(face);
    if (!work->halved[edges[longest]] || is_collapsed(face)) {
        arrput(*out, *face);
        return;
    }
    for (int step = 1; step < 3; step++) {
        int kept = (longest + step) % 3;
        bake_face half = half_of(face, longest, kept, first_new + edges[longest]);
        if (work->halved[edges[kept]]) {
            arrput(*out, half_of(&half, kept, (kept + 1) % 3, first_new + edges[kept]));
            half = half_of(&half, kept, (kept + 2) % 3, first_new + edges[kept]);
        }
        arrput(*out, half);
    }
}

static int neediest_first(const void *left, const void *right) {
    const bake_face *a = *(bake_face *const *)left, *b = *(bake_face *const *)right;
    return a->need != b->need ? (a->need > b->need ? -1 : 1) : (a < b ? -1 : 1);
}

// A sorted array of this round's faces.
static bake_face **neediest_faces(const face_set *set) {
    float greatest = 0;
    for (ptrdiff_t i = 0; i < arrlen(set->faces); i++) {
        greatest = fmaxf(greatest, set->faces[i].need);
    }
    bake_face **chosen = NULL;
    for (ptrdiff_t i = 0; greatest > 0 && i < arrlen(set->faces); i++) {
        if (set->faces[i].need >= greatest * NEED_IN_ONE_ROUND) {
            arrput(chosen, &set->faces[i]);
        }
    }
    if (chosen) {
        qsort(chosen, arrlenu(chosen), sizeof *chosen, neediest_first);
    }
    return chosen;
}

bool divide_neediest(face_set *set, size_t face_limit) {
    size_t count = arrlenu(set->faces), edge_count;
    bake_face **chosen = count < face_limit ? neediest_faces(set) : NULL;
    if (!chosen) {
        return false;
    }
    division work = {.set = set, .edges = number_edges(set, &edge_count), .face_count = count};
    work.users = group_by(work.edges, 3 * count, edge_count);
    work.halved = ALLOCATE(bool, edge_count);
    for (ptrdiff_t i = 0; i < arrlen(chosen); i++) {
        plan_division(&work, (uint32_t)(chosen[i] - set->faces), face_limit);
        chosen[i]->need = 0;
    }
    bake_face *pieces = NULL;
    arrsetcap(pieces, work.face_count);
    for (size_t i = 0; i < count; i++) {
        add_pieces(&work, i, &pieces);
    }
    arrfree(set->faces);
    set->faces = pieces;
    set->point_count += (uint32_t)edge_count;
    free(work.halved);
    grouping_free(&work.users);
    free(work.edges);
    arrfree(chosen);
    return true;
}

// How many times too long it is, or 0.
static float excess_length(const bake_face *face) {
    float length = edge_length_of(face, longest_edge_of(face));
    bool over = face->longest_edge > 0 && length > face->longest_edge * LENGTH_ROUNDING;
    return over && !is_collapsed(face) ? length / face->longest_edge : 0;
}

bool divide_long_edges(face_set *set, size_t face_limit) {
    do {
        for (bake_face *face = set->faces; face < set->faces + arrlen(set->faces); face++) {
            face->need = face->need_is_known ? face->need : excess_length(face);
            face->need_is_known = true;
        }
    } while (divide_neediest(set, face_limit));
    bool met = true;
    for (bake_face *face = set->faces; face < set->faces + arrlen(set->faces); face++) {
        face->need_is_known = false;
        met &= excess_length(face) == 0;
    }
    return met;
}
