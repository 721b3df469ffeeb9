#include "scene/halving.h"

#include <stdlib.h>

halving halving_start(surface *skin, const uint32_t *points, halving_style style) {
    halving round = {.skin = skin, .style = style, .triangle_count = arrlenu(skin->triangles)};
    round.edges = points ? surface_edge_ids_by(skin, points, &round.edge_count)
                         : surface_edge_ids(skin, &round.edge_count);
    round.users = group_by(round.edges, 3 * round.triangle_count, round.edge_count);
    round.marked = ALLOCATE(bool, round.edge_count);
    return round;
}

void halving_free(halving *round) {
    arrfree(round->halved_edges);
    free(round->marked);
    grouping_free(&round->users);
    free(round->edges);
}

static void add_to_chain(halving *round, size_t triangle, int edge, uint32_t **chain) {
    uint32_t id = round->edges[3 * triangle + (size_t)edge];
    if (!round->marked[id]) {
        round->marked[id] = true;
        arrput(*chain, id);
    }
}

bool halving_mark(halving *round, size_t triangle, int edge, size_t triangle_limit) {
    uint32_t *chain = NULL;
    size_t count = round->triangle_count;
    add_to_chain(round, triangle, edge, &chain);
    for (ptrdiff_t i = 0; i < arrlen(chain) && count <= triangle_limit; i++) {
        const uint32_t first = round->users.first[chain[i]], end = round->users.first[chain[i] + 1];
        count += end - first;
        for (uint32_t j = first; round->style == HALVE_EVENLY && j < end; j++) {
            uint32_t user = round->users.items[j] / 3;
            int longest = surface_longest_edge(round->skin, &round->skin->triangles[user]);
            add_to_chain(round, user, longest, &chain);
        }
    }
    bool fits = count <= triangle_limit;
    for (ptrdiff_t i = 0; i < arrlen(chain); i++) {
        round->marked[chain[i]] = fits;
    }
    round->triangle_count = fits ? count : round->triangle_count;
    arrfree(chain);
    return fits;
}

enum { UNSPLIT = 0 }; // vertex 0 is never a midpoint

// Bisects along the longest edge that has a midpoint, which keeps the pieces from growing thin.
static void add_pieces(const scene_vertex *vertices, surface_triangle triangle,
                       const uint32_t middles[3], surface_triangle **out) {
    int edge = -1;
    float longest = -1;
    for (int i = 0; i < 3; i++) {
        float length = glms_vec3_distance2(vertices[triangle.corners[i]].position,
                                           vertices[triangle.corners[(i + 1) % 3]].position);
        if (middles[i] != UNSPLIT && length > longest) {
            longest = length;
            edge = i;
        }
    }
    if (edge < 0) {
        arrput(*out, triangle);
        return;
    }
    int next = (edge + 1) % 3, last = (edge + 2) % 3;
    const uint32_t *corner = triangle.corners;
    surface_triangle halves[2] = {
        {{corner[edge], middles[edge], corner[last]}, triangle.material, triangle.node},
        {{middles[edge], corner[next], corner[last]}, triangle.material, triangle.node},
    };
    add_pieces(vertices, halves[0], (uint32_t[]){UNSPLIT, UNSPLIT, middles[last]}, out);
    add_pieces(vertices, halves[1], (uint32_t[]){UNSPLIT, middles[next], UNSPLIT}, out);
}

void halving_apply(halving *round) {
    surface *skin = round->skin;
    size_t side_count;
    uint32_t *sides = surface_edge_ids_by(skin, NULL, &side_count);
    uint32_t *side_middles = ALLOCATE(uint32_t, side_count);
    surface_triangle *pieces = NULL;
    for (size_t i = 0; i < arrlenu(skin->triangles); i++) {
        const uint32_t *corners = skin->triangles[i].corners;
        uint32_t middles[3];
        for (size_t edge = 0; edge < 3; edge++) {
            uint32_t *middle = &side_middles[sides[3 * i + edge]];
            uint32_t id = round->edges[3 * i + edge];
            if (round->marked[id] && *middle == UNSPLIT) {
                scene_vertex vertex = surface_vertex_between(
                    &skin->vertices[corners[edge]], &skin->vertices[corners[(edge + 1) % 3]], 0.5f);
                *middle = (uint32_t)arrlen(skin->vertices);
                arrput(skin->vertices, vertex);
                arrput(round->halved_edges, id);
            }
            middles[edge] = *middle;
        }
        add_pieces(skin->vertices, skin->triangles[i], middles, &pieces);
    }
    arrfree(skin->triangles);
    skin->triangles = pieces;
    free(side_middles);
    free(sides);
}

// An array of the edges that the rule asks for, each as 3 * triangle + edge.
static size_t *requested_edges(const surface *skin, halving_rule rule, void *context) {
    size_t *requested = NULL;
    for (size_t i = 0; i < arrlenu(skin->triangles); i++) {
        unsigned mask = rule(skin, &skin->triangles[i], context);
        for (size_t edge = 0; edge < 3; edge++) {
            if (mask >> edge & 1) {
                arrput(requested, 3 * i + edge);
            }
        }
    }
    return requested;
}

bool halve_by_rule(surface *skin, halving_style style, halving_rule rule, void *context,
                   size_t triangle_limit) {
    bool fits = true;
    size_t *requested;
    while (fits && (requested = requested_edges(skin, rule, context))) {
        halving round = halving_start(skin, NULL, style);
        for (ptrdiff_t i = 0; fits && i < arrlen(requested); i++) {
            fits = halving_mark(&round, requested[i] / 3, (int)(requested[i] % 3), triangle_limit);
        }
        if (fits) {
            halving_apply(&round);
        }
        halving_free(&round);
        arrfree(requested);
    }
    return fits;
}

void halve_chosen(surface *skin, const bool *chosen) {
    const float long_share = 0.65f; // of the longest, which takes in the sides of a square
    halving round = halving_start(skin, NULL, HALVE_ONLY_MARKED);
    for (size_t i = 0; i < arrlenu(skin->triangles); i++) {
        const surface_triangle *triangle = &skin->triangles[i];
        float longest = surface_edge_length(skin, triangle, surface_longest_edge(skin, triangle));
        for (int edge = 0; chosen[i] && edge < 3; edge++) {
            if (surface_edge_length(skin, triangle, edge) >= long_share * longest) {
                halving_mark(&round, i, edge, SIZE_MAX);
            }
        }
    }
    halving_apply(&round);
    halving_free(&round);
}
