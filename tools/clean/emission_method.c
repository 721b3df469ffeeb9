#include "clean/emission_method.h"

#include "clean/texels.h"

// Two steps of the console's colours, in the dimmest or the brightest light.
static const float TOLERANCE = 1.0f / 16;

// What may multiply the base colour: the light, times the vertex colour.
typedef struct light_range {
    vec3s ends[2], typical;
} light_range;

static light_range light_range_of(const scene *world, material_use use) {
    vec3s strongest = glms_vec3_zero();
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        strongest = glms_vec3_maxv(strongest, world->lights[i].color);
    }
    // The bake can take ambient light away.
    vec3s dim = use.on_static ? GLMS_VEC3_ZERO : glms_vec3_mul(world->ambient, use.darkest_vertex);
    // Many times full light only saturates, and few faces get it.
    vec3s bright = glms_vec3_add(world->ambient, glms_vec3_clamp(strongest, 0, 1));
    // The side that a camera sees is usually the lit one.
    vec3s typical = glms_vec3_adds(glms_vec3_lerp(dim, bright, 2 / 3.0f), FLT_EPSILON);
    return (light_range){{dim, bright}, typical};
}

static vec3s shown(vec3s base, vec3s light, vec3s emitted) {
    return glms_vec3_clamp(glms_vec3_muladd(base, light, emitted), 0, 1);
}

static float difference(vec3s a, vec3s b) {
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b)));
}

typedef struct fitness {
    bool unlit, folded;
} fitness;

// Every texel must pass, so that small eyes on a large body still glow.
static fitness fitness_of(const scene *world, const scene_material *material,
                          const light_range *light) {
    const texel_grid grid = texel_grid_of(world, material->texture, material->emission_texture);
    fitness fits = {true, true};
    for (int i = 0; i < grid.width * grid.height && (fits.unlit || fits.folded); i++) {
        vec3s base = glms_vec3_mul(material->color, glms_vec3(texel_at(&grid, grid.base, i)));
        vec3s emitted =
            glms_vec3_mul(material->emission, glms_vec3(texel_at(&grid, grid.emission, i)));
        vec3s unlit = shown(base, light->typical, emitted);
        vec3s folded = shown(base, GLMS_VEC3_ONE, glms_vec3_div(emitted, light->typical));
        for (int end = 0; end < 2; end++) {
            vec3s truth = shown(base, light->ends[end], emitted);
            // In proportion, so that a dark texel that does not glow keeps its shading.
            fits.unlit &= difference(truth, unlit) <= TOLERANCE * glms_vec3_max(unlit);
            fits.folded &=
                difference(truth, shown(folded, light->ends[end], GLMS_VEC3_ZERO)) <= TOLERANCE;
        }
    }
    return fits;
}

// The bake's light multiplies the texture, and ends at twice full.
static bool can_be_baked(const scene_material *material, material_use use) {
    return !use.on_moving && material->emission_texture == material->texture &&
           (material->texture == SCENE_NONE || glms_vec3_max(material->emission) <= 1);
}

// Artists give a texture as its own emission to make it look unlit. An overlay would double all
// its triangles and its VRAM.
static bool outshines_own_texture(const scene_material *material, material_use use, vec3s light) {
    vec3s surplus = glms_vec3_sub(material->emission, glms_vec3_mul(material->color, light));
    return material->texture != SCENE_NONE && material->emission_texture == material->texture &&
           glms_vec3_min(surplus) >= 0 && glms_vec3_min(use.darkest_vertex) >= 1 - TOLERANCE;
}

emission_plan plan_emission(const scene *world, const scene_material *material, material_use use) {
    const light_range light = light_range_of(world, use);
    const fitness fits = fitness_of(world, material, &light);
    emission_plan plan = {EMISSION_OVERLAY, light.typical};
    if (!fits.unlit && can_be_baked(material, use)) {
        plan.method = EMISSION_BAKED;
    } else if (fits.unlit || outshines_own_texture(material, use, light.typical)) {
        plan.method = EMISSION_UNLIT;
    } else if (fits.folded) {
        plan.method = EMISSION_FOLDED;
    }
    return plan;
}
