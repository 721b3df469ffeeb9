#include "bake/emission.h"

#include "bake/sample_point.h"

static bool adds_emission(const scene_material *material) {
    return !material->unlit && emits_light(material);
}

// Stored light is multiplied by a tint, so that must be at least as bright as the emission.
static vec3s tint_for(vec3s color, vec3s emission) {
    return glms_vec3_clamp(glms_vec3_maxv(color, emission), FLT_EPSILON, 1);
}

void add_emission_to_light(scene *world, face_set *set) {
    for (ptrdiff_t i = 0; i < 3 * arrlen(set->faces); i++) {
        const scene_material *material = &world->materials[set->faces[i / 3].material];
        scene_vertex *corner = &set->faces[i / 3].corners[i % 3];
        if (adds_emission(material)) {
            vec3s color = glms_vec3_mul(material->color, corner->color);
            vec3s tint = tint_for(color, material->emission);
            vec3s sum = glms_vec3_muladd(color, corner->baked, material->emission);
            corner->baked = glms_vec3_clamp(glms_vec3_div(sum, tint), 0, BRIGHTEST_BAKED);
            corner->color = glms_vec3_div(tint, tint_for(material->color, material->emission));
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        scene_material *material = &world->materials[i];
        if (adds_emission(material)) {
            material->color = tint_for(material->color, material->emission);
        }
    }
}
