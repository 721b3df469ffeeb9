#include "scene/scene.h"

#include <stdlib.h>

scene scene_create(void) {
    return (scene){
        .camera = {.fov = 45},
        .background = {{0x30 / 255.0f, 0x38 / 255.0f, 0x48 / 255.0f}},
        .ambient = {{0.3f, 0.3f, 0.3f}},
        .uses_default_rig = true,
    };
}

void scene_free(scene *world) {
    for (ptrdiff_t i = 0; i < arrlen(world->sources); i++) {
        free(world->sources[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->textures); i++) {
        free(world->textures[i].name);
        image_free(&world->textures[i].picture);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        free(world->materials[i].name);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->meshes); i++) {
        arrfree(world->meshes[i].vertices);
        arrfree(world->meshes[i].indices);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        free(world->nodes[i].name);
        arrfree(world->nodes[i].parts);
    }
    arrfree(world->sources);
    arrfree(world->textures);
    arrfree(world->materials);
    arrfree(world->meshes);
    arrfree(world->nodes);
    arrfree(world->lights);
}

scene_material scene_default_material(void) {
    return (scene_material){
        .color = {{1, 1, 1}},
        .alpha = 1,
        .alpha_cutoff = 0.5f,
        .texture = SCENE_NONE,
        .shininess = {.phong = 8, .blinn = 32},
        .specular_color = {{1, 1, 1}},
    };
}

scene_shininess scene_shininess_for(specular_model model, float exponent) {
    exponent = glm_clamp(exponent, 0, MAX_SHININESS);
    return model == SPECULAR_PHONG ? (scene_shininess){exponent, fminf(exponent * 4, MAX_SHININESS)}
                                   : (scene_shininess){exponent / 4, exponent};
}

void scene_set_specular(scene *world, specular_model model) {
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        world->materials[i].specular = model;
    }
}

void scene_set_shininess(scene *world, float exponent) {
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        world->materials[i].shininess = scene_shininess_for(world->materials[i].specular, exponent);
    }
}

mat4s *scene_world_matrices(const scene *world) {
    mat4s *matrices = ALLOCATE(mat4s, arrlen(world->nodes));
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        const scene_node *node = &world->nodes[i];
        matrices[i] = node->parent == SCENE_NONE
                          ? node->local
                          : glms_mat4_mul(matrices[node->parent], node->local);
    }
    return matrices;
}

size_t scene_triangle_count(const scene *world) {
    size_t count = 0;
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        const scene_node *node = &world->nodes[i];
        for (ptrdiff_t j = 0; j < arrlen(node->parts); j++) {
            count += arrlenu(world->meshes[node->parts[j].mesh].indices) / 3;
        }
    }
    return count;
}
