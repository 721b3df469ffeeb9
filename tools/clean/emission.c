#include "clean/emission.h"

#include <stdlib.h>
#include <string.h>

#include "base/unique.h"
#include "clean/emission_method.h"
#include "clean/texels.h"

typedef struct restater {
    scene *world;
    texture_mix *mixes; // array: what each of the textures that were added holds
} restater;

static int mixed_texture(restater *work, const texture_mix *mix) {
    scene *world = work->world;
    const int first = (int)(arrlen(world->textures) - arrlen(work->mixes));
    for (int i = 0; i < arrlen(work->mixes); i++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs a copy
        if (memcmp(&work->mixes[i], mix, sizeof *mix) == 0) {
            return first + i;
        }
    }
    int namesake = mix->emission == SCENE_NONE ? mix->base : mix->emission;
    scene_texture made = {format_text("%s (emission)", world->textures[namesake].name),
                          mix_textures(world, mix)};
    arrput(work->mixes, *mix);
    arrput(world->textures, made);
    return (int)arrlen(world->textures) - 1;
}

// Its colour and texture become the sum of its base and its emission, each times a factor.
static void mix_into_base(restater *work, scene_material *material, vec3s base_factor,
                          vec3s emission_factor) {
    texture_mix mix = {
        .base = material->texture,
        .emission = material->emission_texture,
        .base_weight = glms_vec3_mul(material->color, base_factor),
        .emission_weight = glms_vec3_mul(material->emission, emission_factor),
        .alpha_mode = material->alpha_mode,
        .alpha = material->alpha,
        .alpha_cutoff = material->alpha_cutoff,
        .is_overlay = material->additive,
    };
    if (mix.alpha_mode == ALPHA_OPAQUE && glms_vec3_eq(mix.base_weight, 0)) {
        mix.base = SCENE_NONE;
    }
    vec3s sum = glms_vec3_add(mix.base_weight, mix.emission_weight);
    bool one_texture = mix.base == mix.emission ||
                       (mix.alpha_mode == ALPHA_OPAQUE && glms_vec3_eq(mix.base_weight, 0));
    if (mix.base == SCENE_NONE && mix.emission == SCENE_NONE) {
        material->texture = SCENE_NONE;
        material->color =
            glms_vec3_scale(glms_vec3_clamp(sum, 0, 1), mix.is_overlay ? mix_opacity(&mix, 1) : 1);
    } else if (one_texture && !mix.is_overlay && glms_vec3_max(sum) <= 1) {
        material->texture = mix.emission;
        material->color = sum;
    } else {
        material->texture = mixed_texture(work, &mix);
        material->color = glms_vec3_one();
    }
}

static void drop_emission(scene_material *material) {
    material->emission = glms_vec3_zero();
    material->emission_texture = SCENE_NONE;
}

static int add_overlay_material(restater *work, scene_material overlay) {
    overlay.unlit = overlay.additive = true;
    overlay.reflection.texture = SCENE_NONE;
    mix_into_base(work, &overlay, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    overlay.alpha_mode = ALPHA_BLEND;
    overlay.alpha = 0.5f;
    arrput(work->world->materials, overlay);
    return (int)arrlen(work->world->materials) - 1;
}

// A copy of the triangles that glow, or of all with no table. Vertex colours do not tint emission,
// so it has none. SCENE_NONE if it would be empty.
static int add_white_mesh(scene *world, int original, const glow_table *table,
                          const texture_wrap wrap[2]) {
    const scene_mesh *whole = &world->meshes[original];
    scene_mesh mesh = {.skin = whole->skin};
    uint32_t *numbers = ALLOCATE(uint32_t, arrlen(whole->vertices)); // plus one
    for (ptrdiff_t i = 0; i < arrlen(whole->indices); i += 3) {
        const uint32_t *corners = &whole->indices[i];
        const vec2s uvs[] = {whole->vertices[corners[0]].uv, whole->vertices[corners[1]].uv,
                             whole->vertices[corners[2]].uv};
        if (table && !glows_within(table, wrap, uvs)) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            if (!numbers[corners[k]]) {
                arrput(mesh.vertices, whole->vertices[corners[k]]);
                arrlast(mesh.vertices).color = glms_vec3_one();
                if (whole->bound) {
                    arrput(mesh.bound, whole->bound[corners[k]]);
                }
                numbers[corners[k]] = (uint32_t)arrlen(mesh.vertices);
            }
            arrput(mesh.indices, numbers[corners[k]] - 1);
        }
    }
    free(numbers);
    if (!mesh.indices) {
        return SCENE_NONE;
    }
    arrput(world->meshes, mesh);
    return (int)arrlen(world->meshes) - 1;
}

// Where a part is in the scene.
typedef struct part_place {
    int node, part;
} part_place;

static scene_part *part_at(const scene *world, part_place place) {
    return &world->nodes[place.node].parts[place.part];
}

// One for each of an array of places; instances still share a mesh. Released with free().
static int *add_white_meshes(scene *world, const part_place *places, const glow_table *table,
                             const texture_wrap wrap[2]) {
    size_t count = arrlenu(places), distinct;
    int *meshes = ALLOCATE(int, count), *made = NULL;
    for (size_t i = 0; i < count; i++) {
        meshes[i] = part_at(world, places[i])->mesh;
    }
    uint32_t *ids = unique_ids(meshes, count, sizeof *meshes, &distinct);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == arrlenu(made)) {
            arrput(made, add_white_mesh(world, meshes[i], table, wrap));
        }
        meshes[i] = made[ids[i]];
    }
    arrfree(made);
    free(ids);
    return meshes;
}

static void whiten_parts(scene *world, const part_place *places) {
    int *meshes = add_white_meshes(world, places, NULL, NULL);
    for (ptrdiff_t i = 0; i < arrlen(places); i++) {
        if (meshes[i] != SCENE_NONE) {
            part_at(world, places[i])->mesh = meshes[i];
        }
    }
    free(meshes);
}

static void add_overlay_parts(scene *world, const part_place *places, int material) {
    const scene_material *overlay = &world->materials[material];
    glow_table table = {0};
    if (overlay->texture != SCENE_NONE) {
        table = glow_table_of(&world->textures[overlay->texture].picture);
    }
    int *meshes = add_white_meshes(world, places, table.sums ? &table : NULL, overlay->wrap);
    for (ptrdiff_t i = 0; i < arrlen(places); i++) {
        if (meshes[i] != SCENE_NONE) {
            arrput(world->nodes[places[i].node].parts, ((scene_part){meshes[i], material}));
        }
    }
    free(meshes);
    free(table.sums);
}

static material_use use_of(const scene *world, const part_place *places) {
    material_use use = {.darkest_vertex = GLMS_VEC3_ONE_INIT};
    for (ptrdiff_t i = 0; i < arrlen(places); i++) {
        use.on_static |= world->nodes[places[i].node].is_static;
        use.on_moving |= !world->nodes[places[i].node].is_static;
        const scene_mesh *mesh = &world->meshes[part_at(world, places[i])->mesh];
        for (ptrdiff_t j = 0; j < arrlen(mesh->vertices); j++) {
            use.darkest_vertex = glms_vec3_minv(use.darkest_vertex, mesh->vertices[j].color);
        }
    }
    return use;
}

static void restate_material(restater *work, int index, const part_place *places) {
    scene *world = work->world;
    scene_material material = world->materials[index];
    const emission_plan plan = plan_emission(world, &material, use_of(world, places));
    switch (plan.method) {
    case EMISSION_UNLIT:
        mix_into_base(work, &material, plan.typical_light, GLMS_VEC3_ONE);
        material.unlit = true;
        whiten_parts(world, places);
        break;
    case EMISSION_BAKED:
        break;
    case EMISSION_FOLDED:
        mix_into_base(work, &material, GLMS_VEC3_ONE,
                      glms_vec3_div(GLMS_VEC3_ONE, plan.typical_light));
        drop_emission(&material);
        break;
    case EMISSION_OVERLAY:
        add_overlay_parts(world, places, add_overlay_material(work, material));
        drop_emission(&material);
        break;
    }
    world->materials[index] = material;
}

restated_scene restate_emission(const scene *world) {
    restated_scene out = {scene_shading_copy(world), arrlenu(world->meshes),
                          arrlenu(world->textures)};
    out.world.nodes = NULL;
    out.world.meshes = NULL;
    out.world.textures = NULL;
    ARRAY_APPEND(out.world.meshes, world->meshes);
    ARRAY_APPEND(out.world.textures, world->textures);
    part_place **places = ALLOCATE(part_place *, arrlen(world->materials)); // an array for each
    for (int i = 0; i < arrlen(world->nodes); i++) {
        scene_node node = world->nodes[i];
        node.parts = NULL;
        for (int j = 0; j < arrlen(world->nodes[i].parts); j++) {
            arrput(node.parts, world->nodes[i].parts[j]);
            arrput(places[node.parts[j].material], ((part_place){i, j}));
        }
        arrput(out.world.nodes, node);
    }
    restater work = {.world = &out.world};
    for (int i = 0; i < arrlen(world->materials); i++) {
        const scene_material *material = &world->materials[i];
        if (material->unlit || world->settings.term != TERM_ALL || !places[i]) {
            drop_emission(&out.world.materials[i]);
        } else if (emits_light(material)) {
            restate_material(&work, i, places[i]);
        }
        arrfree(places[i]);
    }
    arrfree(work.mixes);
    free(places);
    return out;
}

void restated_scene_free(restated_scene *restated) {
    scene *world = &restated->world;
    for (size_t i = restated->borrowed_textures; i < arrlenu(world->textures); i++) {
        free(world->textures[i].name);
        image_free(&world->textures[i].picture);
    }
    for (size_t i = restated->borrowed_meshes; i < arrlenu(world->meshes); i++) {
        mesh_free(&world->meshes[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        arrfree(world->nodes[i].parts);
    }
    arrfree(world->textures);
    arrfree(world->meshes);
    arrfree(world->nodes);
    scene_shading_copy_free(world);
}
