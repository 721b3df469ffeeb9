#include <stdlib.h>

#include "base/unique.h"
#include "compile/fixed_mesh.h"

// The corners at the ends of each edge.
static const uint8_t EDGE_ENDS[FACE_EDGES][2] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}, {1, 2}};

static float edge_length(const fixed_mesh *mesh, const fixed_face *face, int edge) {
    gtl_point a = mesh->positions[face->positions[EDGE_ENDS[edge][0]]];
    gtl_point b = mesh->positions[face->positions[EDGE_ENDS[edge][1]]];
    return glms_vec3_norm(point_as_floats((gtl_point){a.x - b.x, a.y - b.y, a.z - b.z}));
}

float fixed_longest_edge(const fixed_mesh *mesh, const fixed_face *face) {
    float longest = 0;
    for (int edge = 0; edge < FACE_EDGES; edge++) {
        longest = fmaxf(longest, edge_length(mesh, face, edge));
    }
    return longest;
}

uint32_t *fixed_edge_ids(const fixed_mesh *mesh, size_t *edge_count) {
    size_t count = FACE_EDGES * arrlenu(mesh->faces);
    uint64_t *keys = ALLOCATE(uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *positions = mesh->faces[i / FACE_EDGES].positions;
        const uint8_t *ends = EDGE_ENDS[i % FACE_EDGES];
        keys[i] = edge_key_of(positions[ends[0]], positions[ends[1]]);
    }
    uint32_t *ids = unique_ids(keys, count, sizeof *keys, edge_count);
    free(keys);
    return ids;
}

float fixed_mesh_size(const fixed_mesh *mesh) {
    scene_box box = box_empty();
    for (ptrdiff_t i = 0; i < arrlen(mesh->positions); i++) {
        box = box_with(box, point_as_floats(mesh->positions[i]));
    }
    return mesh->positions ? box_size(box) : 0;
}
