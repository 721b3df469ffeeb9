#include "import/normals.h"

#include <stdlib.h>
#include <string.h>

#include "base/unique.h"

#define NO_CORNER UINT32_MAX

typedef struct edge {
    uint32_t low, high; // its ends, among the distinct positions
    float group;
} edge;

static bool is_zero(vec3s vector) {
    return glms_vec3_eq(vector, 0);
}

static size_t next_corner(size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static vec3s direction(const scene_vertex *corners, size_t from, size_t to) {
    vec3s a = corners[from].position, b = corners[to].position;
    return unit_of((double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z);
}

static uint32_t *number_positions(const scene_vertex *corners, size_t count) {
    vec3s *positions = ALLOCATE(vec3s, count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = glms_vec3_adds(corners[i].position, 0); // -0 becomes 0
    }
    size_t distinct;
    uint32_t *numbers = unique_ids(positions, count, sizeof *positions, &distinct);
    free(positions);
    return numbers;
}

// A fan is the set of corners at one position that share a normal.
static void join_fans(uint32_t *fans, size_t a, size_t b) {
    uint32_t root = set_root(fans, (uint32_t)b);
    fans[set_root(fans, (uint32_t)a)] = root;
}

// Each corner stands for the edge that leaves it. Neighbours run along an edge in opposite ways.
static void join_smooth_edges(const scene_vertex *corners, const float *groups, const vec3s *faces,
                              size_t count, uint32_t *fans) {
    uint32_t *positions = number_positions(corners, count);
    edge *edges = ALLOCATE(edge, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t from = positions[i], to = positions[next_corner(i)];
        edges[i] = (edge){from < to ? from : to, from < to ? to : from, groups[i / 3]};
    }
    size_t edge_count;
    uint32_t *edge_numbers = unique_ids(edges, count, sizeof *edges, &edge_count);
    uint32_t *waiting = memset(ALLOCATE(uint32_t, edge_count), 0xFF, edge_count * sizeof *waiting);
    float least_cosine = cosf(glm_rad(CREASE_ANGLE));
    for (size_t i = 0; i < count; i++) {
        if (groups[i / 3] == SMOOTHING_FLAT || is_zero(faces[i / 3])) {
            continue;
        }
        uint32_t other = waiting[edge_numbers[i]];
        if (other == NO_CORNER) {
            waiting[edge_numbers[i]] = (uint32_t)i;
        } else if (positions[other] != positions[i] &&
                   (groups[i / 3] != SMOOTHING_BY_ANGLE ||
                    glms_vec3_dot(faces[i / 3], faces[other / 3]) > least_cosine)) {
            join_fans(fans, i, next_corner(other));
            join_fans(fans, next_corner(i), other);
        }
    }
    free(waiting);
    free(edge_numbers);
    free(edges);
    free(positions);
}

// As a weight, this makes a normal independent of how polygons were cut into triangles.
static float corner_angle(const scene_vertex *corners, size_t corner) {
    vec3s along = direction(corners, corner, next_corner(corner));
    vec3s back = direction(corners, corner, next_corner(next_corner(corner)));
    return atan2f(glms_vec3_norm(glms_vec3_cross(along, back)), glms_vec3_dot(along, back));
}

void fill_missing_normals(scene_vertex *corners, const float *groups, size_t triangle_count) {
    size_t count = 3 * triangle_count;
    vec3s *faces = ALLOCATE(vec3s, triangle_count);
    for (size_t i = 0; i < count; i += 3) {
        faces[i / 3] = unit_or_zero(
            glms_vec3_cross(direction(corners, i, i + 1), direction(corners, i, i + 2)));
    }
    uint32_t *fans = sets_create(count);
    join_smooth_edges(corners, groups, faces, count, fans);
    vec3s *sums = ALLOCATE(vec3s, count);
    for (size_t i = 0; i < count; i++) {
        vec3s *sum = &sums[set_root(fans, (uint32_t)i)];
        *sum = glms_vec3_add(*sum, glms_vec3_scale(faces[i / 3], corner_angle(corners, i)));
    }
    for (size_t i = 0; i < count; i++) {
        vec3s *normal = &corners[i].normal;
        if (is_zero(*normal) && groups[i / 3] != SMOOTHING_FLAT) {
            *normal = unit_or_zero(sums[set_root(fans, (uint32_t)i)]);
        }
        *normal = is_zero(*normal) ? faces[i / 3] : *normal;
        *normal = is_zero(*normal) ? (vec3s){{0, 1, 0}} : *normal; // a triangle with no area
    }
    free(sums);
    free(fans);
    free(faces);
}
