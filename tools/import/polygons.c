#include "import/polygons.h"

#include <stdlib.h>

#include "base/unique.h"
#include "import/triangulate.h"
#include "scene/labels.h"
#include "scene/pose.h"

typedef struct mesh_maker {
    model_file *file;
    polygon_list *list;
    int node;
    uint32_t *corners;          // array: three for each triangle
    int *groups;                // array: one for each triangle
    vec3s *made, *made_in_bind; // normals for each corner, if any is missing
} mesh_maker;

// To the scene's UVs.
static mat3s uv_transform_of(uv_mapping mapping) {
    float up = mapping.v_runs_down ? -1 : 1, sine = sinf(mapping.turn), cosine = cosf(mapping.turn);
    vec2s scale = mapping.scale, offset = mapping.offset;
    return (mat3s){.raw = {{scale.x * cosine, -scale.x * sine, 0},
                           {-up * scale.y * sine, -up * scale.y * cosine, 0},
                           {offset.x, mapping.v_runs_down ? offset.y : 1 - offset.y, 1}}};
}

static void tidy_vertex(scene_vertex *vertex, mat3s transform, unsigned *omissions) {
    if (!glms_vec3_isvalid(vertex->normal)) {
        vertex->normal = glms_vec3_zero();
        *omissions |= OMITTED_NORMALS;
    }
    vertex->uv = glms_vec2(glms_mat3_mulv(transform, (vec3s){{vertex->uv.x, vertex->uv.y, 1}}));
    if (!isfinite(vertex->uv.x) || !isfinite(vertex->uv.y)) {
        vertex->uv = glms_vec2(transform.col[2]);
        *omissions |= OMITTED_UVS;
    }
    vertex->normal = unit_or_zero(vertex->normal);
    vertex->position = glms_vec3_adds(vertex->position, 0); // -0 becomes 0
}

// Leaves them posed, with the scene's UVs. False if one has a position or colour that is not
// finite.
static bool prepare_vertices(const mesh_maker *maker) {
    const polygon_list *list = maker->list;
    unsigned omissions = 0;
    mat3s transform = uv_transform_of(maker->file->materials[list->material].mapping);
    FOR_EACH (vertex, list->vertices) {
        tidy_vertex(vertex, transform, &omissions);
    }
    model_omit_on_node(maker->file, omissions, maker->node);
    if (list->bound) {
        scene_mesh mesh = {.vertices = list->vertices, .bound = list->bound};
        mesh_bind(&mesh);
        mesh_pose(&mesh, &maker->file->content.skins[list->skin], list->node_matrices, maker->node);
    }
    FOR_EACH (at, list->vertices) {
        if (!glms_vec3_isvalid(at->position) || !glms_vec3_isvalid(at->color)) {
            const scene_node *node = &maker->file->content.nodes[maker->node];
            return model_refuse(
                maker->file, 0, "a vertex of %s has a %s that is not finite",
                (char *)model_keep(maker->file, label_of("node", node->name, node->number)),
                glms_vec3_isvalid(at->color) ? "position" : "colour");
        }
        at->color = glms_vec3_clamp(at->color, 0, 1);
    }
    return true;
}

static bool cut_into_triangles(mesh_maker *maker) {
    enum { MOST_STEPS = 2000000000 }; // some ten seconds
    const polygon_list *list = maker->list;
    const uint32_t *corners = list->corners;
    bool within = true;
    for (ptrdiff_t i = 0; within && i < arrlen(list->polygons); i++) {
        polygon each = list->polygons[i];
        size_t added = 3 * (size_t)(each.corner_count - 2);
        if (!triangulate(list->vertices, corners, each.corner_count,
                         arraddnptr(maker->corners, added), &maker->file->into->cutting_steps)) {
            model_omit_on_node(maker->file, OMITTED_CROSSING, maker->node);
        }
        while (3 * arrlen(maker->groups) < arrlen(maker->corners)) {
            arrput(maker->groups, each.smoothing);
        }
        corners += each.corner_count;
        within = model_check_limit(maker->file, maker->file->into->cutting_steps, MOST_STEPS,
                                   "steps to cut concave polygons into triangles");
    }
    return within;
}

static vec3s *normals_for(const mesh_maker *maker, const bound_vertex *bound) {
    size_t count = arrlenu(maker->list->vertices);
    vec3s *positions = ALLOCATE(vec3s, count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = bound ? bound[i].position : maker->list->vertices[i].position;
    }
    vec3s *normals =
        make_normals(positions, count, maker->corners, maker->groups, arrlenu(maker->groups));
    free(positions);
    return normals;
}

// Makes those that are missing, and warns if much of the area has normals that point into it.
static void check_normals(mesh_maker *maker) {
    double area = 0, opposed = 0;
    bool lacks_some = false;
    for (ptrdiff_t i = 0; i < arrlen(maker->corners); i += 3) {
        vec3s at[3], sum = {0};
        for (int j = 0; j < 3; j++) {
            const scene_vertex *vertex = &maker->list->vertices[maker->corners[i + j]];
            at[j] = vertex->position;
            sum = glms_vec3_add(sum, vertex->normal);
            lacks_some |= glms_vec3_eq(vertex->normal, 0);
        }
        vec3s face = area_vector(at[0], at[1], at[2]);
        float size = glms_vec3_norm(face);
        area += size;
        opposed += glms_vec3_dot(sum, face) < -1.5f * size ? size : 0; // by over 120 degrees
    }
    if (opposed > area / 10 && !maker->file->materials[maker->list->material].plain.unlit) {
        model_omit_on_node(maker->file, OMITTED_WINDING, maker->node);
    }
    maker->made = lacks_some ? normals_for(maker, NULL) : NULL;
    maker->made_in_bind =
        lacks_some && maker->list->bound ? normals_for(maker, maker->list->bound) : NULL;
}

// Of the listed triangles. Equal corners become one vertex, in the order of their first use.
static scene_mesh weld(const mesh_maker *maker, const uint32_t *triangles, size_t triangle_count,
                       const uint32_t *vertex_ids, const uint32_t *bound_ids) {
    const polygon_list *list = maker->list;
    size_t count = 3 * triangle_count, distinct;
    struct corner_key {
        uint32_t vertex, bound;
        vec3s normal;
    } *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        size_t corner = 3 * triangles[i / 3] + i % 3, vertex = maker->corners[corner];
        vec3s given = list->vertices[vertex].normal;
        keys[i] = (struct corner_key){vertex_ids[vertex], bound_ids ? bound_ids[vertex] : 0,
                                      maker->made && glms_vec3_eq(given, 0) ? maker->made[corner]
                                                                            : given};
    }
    uint32_t *numbers = unique_ids(keys, count, sizeof *keys, &distinct);
    scene_mesh mesh = {.skin = list->skin};
    arrsetcap(mesh.vertices, distinct);
    arrsetcap(mesh.indices, count);
    for (size_t i = 0; i < count; i++) {
        size_t corner = 3 * triangles[i / 3] + i % 3, vertex = maker->corners[corner];
        arrput(mesh.indices, numbers[i]);
        if (numbers[i] < arrlenu(mesh.vertices)) {
            continue;
        }
        arrput(mesh.vertices, list->vertices[vertex]);
        arrlast(mesh.vertices).normal = keys[i].normal;
        if (list->bound) {
            arrput(mesh.bound, list->bound[vertex]);
        }
        if (maker->made_in_bind && glms_vec3_eq(arrlast(mesh.bound).normal, 0)) {
            arrlast(mesh.bound).normal = maker->made_in_bind[corner];
        }
    }
    free(numbers);
    free(keys);
    return mesh;
}

static int faded_material(model_file *file, int original, uint32_t step) {
    if (step < ALPHA_STEPS && !file->materials[original].faded[step]) {
        model_material faded = file->materials[original];
        scene_material *plain = &faded.plain;
        plain->alpha *= (float)step / ALPHA_STEPS;
        plain->alpha_mode = plain->alpha_mode == ALPHA_OPAQUE ? ALPHA_BLEND : plain->alpha_mode;
        file->materials[original].faded[step] = (int)arrlen(file->materials);
        arrput(file->materials, faded);
    }
    return step < ALPHA_STEPS ? file->materials[original].faded[step] : original;
}

static void add_part(model_file *file, int node, scene_part part) {
    arrput(file->content.nodes[node].parts, part);
    file->triangles += arrlenu(file->content.meshes[part.mesh].indices) / 3;
    model_check_limit(file, file->triangles, MAX_TRIANGLES, "triangles");
}

// One for each step of alpha that a triangle has, the most solid first.
static void add_parts(const mesh_maker *maker) {
    const polygon_list *list = maker->list;
    size_t count = arrlenu(maker->groups), vertex_count = arrlenu(list->vertices), distinct;
    uint32_t *fades = ALLOCATE(uint32_t, count);
    for (size_t i = 0; list->alphas && i < count; i++) {
        float sum = 0;
        for (size_t j = 3 * i; j < 3 * i + 3; j++) {
            sum += glm_clamp_zo(list->alphas[maker->corners[j]]);
        }
        fades[i] = ALPHA_STEPS - (uint32_t)lrintf(sum / 3 * ALPHA_STEPS);
    }
    grouping by_fade = group_by(fades, count, ALPHA_STEPS + 1);
    uint32_t *vertex_ids =
        unique_ids(list->vertices, vertex_count, sizeof *list->vertices, &distinct);
    uint32_t *bound_ids =
        list->bound ? unique_ids(list->bound, vertex_count, sizeof *list->bound, &distinct) : NULL;
    scene *content = &maker->file->content;
    for (uint32_t fade = 0; fade <= ALPHA_STEPS; fade++) {
        uint32_t first = by_fade.first[fade], end = by_fade.first[fade + 1];
        if (first < end) {
            scene_part part = {(int)arrlen(content->meshes),
                               faded_material(maker->file, list->material, ALPHA_STEPS - fade)};
            arrput(content->meshes,
                   weld(maker, by_fade.items + first, end - first, vertex_ids, bound_ids));
            add_part(maker->file, maker->node, part);
        }
    }
    free(bound_ids);
    free(vertex_ids);
    grouping_free(&by_fade);
    free(fades);
}

void add_polygons(model_file *file, polygon_list *list, int node) {
    mesh_maker maker = {.file = file, .list = list, .node = node};
    if (list->polygons && !model_failed(file) && prepare_vertices(&maker) &&
        cut_into_triangles(&maker) && maker.corners) {
        check_normals(&maker);
        add_parts(&maker);
    }
    free(maker.made_in_bind);
    free(maker.made);
    arrfree(maker.groups);
    arrfree(maker.corners);
    arrfree(list->vertices);
    arrfree(list->alphas);
    arrfree(list->bound);
    arrfree(list->corners);
    arrfree(list->polygons);
}

void share_parts(model_file *file, part_range range, int node) {
    for (ptrdiff_t i = range.first; i < range.end; i++) {
        add_part(file, node, file->content.nodes[range.node].parts[i]);
    }
}
