#include "import/normals.h"

#include <stdlib.h>
#include <string.h>

#include "base/unique.h"

#define NO_CORNER UINT32_MAX

typedef struct edge {
    uint32_t low, high; // its ends, among the distinct positions
    int group;
} edge;

static bool is_zero(vec3s vector) {
    return glms_vec3_eq(vector, 0);
}

static size_t next_corner(size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

typedef struct triangles {
    const vec3s *positions;
    const uint32_t *corners;
    const int *groups;
    size_t corner_count;
    vec3s *faces; // each one's normal, or zero
} triangles;

static vec3s direction(const triangles *all, size_t from, size_t to) {
    vec3s a = all->positions[all->corners[from]], b = all->positions[all->corners[to]];
    return unit_of((double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z);
}

// A fan is the set of corners at one position that share a normal.
static void join_fans(uint32_t *fans, size_t a, size_t b) {
    uint32_t root = set_root(fans, (uint32_t)b);
    fans[set_root(fans, (uint32_t)a)] = root;
}

// Each corner stands for the edge that leaves it. Neighbours run along an edge in opposite ways.
static void join_smooth_edges(const triangles *all, const uint32_t *points, uint32_t *fans) {
    edge *edges = ALLOCATE(edge, all->corner_count);
    for (size_t i = 0; i < all->corner_count; i++) {
        uint32_t from = points[all->corners[i]], to = points[all->corners[next_corner(i)]];
        edges[i] = (edge){from < to ? from : to, from < to ? to : from, all->groups[i / 3]};
    }
    size_t edge_count;
    uint32_t *edge_numbers = unique_ids(edges, all->corner_count, sizeof *edges, &edge_count);
    free(edges);
    uint32_t *waiting = memset(ALLOCATE(uint32_t, edge_count), 0xFF, edge_count * sizeof *waiting);
    float least_cosine = cosf(glm_rad(CREASE_ANGLE));
    for (size_t i = 0; i < all->corner_count; i++) {
        if (all->groups[i / 3] == SMOOTHING_FLAT || is_zero(all->faces[i / 3])) {
            continue;
        }
        uint32_t other = waiting[edge_numbers[i]];
        if (other == NO_CORNER) {
            waiting[edge_numbers[i]] = (uint32_t)i;
        } else if (points[all->corners[other]] != points[all->corners[i]] &&
                   (all->groups[i / 3] != SMOOTHING_BY_ANGLE ||
                    glms_vec3_dot(all->faces[i / 3], all->faces[other / 3]) > least_cosine)) {
            join_fans(fans, i, next_corner(other));
            join_fans(fans, next_corner(i), other);
        }
    }
    free(waiting);
    free(edge_numbers);
}

// Sets its normal, and the angle at each corner. As a weight, that makes a vertex's normal
// independent of how polygons were cut into triangles.
static void measure_triangle(const triangles *all, size_t first, float angles[3]) {
    vec3s edges[3];
    for (size_t i = 0; i < 3; i++) {
        edges[i] = direction(all, first + i, next_corner(first + i));
    }
    all->faces[first / 3] = unit_or_zero(glms_vec3_cross(edges[2], edges[0]));
    for (size_t i = 0; i < 3; i++) {
        angles[i] = acosf(glm_clamp(-glms_vec3_dot(edges[i], edges[(i + 2) % 3]), -1, 1));
    }
}

vec3s *make_normals(const vec3s *positions, size_t position_count, const uint32_t *corners,
                    const int *groups, size_t triangle_count) {
    size_t count = 3 * triangle_count;
    triangles all = {positions, corners, groups, count, ALLOCATE(vec3s, triangle_count)};
    float *angles = ALLOCATE(float, count);
    for (size_t i = 0; i < count; i += 3) {
        measure_triangle(&all, i, &angles[i]);
    }
    uint32_t *points = unique_ids(positions, position_count, sizeof *positions, &position_count);
    uint32_t *fans = sets_create(count);
    join_smooth_edges(&all, points, fans);
    vec3s *sums = ALLOCATE(vec3s, count), *normals = ALLOCATE(vec3s, count);
    for (size_t i = 0; i < count; i++) {
        vec3s *sum = &sums[set_root(fans, (uint32_t)i)];
        *sum = glms_vec3_add(*sum, glms_vec3_scale(all.faces[i / 3], angles[i]));
    }
    for (size_t i = 0; i < count; i++) {
        vec3s normal = unit_or_zero(sums[set_root(fans, (uint32_t)i)]);
        normal = is_zero(normal) || groups[i / 3] == SMOOTHING_FLAT ? all.faces[i / 3] : normal;
        normals[i] = is_zero(normal) ? (vec3s){{0, 1, 0}} : normal; // a triangle with no area
    }
    free(sums);
    free(angles);
    free(fans);
    free(points);
    free(all.faces);
    return normals;
}
