#include "simplify/simplify.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/unique.h"
#include "scene/labels.h"
#include "simplify/shape.h"

// The search for the error halves its range of exponents this often.
enum { SEARCH_STEPS = 10, LEAST_ERROR_EXPONENT = -20, MOST_ERROR_EXPONENT = 2 };

// The nodes that have one list of meshes.
typedef struct family {
    shape form;
    int *nodes;        // array
    float scale;       // the largest of theirs
    uint32_t *indices; // array: the best so far
} family;

static family *find_families(const scene *world) {
    family *families = NULL;
    size_t count = arrlenu(world->nodes), list_count;
    uint32_t *lists = scene_part_list_ids(world, SAME_TEXTURE);
    uint32_t *ids = unique_ids(lists, count, sizeof *lists, &list_count);
    grouping nodes = group_by(ids, count, list_count);
    mat4s *matrices = scene_world_matrices(world);
    for (size_t list = 0; list < list_count; list++) {
        const scene_part *parts = world->nodes[nodes.items[nodes.first[list]]].parts;
        if (!arrlen(parts)) {
            continue;
        }
        family kin = {.form = shape_from_parts(world, parts), .scale = FLT_MIN};
        for (uint32_t i = nodes.first[list]; i < nodes.first[list + 1]; i++) {
            arrput(kin.nodes, (int)nodes.items[i]);
            kin.scale =
                fmaxf(kin.scale, glms_vec3_max(glms_decompose_scalev(matrices[nodes.items[i]])));
        }
        arrput(families, kin);
    }
    free(matrices);
    grouping_free(&nodes);
    free(ids);
    free(lists);
    return families;
}

static size_t triangles_of(const family *kin, const uint32_t *indices) {
    return arrlenu(kin->nodes) * arrlenu(indices) / 3;
}

// Keeps the result if it is within the limit.
static bool try_error(family *families, float error, size_t limit) {
    uint32_t **results = NULL;
    size_t total = 0;
    for (family *kin = families; kin < families + arrlen(families) && total <= limit; kin++) {
        arrput(results, shape_reduced(&kin->form, error / kin->scale, 0));
        total += triangles_of(kin, arrlast(results));
    }
    for (ptrdiff_t i = 0; i < arrlen(results); i++) {
        if (total <= limit) {
            arrfree(families[i].indices);
            families[i].indices = results[i];
        } else {
            arrfree(results[i]);
        }
    }
    arrfree(results);
    return total <= limit;
}

// Counts move in steps, so some of the limit is left over. Returns the total after spending it.
static size_t spend_the_rest(family *families, float error, size_t limit) {
    size_t total = 0;
    for (family *kin = families; kin < families + arrlen(families); kin++) {
        total += triangles_of(kin, kin->indices);
    }
    for (family *kin = families; kin < families + arrlen(families); kin++) {
        size_t before = triangles_of(kin, kin->indices), allowed = before + limit - total;
        uint32_t *indices =
            shape_reduced(&kin->form, error / kin->scale, allowed / MAX(arrlenu(kin->nodes), 1));
        size_t after = triangles_of(kin, indices);
        if (after > before && after <= allowed) {
            total += after - before;
            arrfree(kin->indices);
            kin->indices = indices;
        } else {
            arrfree(indices);
        }
    }
    return total;
}

static size_t reduce_families(family *families, size_t limit) {
    float size = 0, low = LEAST_ERROR_EXPONENT, high = MOST_ERROR_EXPONENT;
    for (family *kin = families; kin < families + arrlen(families); kin++) {
        size = fmaxf(size, kin->form.extent * kin->scale);
    }
    for (int step = 0; step < SEARCH_STEPS; step++) {
        float middle = (low + high) / 2;
        *(try_error(families, size * exp2f(middle), limit) ? &high : &low) = middle;
    }
    return spend_the_rest(families, size * exp2f(high), limit);
}

static void adopt_meshes(scene *world, const family *kin) {
    scene_mesh *meshes = shape_meshes(&kin->form, kin->indices);
    for (ptrdiff_t i = 0; i < arrlen(kin->nodes); i++) {
        scene_node *node = &world->nodes[kin->nodes[i]];
        int kept = 0;
        for (ptrdiff_t j = 0; j < arrlen(meshes); j++) {
            if (meshes[j].indices) {
                node->parts[kept] =
                    (scene_part){(int)arrlen(world->meshes) + kept, node->parts[j].material};
                kept++;
            }
        }
        arrsetlen(node->parts, (size_t)kept);
    }
    for (ptrdiff_t i = 0; i < arrlen(meshes); i++) {
        if (meshes[i].indices) {
            arrput(world->meshes, meshes[i]);
        }
    }
    arrfree(meshes);
}

// Without some vertices of its own, baked light would lose its pools and shadows.
static size_t kept_for_baking(const scene *world, size_t limit) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        if (world->nodes[i].is_static) {
            return MIN(limit / 8, (size_t)world->settings.baking.extra_triangles);
        }
    }
    return 0;
}

bool simplify_scene(scene *world, report *log) {
    size_t limit = scene_triangle_budget(world);
    if (scene_triangle_count(world) <= limit) {
        return true;
    }
    family *families = find_families(world);
    bool any_left = reduce_families(families, limit - kept_for_baking(world, limit)) > 0;
    while (any_left && arrlen(world->meshes)) {
        scene_mesh mesh = arrpop(world->meshes);
        mesh_free(&mesh);
    }
    for (family *kin = families; kin < families + arrlen(families); kin++) {
        if (any_left) {
            adopt_meshes(world, kin);
        }
        if (any_left && !arrlen(kin->indices)) {
            char *label = node_label(world, kin->nodes[0]);
            report_warning(log, "%s: within %d triangles, nothing is left of %s", scene_path(world),
                           world->settings.max_triangles, label);
            free(label);
        }
        shape_free(&kin->form);
        arrfree(kin->nodes);
        arrfree(kin->indices);
    }
    arrfree(families);
    return any_left || report_error(log, "%s: within %d triangles, nothing is left of the scene",
                                    scene_path(world), world->settings.max_triangles);
}
