#include "simplify/families.h"

#include <stdlib.h>

#include "base/unique.h"

family *find_families(const scene *world) {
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

void families_free(family *families) {
    FOR_EACH (kin, families) {
        shape_free(&kin->form);
        arrfree(kin->nodes);
    }
    arrfree(families);
}

void reduction_free(reduction kept) {
    for (ptrdiff_t i = 0; i < arrlen(kept); i++) {
        arrfree(kept[i]);
    }
    arrfree(kept);
}

size_t triangles_of(const family *kin, const uint32_t *indices) {
    return arrlenu(kin->nodes) * arrlenu(indices) / 3;
}

size_t triangles_in(const family *families, reduction kept) {
    size_t total = 0;
    for (ptrdiff_t i = 0; i < arrlen(kept); i++) {
        total += triangles_of(&families[i], kept[i]);
    }
    return total;
}

// `parts` has an array for each node.
static void add_meshes(scene *reduced, scene_part **parts, const scene *world, const family *kin,
                       const uint32_t *indices) {
    scene_mesh *meshes = shape_meshes(&kin->form, indices);
    for (ptrdiff_t part = 0; part < arrlen(meshes); part++) {
        if (!meshes[part].indices) {
            continue;
        }
        FOR_EACH (node, kin->nodes) {
            int material = world->nodes[*node].parts[part].material;
            arrput(parts[*node], ((scene_part){(int)arrlen(reduced->meshes), material}));
        }
        arrput(reduced->meshes, meshes[part]);
    }
    arrfree(meshes);
}

scene reduced_scene(const scene *world, const family *families, reduction kept) {
    scene reduced = *world;
    reduced.meshes = NULL;
    reduced.nodes = NULL;
    scene_part **parts = ALLOCATE(scene_part *, arrlen(world->nodes));
    for (ptrdiff_t i = 0; i < arrlen(kept); i++) {
        add_meshes(&reduced, parts, world, &families[i], kept[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        arrput(reduced.nodes, world->nodes[i]);
        arrlast(reduced.nodes).parts = parts[i];
    }
    free(parts);
    return reduced;
}

void free_geometry(scene *world) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        arrfree(world->nodes[i].parts);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->meshes); i++) {
        mesh_free(&world->meshes[i]);
    }
    arrfree(world->nodes);
    arrfree(world->meshes);
}
