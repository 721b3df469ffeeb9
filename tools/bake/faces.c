#include "bake/faces.h"

#include <stdlib.h>

#include "base/unique.h"
#include "scene/merged_mesh.h"

static const double POSITION_CELL = 0x1p-18; // of the largest coordinate
static const double NORMAL_CELL = 0x1p-10;

// Values within a quarter of a cell of each other share a cell in one of four staggered grids.
// Each takes the first value in its cell.
static void weld(vec3s *values, size_t count, double cell) {
    int32_t(*keys)[3] = allocate(count, sizeof *keys);
    vec3s *firsts = ALLOCATE(vec3s, count);
    for (int grid = 0; grid < 4; grid++) {
        for (size_t i = 0; i < 3 * count; i++) {
            keys[i / 3][i % 3] = (int32_t)floor(values[i / 3].raw[i % 3] / cell + grid / 4.0);
        }
        size_t cell_count, seen = 0;
        uint32_t *cells = unique_ids(keys, count, sizeof *keys, &cell_count);
        for (size_t i = 0; i < count; i++) {
            if (cells[i] == seen) {
                firsts[seen++] = glms_vec3_adds(values[i], 0); // -0 becomes 0
            }
            values[i] = firsts[cells[i]];
        }
        free(cells);
    }
    free(firsts);
    free(keys);
}

static void weld_corners(face_set *set) {
    size_t count = 3 * arrlenu(set->faces), point_count;
    vec3s *positions = ALLOCATE(vec3s, count), *normals = ALLOCATE(vec3s, count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = set->faces[i / 3].corners[i % 3].position;
        normals[i] = set->faces[i / 3].corners[i % 3].normal;
    }
    scene_box box = box_around(positions, count);
    set->centre = box_centre(box);
    set->size = box_size(box);
    if (isfinite(set->size) && set->size > 0) {
        float largest = glms_vec3_max(box_reach(box, glms_vec3_zero()));
        weld(positions, count, POSITION_CELL * fminf(largest, 4 * set->size) + largest * 0x1p-28);
        weld(normals, count, NORMAL_CELL);
    }
    uint32_t *points = unique_ids(positions, count, sizeof *positions, &point_count);
    for (size_t i = 0; i < count; i++) {
        bake_face *face = &set->faces[i / 3];
        face->corners[i % 3].position = positions[i];
        face->corners[i % 3].normal = normals[i];
        face->points[i % 3] = points[i];
    }
    set->point_count = (uint32_t)point_count;
    free(points);
    free(normals);
    free(positions);
}

static vec3s twice_the_area(const bake_face *face) {
    const scene_vertex *at = face->corners;
    return area_vector(at[0].position, at[1].position, at[2].position);
}

face_set faces_of_static_nodes(const scene *world) {
    face_set set = {0};
    mat4s *matrices = scene_world_matrices(world);
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        const scene_node *node = &world->nodes[i];
        merged_mesh mesh =
            merged_mesh_from_parts(world, node->is_static ? node->parts : NULL, matrices[i]);
        for (ptrdiff_t j = 0; j < arrlen(mesh.triangles); j++) {
            bake_face face = {.material = mesh.triangles[j].material,
                              .longest_edge = node->longest_edge};
            for (int k = 0; k < 3; k++) {
                face.corners[k] = mesh.vertices[mesh.triangles[j].corners[k]];
                face.corners[k].baked = glms_vec3_one();
            }
            arrput(set.faces, face);
        }
        merged_mesh_free(&mesh);
    }
    free(matrices);
    weld_corners(&set);
    for (ptrdiff_t i = 0; i < arrlen(set.faces); i++) {
        set.faces[i].normal = unit_or_zero(twice_the_area(&set.faces[i]));
    }
    return set;
}

bake_face face_reversed(bake_face face) {
    bake_face back = face;
    for (int i = 0; i < 3; i++) {
        back.points[i] = face.points[2 - i];
        back.corners[i] = face.corners[2 - i];
        back.corners[i].normal = glms_vec3_sub(glms_vec3_zero(), back.corners[i].normal); // no -0
    }
    back.normal = glms_vec3_negate(face.normal);
    return back;
}

float face_area(const bake_face *face) {
    return glms_vec3_dot(twice_the_area(face), face->normal) / 2;
}

float edge_length_of(const bake_face *face, int edge) {
    return glms_vec3_distance(face->corners[edge].position, face->corners[(edge + 1) % 3].position);
}

int longest_edge_of(const bake_face *face) {
    int longest = edge_length_of(face, 1) > edge_length_of(face, 0);
    return edge_length_of(face, 2) > edge_length_of(face, longest) ? 2 : longest;
}

static vec3s blend(vec3s a, vec3s b, vec3s c, vec3s shares) {
    return glms_vec3_add(a, glms_vec3_add(glms_vec3_scale(glms_vec3_sub(b, a), shares.y),
                                          glms_vec3_scale(glms_vec3_sub(c, a), shares.z)));
}

vec3s face_position_at(const bake_face *face, vec3s shares) {
    const scene_vertex *at = face->corners;
    return blend(at[0].position, at[1].position, at[2].position, shares);
}

vec3s face_normal_at(const bake_face *face, vec3s shares) {
    const scene_vertex *at = face->corners;
    return glms_vec3_normalize(blend(at[0].normal, at[1].normal, at[2].normal, shares));
}

uint32_t *number_edges(const face_set *set, size_t *edge_count) {
    size_t count = 3 * arrlenu(set->faces);
    uint64_t *keys = ALLOCATE(uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *points = set->faces[i / 3].points;
        keys[i] = edge_key_of(points[i % 3], points[(i + 1) % 3]);
    }
    uint32_t *ids = unique_ids(keys, count, sizeof *keys, edge_count);
    free(keys);
    return ids;
}
