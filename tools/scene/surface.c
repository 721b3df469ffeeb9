#include "scene/surface.h"

#include <stdlib.h>

#include "base/unique.h"

// The inverse transpose but for a positive factor, which also serves a matrix that flattens.
static mat3s normal_matrix(mat3s matrix, bool *mirrors) {
    float largest = FLT_MIN;
    for (int i = 0; i < 3; i++) {
        largest = fmaxf(largest, glms_vec3_max(glms_vec3_abs(matrix.col[i])));
    }
    matrix = glms_mat3_scale(matrix, 1 / largest);
    mat3s cofactors;
    for (int i = 0; i < 3; i++) {
        cofactors.col[i] = glms_vec3_cross(matrix.col[(i + 1) % 3], matrix.col[(i + 2) % 3]);
    }
    *mirrors = glms_vec3_dot(matrix.col[0], cofactors.col[0]) < 0;
    return glms_mat3_scale(cofactors, *mirrors ? -1 : 1);
}

surface surface_from_parts(const scene *world, const scene_part *parts, mat4s matrix) {
    bool mirrors;
    mat3s for_normals = normal_matrix(glms_mat4_pick3(matrix), &mirrors);
    surface skin = {0};
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        const scene_mesh *mesh = &world->meshes[parts[i].mesh];
        uint32_t first = (uint32_t)arrlen(skin.vertices);
        for (ptrdiff_t j = 0; j < arrlen(mesh->vertices); j++) {
            scene_vertex vertex = mesh->vertices[j];
            vertex.position = glms_mat4_mulv3(matrix, vertex.position, 1);
            vertex.normal = glms_vec3_normalize(glms_mat3_mulv(for_normals, vertex.normal));
            arrput(skin.vertices, vertex);
        }
        for (ptrdiff_t j = 0; j < arrlen(mesh->indices); j += 3) {
            const uint32_t *index = &mesh->indices[j];
            surface_triangle triangle = {
                .corners = {first + index[0], first + index[mirrors ? 2 : 1],
                            first + index[mirrors ? 1 : 2]},
                .material = parts[i].material,
            };
            arrput(skin.triangles, triangle);
        }
    }
    return skin;
}

void surface_free(surface *skin) {
    arrfree(skin->vertices);
    arrfree(skin->triangles);
}

void surface_append(surface *skin, const surface *more, int node) {
    uint32_t first = (uint32_t)arrlen(skin->vertices);
    ARRAY_APPEND(skin->vertices, more->vertices);
    for (ptrdiff_t i = 0; i < arrlen(more->triangles); i++) {
        surface_triangle triangle = more->triangles[i];
        for (int corner = 0; corner < 3; corner++) {
            triangle.corners[corner] += first;
        }
        triangle.node = node;
        arrput(skin->triangles, triangle);
    }
}

vec4s surface_sphere(const surface *skin) {
    vec3s first = skin->vertices ? skin->vertices[0].position : glms_vec3_zero();
    scene_box box = {first, first};
    for (ptrdiff_t i = 0; i < arrlen(skin->vertices); i++) {
        box = box_with(box, skin->vertices[i].position);
    }
    return glms_vec4(box_centre(box), box_size(box) / 2);
}

// Numbers the edges by their ends' numbers in `vertex_ids`, or by their vertices if that is null.
static uint32_t *edge_ids_by(const surface *skin, const uint32_t *vertex_ids, size_t *edge_count) {
    size_t count = 3 * arrlenu(skin->triangles);
    uint64_t *keys = ALLOCATE(uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = skin->triangles[i / 3].corners;
        uint32_t a = corners[i % 3], b = corners[(i + 1) % 3];
        keys[i] = vertex_ids ? edge_key_of(vertex_ids[a], vertex_ids[b]) : edge_key_of(a, b);
    }
    uint32_t *ids = unique_ids(keys, count, sizeof *keys, edge_count);
    free(keys);
    return ids;
}

uint32_t *surface_edge_ids(const surface *skin, size_t *edge_count) {
    size_t count = arrlenu(skin->vertices), position_count;
    vec3s *positions = ALLOCATE(vec3s, count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = glms_vec3_adds(skin->vertices[i].position, 0); // -0 becomes 0
    }
    uint32_t *position_ids = unique_ids(positions, count, sizeof *positions, &position_count);
    uint32_t *ids = edge_ids_by(skin, position_ids, edge_count);
    free(position_ids);
    free(positions);
    return ids;
}

// Symmetric at a half, so that both sides of a seam get the same position.
static vec3s mixed(vec3s a, vec3s b, float share) {
    return glms_vec3_add(glms_vec3_scale(a, 1 - share), glms_vec3_scale(b, share));
}

scene_vertex surface_vertex_between(const scene_vertex *a, const scene_vertex *b, float share) {
    scene_vertex middle = *a;
    middle.position = mixed(a->position, b->position, share);
    middle.uv = glms_vec2_add(glms_vec2_scale(a->uv, 1 - share), glms_vec2_scale(b->uv, share));
    middle.color = mixed(a->color, b->color, share);
    middle.baked = mixed(a->baked, b->baked, share);
    vec3s sum = mixed(a->normal, b->normal, share);
    if (glms_vec3_norm2(sum) > 1e-6f) {
        middle.normal = glms_vec3_normalize(sum);
    }
    return middle;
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

static void split_edges(surface *skin, const uint32_t *edges, const bool *marked) {
    size_t side_count;
    uint32_t *sides = edge_ids_by(skin, NULL, &side_count);
    uint32_t *side_middles = ALLOCATE(uint32_t, side_count);
    surface_triangle *pieces = NULL;
    for (size_t i = 0; i < arrlenu(skin->triangles); i++) {
        const uint32_t *corners = skin->triangles[i].corners;
        uint32_t middles[3];
        for (size_t edge = 0; edge < 3; edge++) {
            uint32_t *middle = &side_middles[sides[3 * i + edge]];
            if (marked[edges[3 * i + edge]] && *middle == UNSPLIT) {
                scene_vertex vertex = surface_vertex_between(
                    &skin->vertices[corners[edge]], &skin->vertices[corners[(edge + 1) % 3]], 0.5f);
                *middle = (uint32_t)arrlen(skin->vertices);
                arrput(skin->vertices, vertex);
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
static size_t *requested_edges(const surface *skin, surface_split_rule rule, void *context) {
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

float surface_edge_length(const surface *skin, const surface_triangle *triangle, int edge) {
    return glms_vec3_distance(skin->vertices[triangle->corners[edge]].position,
                              skin->vertices[triangle->corners[(edge + 1) % 3]].position);
}

int surface_longest_edge(const surface *skin, const surface_triangle *triangle) {
    int longest = 0;
    for (int i = 1; i < 3; i++) {
        if (surface_edge_length(skin, triangle, i) > surface_edge_length(skin, triangle, longest)) {
            longest = i;
        }
    }
    return longest;
}

// Marks the longest edge of each triangle that has any marked, until there is no more to mark.
static void mark_longest_edges(const surface *skin, const uint32_t *edges, bool *marked) {
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < arrlenu(skin->triangles); i++) {
            const uint32_t *own = &edges[3 * i];
            if (marked[own[0]] || marked[own[1]] || marked[own[2]]) {
                bool *longest = &marked[own[surface_longest_edge(skin, &skin->triangles[i])]];
                again |= !*longest;
                *longest = true;
            }
        }
    }
}

static bool refine(surface *skin, surface_split_rule rule, void *context, size_t triangle_limit,
                   bool evenly) {
    for (;;) {
        size_t *requested = requested_edges(skin, rule, context);
        if (!requested) {
            return true;
        }
        size_t edge_count, triangle_count = arrlenu(skin->triangles);
        uint32_t *edges = surface_edge_ids(skin, &edge_count);
        bool *marked = ALLOCATE(bool, edge_count);
        for (ptrdiff_t i = 0; i < arrlen(requested); i++) {
            marked[edges[requested[i]]] = true;
        }
        if (evenly) {
            mark_longest_edges(skin, edges, marked);
        }
        for (size_t i = 0; i < 3 * arrlenu(skin->triangles); i++) {
            triangle_count += marked[edges[i]];
        }
        if (triangle_count <= triangle_limit) {
            split_edges(skin, edges, marked);
        }
        free(marked);
        free(edges);
        arrfree(requested);
        if (triangle_count > triangle_limit) {
            return false;
        }
    }
}

bool surface_refine(surface *skin, surface_split_rule rule, void *context, size_t triangle_limit) {
    return refine(skin, rule, context, triangle_limit, false);
}

bool surface_refine_evenly(surface *skin, surface_split_rule rule, void *context,
                           size_t triangle_limit) {
    return refine(skin, rule, context, triangle_limit, true);
}

void surface_halve(surface *skin, const bool *chosen) {
    const float long_share = 0.65f; // of the longest, which takes in the sides of a square
    size_t edge_count;
    uint32_t *edges = surface_edge_ids(skin, &edge_count);
    bool *marked = ALLOCATE(bool, edge_count);
    for (size_t i = 0; i < arrlenu(skin->triangles); i++) {
        vec3s lengths;
        for (int edge = 0; edge < 3; edge++) {
            lengths.raw[edge] = surface_edge_length(skin, &skin->triangles[i], edge);
        }
        for (size_t edge = 0; chosen[i] && edge < 3; edge++) {
            marked[edges[3 * i + edge]] |= lengths.raw[edge] >= long_share * glms_vec3_max(lengths);
        }
    }
    split_edges(skin, edges, marked);
    free(marked);
    free(edges);
}
