#include "compile/seams.h"

#include <stdlib.h>

#include "scene/triangle_limit.h"

static const float TOLERANCE = 1.5f; // units
static const float LIMB_METRES = 2;  // the longest

// Points are searched in their order along this, which no wall is likely to face.
static const vec3s SWEEP = {{0.5377f, 0.3182f, 0.7808f}};

typedef struct border_point {
    float along;
    vec3s at;
    int node;
} border_point;

// For each triangle, bit i if no other has its edge i. Released with free().
static uint8_t *open_edges(const merged_mesh *mesh) {
    size_t edge_count, count = 3 * arrlenu(mesh->triangles);
    uint32_t *edges = merged_edge_ids(mesh, &edge_count), *uses = ALLOCATE(uint32_t, edge_count);
    uint8_t *open = ALLOCATE(uint8_t, count / 3);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *own = &edges[i - i % 3]; // two are the same where two corners are
        uses[edges[i]] += own[0] != own[1] && own[1] != own[2] && own[2] != own[0];
    }
    for (size_t i = 0; i < count; i++) {
        open[i / 3] |= (uint8_t)((uses[edges[i]] == 1) << i % 3);
    }
    free(uses);
    free(edges);
    return open;
}

static void add_border(const merged_mesh *mesh, int node, border_point **points) {
    uint8_t *open = open_edges(mesh);
    for (size_t i = 0; i < 3 * arrlenu(mesh->triangles); i++) {
        if (open[i / 3] & (1 << i % 3 | 1 << (i + 2) % 3)) {
            vec3s at = mesh->vertices[mesh->triangles[i / 3].corners[i % 3]].position;
            arrput(*points, ((border_point){glms_vec3_dot(at, SWEEP), at, node}));
        }
    }
    free(open);
}

static int in_sweep_order(const void *left, const void *right) {
    const border_point *a = left, *b = right;
    const float keys[][2] = {{a->along, b->along},
                             {a->at.x, b->at.x},
                             {a->at.y, b->at.y},
                             {a->at.z, b->at.z},
                             {(float)a->node, (float)b->node}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

// Drops repeats too.
static void sort_points(border_point **points) {
    if (!*points) {
        return;
    }
    border_point *list = *points;
    qsort(list, arrlenu(list), sizeof *list, in_sweep_order);
    size_t kept = 1;
    for (size_t i = 1; i < arrlenu(list); i++) {
        if (in_sweep_order(&list[kept - 1], &list[i])) {
            list[kept++] = list[i];
        }
    }
    arrsetlen(*points, kept);
}

static size_t first_from(const border_point *points, float along) {
    size_t low = 0, high = arrlenu(points);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (points[middle].along < along) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The first point within the tolerance that is not `node`'s, or null.
static const border_point *point_near(const border_point *points, vec3s at, int node,
                                      float tolerance) {
    float along = glms_vec3_dot(at, SWEEP);
    for (size_t i = first_from(points, along - tolerance);
         i < arrlenu(points) && points[i].along <= along + tolerance; i++) {
        if (points[i].node != node && glms_vec3_distance(points[i].at, at) <= tolerance) {
            return &points[i];
        }
    }
    return NULL;
}

// For each node, whether it hangs from geometry or geometry hangs from it. Released with free().
static bool *find_jointed_nodes(const scene *world) {
    size_t count = arrlenu(world->nodes);
    bool *jointed = ALLOCATE(bool, count);
    int *carriers = ALLOCATE(int, count);
    for (size_t i = 0; i < count; i++) {
        int parent = world->nodes[i].parent;
        carriers[i] =
            parent == SCENE_NONE || arrlen(world->nodes[parent].parts) ? parent : carriers[parent];
        if (carriers[i] != SCENE_NONE && arrlen(world->nodes[i].parts)) {
            jointed[i] = jointed[carriers[i]] = true;
        }
    }
    free(carriers);
    return jointed;
}

bool *find_joined_nodes(const scene *world, const mat4s *matrices, double units_per_metre) {
    bool *jointed = find_jointed_nodes(world), *joined = ALLOCATE(bool, arrlen(world->nodes));
    border_point *points = NULL;
    for (int i = 0; i < arrlen(world->nodes); i++) {
        merged_mesh mesh = merged_mesh_from_parts(world, world->nodes[i].parts, matrices[i]);
        if (!jointed[i] || world->nodes[i].is_static ||
            2 * merged_mesh_sphere(&mesh).w > LIMB_METRES) {
            add_border(&mesh, i, &points);
        }
        merged_mesh_free(&mesh);
    }
    sort_points(&points);
    float tolerance = (float)(TOLERANCE / units_per_metre);
    for (ptrdiff_t i = 0; i < arrlen(points); i++) {
        int node = points[i].node;
        joined[node] = joined[node] || point_near(points, points[i].at, node, tolerance);
    }
    arrfree(points);
    free(jointed);
    return joined;
}

static border_point *sorted_border(const merged_mesh *mesh) {
    border_point *points = NULL;
    add_border(mesh, 0, &points);
    sort_points(&points);
    return points;
}

static void weld(merged_mesh *mesh, float tolerance) {
    border_point *points = sorted_border(mesh), *kept = NULL;
    for (ptrdiff_t i = 0; i < arrlen(points); i++) {
        if (!point_near(kept, points[i].at, SCENE_NONE, tolerance)) {
            arrput(kept, points[i]);
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(mesh->vertices); i++) {
        vec3s *at = &mesh->vertices[i].position;
        const border_point *near = point_near(kept, *at, SCENE_NONE, tolerance);
        *at = near ? near->at : *at;
    }
    arrfree(kept);
    arrfree(points);
}

// Of the points along the edge from `a` to `b`, the one nearest its middle, or null.
static const border_point *point_on_edge(const border_point *points, vec3s a, vec3s b,
                                         vec3s opposite, float tolerance, float *share) {
    float length = glms_vec3_distance(a, b), off_middle = 0.5f - tolerance / length;
    float from = glms_vec3_dot(a, SWEEP), to = glms_vec3_dot(b, SWEEP);
    vec3s step = glms_vec3_sub(b, a);
    const border_point *best = NULL;
    for (size_t i = first_from(points, fminf(from, to) - tolerance);
         i < arrlenu(points) && points[i].along <= fmaxf(from, to) + tolerance; i++) {
        vec3s at = points[i].at;
        float place = glms_vec3_dot(glms_vec3_sub(at, a), step) / (length * length);
        if (fabsf(place - 0.5f) < off_middle && !glms_vec3_eqv(at, opposite) &&
            glms_vec3_distance(glms_vec3_muladds(step, place, a), at) <= tolerance &&
            fmaxf(glms_vec3_distance(a, at), glms_vec3_distance(b, at)) < length) {
            best = &points[i];
            off_middle = fabsf(place - 0.5f);
            *share = place;
        }
    }
    return best;
}

static bool is_sliver(const merged_mesh *mesh, const merged_triangle *triangle, float tolerance) {
    vec3s edges[3], lengths;
    for (int i = 0; i < 3; i++) {
        edges[i] = glms_vec3_sub(mesh->vertices[triangle->corners[(i + 1) % 3]].position,
                                 mesh->vertices[triangle->corners[i]].position);
        lengths.raw[i] = glms_vec3_norm(edges[i]);
    }
    float height = glms_vec3_norm(glms_vec3_cross(edges[0], edges[1])) / glms_vec3_max(lengths);
    return glms_vec3_min(lengths) > 2 * tolerance && height < tolerance / 4;
}

// A collinear triangle that closes a T-junction has no front for the clipper to go by, so the
// junction is opened again, to be mended like any other.
static void drop_slivers(merged_mesh *mesh, float tolerance) {
    uint8_t *open = open_edges(mesh);
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(mesh->triangles); i++) {
        if (open[i] || !is_sliver(mesh, &mesh->triangles[i], tolerance)) {
            mesh->triangles[kept++] = mesh->triangles[i];
        }
    }
    arrsetlen(mesh->triangles, kept);
    free(open);
}

static void mend_t_junctions(merged_mesh *mesh, float tolerance) {
    border_point *points = sorted_border(mesh);
    uint8_t *first_open = open_edges(mesh), *open = NULL;
    for (ptrdiff_t i = 0; i < arrlen(mesh->triangles); i++) {
        arrput(open, first_open[i]);
    }
    for (size_t i = 0; i < arrlenu(open); i++) {
        while (open[i] && arrlen(open) < MOST_TRIANGLES) {
            int edge = __builtin_ctz(open[i]), next = (edge + 1) % 3;
            merged_triangle rest = mesh->triangles[i];
            scene_vertex a = mesh->vertices[rest.corners[edge]],
                         b = mesh->vertices[rest.corners[next]];
            float share = 0;
            const border_point *point = point_on_edge(
                points, a.position, b.position,
                mesh->vertices[rest.corners[(edge + 2) % 3]].position, tolerance, &share);
            if (!point) {
                open[i] &= (uint8_t) ~(1 << edge);
                continue;
            }
            mesh->triangles[i].corners[next] = rest.corners[edge] =
                (uint32_t)arrlen(mesh->vertices);
            arrput(mesh->vertices, vertex_between(&a, &b, share));
            arrlast(mesh->vertices).position = point->at;
            arrput(mesh->triangles, rest);
            uint8_t rest_open = (uint8_t)(open[i] & (1 << edge | 1 << next));
            arrput(open, rest_open);
            open[i] &= (uint8_t) ~(1 << next);
        }
    }
    arrfree(open);
    free(first_open);
    arrfree(points);
}

void close_seams(merged_mesh *mesh, double units_per_metre) {
    float tolerance = (float)(TOLERANCE / units_per_metre);
    weld(mesh, tolerance);
    drop_slivers(mesh, tolerance);
    mend_t_junctions(mesh, tolerance);
}
