#include "compile/lamp_detail.h"

#include "compile/lights.h"
#include "scene/staging.h"

enum { MOST_ADDED_TRIANGLES = 1500, FINEST_PARTS = 100 };

// An edge's greatest length, over its distance from a lamp. A highlight varies faster.
static const float MATTE_REACH = 0.8f, SHINY_REACH = 0.55f;

typedef struct detail_rule {
    const scene *world;
    mat4s to_world;
    float shortest;
} detail_rule;

static float distance_to_edge(vec3s point, vec3s a, vec3s b) {
    vec3s along = glms_vec3_sub(b, a);
    float share = glms_vec3_dot(glms_vec3_sub(point, a), along) / glms_vec3_norm2(along);
    return glms_vec3_distance(point, glms_vec3_lerpc(a, b, share));
}

static float allowed_length(const scene *world, vec3s a, vec3s b, bool shiny) {
    float nearest = INFINITY;
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        const scene_light *light = &world->lights[i];
        float distance = distance_to_edge(light->position, a, b);
        if (light->type != LIGHT_DIRECTIONAL && (light->range == 0 || distance < light->range)) {
            nearest =
                fminf(nearest, light->range > 0 ? fminf(distance, light->range / 2) : distance);
        }
    }
    if (shiny && isfinite(nearest)) {
        return SHINY_REACH * fminf(nearest, distance_to_edge(world->camera.eye, a, b));
    }
    return MATTE_REACH * nearest;
}

static unsigned longest_coarse_edge(const surface *skin, const surface_triangle *triangle,
                                    void *data) {
    const detail_rule *rule = data;
    const scene_material *material = &rule->world->materials[triangle->material];
    vec3s at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = glms_mat4_mulv3(rule->to_world, skin->vertices[triangle->corners[i]].position, 1);
    }
    int longest = 0;
    float length = 0;
    bool coarse = false;
    for (int i = 0; i < 3; i++) {
        float own = glms_vec3_distance(at[i], at[(i + 1) % 3]);
        longest = own > length ? i : longest;
        length = fmaxf(length, own);
        coarse |=
            own > rule->shortest && own > allowed_length(rule->world, at[i], at[(i + 1) % 3],
                                                         shows_highlight(rule->world, material));
    }
    return coarse && !material->unlit ? 1u << longest : 0;
}

void divide_near_lamps(surface *skin, mat4s to_world, const scene *world) {
    scene_box box = scene_bounds(world);
    detail_rule rule = {world, to_world, glms_vec3_distance(box.low, box.high) / FINEST_PARTS};
    surface_refine(skin, longest_coarse_edge, &rule,
                   arrlenu(skin->triangles) + MOST_ADDED_TRIANGLES);
}
