#include "simplify/shape.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/unique.h"

// A method that gives up seams, or the topology too, is allowed only this share of the error.
static const float WELDED_ERROR = 0.25f, SLOPPY_ERROR = 0.5f;

typedef struct seam_key {
    vec3s position, color;
    vec2s uv;
    uint32_t part;
} seam_key;

// For each vertex, the first with the same position; and if `by_seams`, the same attributes.
static uint32_t *first_alike(const shape *form, bool by_seams) {
    size_t count = arrlenu(form->vertices), distinct, seen = 0;
    seam_key *keys = ALLOCATE(seam_key, count);
    for (size_t i = 0; i < count; i++) {
        const shape_vertex *vertex = &form->vertices[i];
        if (by_seams) {
            keys[i].color = vertex->source.color;
            keys[i].uv = vertex->source.uv;
            keys[i].part = vertex->part;
        }
        keys[i].position = vertex->source.position;
    }
    uint32_t *ids = unique_ids(keys, count, sizeof *keys, &distinct);
    uint32_t *firsts = ALLOCATE(uint32_t, distinct);
    for (uint32_t i = 0; i < count; i++) {
        if (ids[i] == seen) {
            firsts[seen++] = i;
        }
        ids[i] = firsts[ids[i]];
    }
    free(firsts);
    free(keys);
    return ids;
}

static void add_part(shape *form, const scene_mesh *mesh, uint32_t part, bool textured,
                     uint32_t **corners) {
    uint32_t first = (uint32_t)arrlen(form->vertices);
    for (uint32_t i = 0; i < arrlenu(mesh->vertices); i++) {
        shape_vertex vertex = {
            .source = mesh->vertices[i], .part = part, .next_at_point = first + i, .is_flat = true};
        vertex.source.position = glms_vec3_adds(vertex.source.position, 0); // -0 becomes 0
        vertex.source.uv = textured ? vertex.source.uv : glms_vec2_zero();
        arrput(form->vertices, vertex);
    }
    for (ptrdiff_t i = 0; form->vertices && i < arrlen(mesh->indices); i++) {
        const uint32_t *triangle = &mesh->indices[i - i % 3];
        shape_vertex *vertex = &form->vertices[first + mesh->indices[i]];
        for (int k = 0; k < 3; k++) {
            vertex->is_flat &= glms_vec3_distance(vertex->source.normal,
                                                  mesh->vertices[triangle[k]].normal) < 1e-3f;
        }
        arrput(*corners, first + mesh->indices[i]);
    }
}

// meshoptimizer takes vertices that share a position for a seam even if no triangle uses them, so
// each list of indices has positions of its own.
static indexed_points points_for(const shape *form, const uint32_t *corners,
                                 const uint32_t *firsts) {
    indexed_points points = {0};
    uint32_t *numbers = ALLOCATE(uint32_t, arrlen(form->vertices)); // plus one
    for (ptrdiff_t i = 0; i < arrlen(corners); i++) {
        uint32_t vertex = firsts[corners[i]];
        if (!numbers[vertex]) {
            arrput(points.positions, form->vertices[vertex].source.position);
            arrput(points.vertices, vertex);
            numbers[vertex] = (uint32_t)arrlen(points.vertices);
        }
        arrput(points.indices, numbers[vertex] - 1);
    }
    free(numbers);
    return points;
}

shape shape_from_parts(const scene *world, const scene_part *parts) {
    shape form = {.part_count = arrlenu(parts)};
    uint32_t *corners = NULL;
    for (uint32_t i = 0; i < form.part_count; i++) {
        bool textured = main_texture(&world->materials[parts[i].material]) != SCENE_NONE;
        add_part(&form, &world->meshes[parts[i].mesh], i, textured, &corners);
    }
    shape_vertex *vertices = form.vertices;
    uint32_t *seamed = first_alike(&form, true);
    uint32_t *welded = first_alike(&form, false);
    uint32_t *charts = sets_create(arrlenu(vertices));
    for (uint32_t i = 0; i < arrlenu(vertices); i++) {
        charts[i] = seamed[i];
        vertices[i].next_at_point = vertices[welded[i]].next_at_point;
        vertices[welded[i]].next_at_point = i;
    }
    for (ptrdiff_t i = 0; i < arrlen(corners); i++) {
        uint32_t chart = set_root(charts, corners[i - i % 3]);
        charts[set_root(charts, corners[i])] = chart;
    }
    for (uint32_t i = 0; i < arrlenu(vertices); i++) {
        vertices[i].chart = set_root(charts, i);
    }
    form.seamed = points_for(&form, corners, seamed);
    form.welded = points_for(&form, corners, welded);
    form.extent = meshopt_simplifyScale((const float *)form.welded.positions,
                                        arrlenu(form.welded.positions), sizeof(vec3s));
    free(charts);
    free(welded);
    free(seamed);
    arrfree(corners);
    return form;
}

static void points_free(indexed_points *points) {
    arrfree(points->positions);
    arrfree(points->vertices);
    arrfree(points->indices);
}

void shape_free(shape *form) {
    arrfree(form->vertices);
    points_free(&form->seamed);
    points_free(&form->welded);
}

static uint32_t *reduced(const indexed_points *points, bool sloppy, float error, size_t target) {
    size_t count = arrlenu(points->indices), point_count = arrlenu(points->positions);
    const float *positions = (const float *)points->positions;
    uint32_t *indices = NULL;
    arrsetlen(indices, count);
    target = MIN(target, count);
    count = sloppy ? meshopt_simplifySloppy(indices, points->indices, count, positions, point_count,
                                            sizeof(vec3s), target, fminf(error, 1), NULL)
                   : meshopt_simplify(indices, points->indices, count, positions, point_count,
                                      sizeof(vec3s), target, error, 0, NULL);
    arrsetlen(indices, count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = points->vertices[indices[i]];
    }
    return indices;
}

uint32_t *shape_reduced(const shape *form, float error, size_t triangle_count) {
    if (!(form->extent > 0)) {
        return NULL;
    }
    error /= form->extent;
    size_t target = 3 * triangle_count;
    uint32_t *best = reduced(&form->seamed, false, error, target);
    for (int sloppy = 0; sloppy < 2 && arrlenu(best) > target; sloppy++) {
        uint32_t *other =
            reduced(&form->welded, sloppy, error * (sloppy ? SLOPPY_ERROR : WELDED_ERROR), target);
        if (arrlen(other) < arrlen(best)) {
            arrfree(best);
            best = other;
        } else {
            arrfree(other);
        }
    }
    return best;
}

// The vertex of `chart` at the same point whose normal is nearest to `normal`, or null.
static const shape_vertex *vertex_in_chart(const shape *form, uint32_t start, uint32_t chart,
                                           vec3s normal) {
    const shape_vertex *best = NULL;
    uint32_t at = start;
    do {
        const shape_vertex *vertex = &form->vertices[at];
        if (vertex->chart == chart && (!best || glms_vec3_dot(vertex->source.normal, normal) >
                                                    glms_vec3_dot(best->source.normal, normal))) {
            best = vertex;
        }
        at = vertex->next_at_point;
    } while (at != start);
    return best;
}

// A triangle must take its UVs from one chart: the one at most of its corners, facing most its way.
static uint32_t chart_for(const shape *form, const uint32_t corners[3], vec3s normal) {
    enum { MOST_TRIED = 16 }; // at a corner, which may be the hub of thousands of faces
    uint32_t best = 0;
    float best_score = -1;
    for (int i = 0; i < 3; i++) {
        uint32_t at = corners[i];
        int tried = 0;
        do {
            uint32_t chart = form->vertices[at].chart;
            float score = 0;
            for (int k = 0; k < 3; k++) {
                const shape_vertex *vertex = vertex_in_chart(form, corners[k], chart, normal);
                score += vertex ? 2 + glms_vec3_dot(vertex->source.normal, normal) : 0;
            }
            best = score > best_score ? chart : best;
            best_score = fmaxf(score, best_score);
            at = form->vertices[at].next_at_point;
        } while (at != corners[i] && ++tried < MOST_TRIED);
    }
    return best;
}

static void add_triangle(const shape *form, const uint32_t corners[3], scene_vertex **by_part) {
    vec3s at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = form->vertices[corners[i]].source.position;
    }
    vec3s normal = unit_or_zero(area_vector(at[0], at[1], at[2]));
    uint32_t chart = chart_for(form, corners, normal);
    const shape_vertex *found[3], *stand_in = &form->vertices[chart];
    for (int i = 0; i < 3; i++) {
        found[i] = vertex_in_chart(form, corners[i], chart, normal);
        stand_in = found[i] ? found[i] : stand_in;
    }
    for (int i = 0; i < 3; i++) {
        const shape_vertex *model = found[i] ? found[i] : stand_in;
        scene_vertex vertex = model->source;
        vertex.position = at[i];
        // A chart can meet itself, as round a cylinder: the index says on which side this is.
        const shape_vertex *indexed = &form->vertices[corners[i]];
        vertex.uv = indexed->chart == chart ? indexed->source.uv : vertex.uv;
        bool astray = glms_vec3_dot(vertex.normal, normal) <= 0;
        if ((model->is_flat || astray) && !glms_vec3_eq(normal, 0)) {
            vertex.normal = normal;
        }
        arrput(by_part[stand_in->part], vertex);
    }
}

scene_mesh *shape_meshes(const shape *form, const uint32_t *indices) {
    scene_vertex **by_part = ALLOCATE(scene_vertex *, form->part_count);
    for (ptrdiff_t i = 0; i < arrlen(indices); i += 3) {
        add_triangle(form, &indices[i], by_part);
    }
    scene_mesh *meshes = NULL;
    for (size_t i = 0; i < form->part_count; i++) {
        arrput(meshes,
               by_part[i] ? mesh_from_corners(by_part[i], arrlenu(by_part[i])) : (scene_mesh){0});
        arrfree(by_part[i]);
    }
    free(by_part);
    return meshes;
}
