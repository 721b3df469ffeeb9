#include "bake/baked_node.h"

#include <stdlib.h>

void add_baked_node(scene *world, const face_set *set) {
    static char name[] = "baked";
    scene_node node = {
        .name = name,
        .parent = SCENE_NONE,
        .local = GLMS_MAT4_IDENTITY_INIT,
        .is_baked = true,
    };
    scene_vertex **corners = ALLOCATE(scene_vertex *, arrlen(world->materials));
    for (ptrdiff_t i = 0; i < 3 * arrlen(set->faces); i++) {
        arrput(corners[set->faces[i / 3].material], set->faces[i / 3].corners[i % 3]);
    }
    // Of two parts in one plane the later is on top, so additive ones take a second round.
    const int count = (int)arrlen(world->materials);
    for (int i = 0; i < 2 * count; i++) {
        const int material = i < count ? i : i - count;
        if (corners[material] && world->materials[material].additive == (i >= count)) {
            arrput(node.parts, ((scene_part){(int)arrlen(world->meshes), material}));
            arrput(world->meshes, mesh_from_corners(corners[material], arrlenu(corners[material])));
            arrfree(corners[material]);
        }
    }
    free(corners);
    arrput(world->nodes, node);
}

void remove_baked_node(scene *world) {
    scene_node node = arrpop(world->nodes);
    for (ptrdiff_t i = 0; i < arrlen(node.parts); i++) {
        scene_mesh mesh = arrpop(world->meshes);
        mesh_free(&mesh);
    }
    arrfree(node.parts);
}
