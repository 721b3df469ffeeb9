#include "compile/reflections.h"

#include "compile/convert.h"
#include "texture/blobs.h"

void request_sphere_maps(const scene *world, texture_request **requests) {
    bool *requested = ALLOCATE(bool, arrlen(world->textures));
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        const int texture = world->materials[i].reflection.texture;
        if (has_reflection(&world->materials[i]) && !requested[texture]) {
            requested[texture] = true;
            arrput(*requests, sphere_map_request(&world->textures[texture]));
        }
    }
    free(requested);
}

static gtl_reflection to_reflection(const scene_material *material, const placed_texture *placed) {
    // The console adds it after blending, so it has to be thinned beforehand.
    const float opacity = material->alpha_mode == ALPHA_BLEND ? material->alpha : 1;
    const gtl_uv first = {(uint8_t)placed->origin[0], (uint8_t)placed->origin[1]};
    return (gtl_reflection){
        .color = to_color(glms_vec3_scale(material->reflection.color, opacity)),
        .page = placed->page,
        .palette = placed->palette,
        .first = first,
        .last = {(uint8_t)(first.u + placed->width - 1), (uint8_t)(first.v + placed->height - 1)},
        .replaces = material->reflection.replaces,
    };
}

// No surface shares a sphere map's image, and their requests come last.
static const placed_texture *placed_image(const placed_texture *textures, const image *source) {
    const placed_texture *placed = &arrlast(textures);
    while (placed->source != source) {
        placed--;
    }
    return placed;
}

void compile_reflections(const scene *world, const placed_texture *textures, pack_builder *pack) {
    gtl_reflection *reflections = NULL;
    int *owners = NULL; // array: the material of each
    for (int i = 0; i < arrlen(world->materials); i++) {
        const scene_material *material = &world->materials[i];
        if (has_reflection(material)) {
            const image *source = &world->textures[material->reflection.texture].picture;
            arrput(reflections, to_reflection(material, placed_image(textures, source)));
            arrput(owners, i);
        }
    }
    uint32_t *firsts = first_equal_keys(reflections, arrlenu(reflections), sizeof *reflections);
    for (size_t i = 0; i < arrlenu(reflections); i++) {
        gtl_material *material = &pack->materials[owners[i]];
        if (firsts[i] == i) {
            arrput(pack->reflections, reflections[i]);
            material->reflection = (uint16_t)arrlen(pack->reflections);
        }
        material->reflection = pack->materials[owners[firsts[i]]].reflection;
    }
    free(firsts);
    arrfree(owners);
    arrfree(reflections);
}
