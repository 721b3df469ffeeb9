#include "bake/sample_point.h"

static const float NARROWEST_GAP = 0.01f; // of the face's longest edge

bool face_is_lit(const baker *oven, const bake_face *face) {
    return !oven->world->materials[face->material].unlit && !glms_vec3_eq(face->normal, 0);
}

static bool is_most(int some, int all) {
    return 4 * some >= 3 * all;
}

static bool meets_an_inside(const baker *oven, ray_hit hit) {
    return !isinf(hit.distance) && !oven->drawn[hit.side];
}

// Tells the inside of a solid from the shade of a one-sided roof, by rays that skim the face.
static bool is_walled_in(const baker *oven, vec3s from, vec3s normal) {
    enum { RAYS = 5, LOWEST_OF = 10000 };
    int inside = 0;
    for (int i = LOWEST_OF - RAYS; i < LOWEST_OF; i++) {
        vec3s direction = ray_direction(normal, i, LOWEST_OF, 0);
        inside += meets_an_inside(oven, ray_cast(oven->rays, from, direction));
    }
    return is_most(inside, RAYS);
}

sample_point sample_point_at(const baker *oven, const bake_face *face, vec3s shares, int ray_count,
                             int pattern) {
    vec3s from =
        glms_vec3_muladds(face->normal, ray_clearance(oven->rays), face_position_at(face, shares));
    float gap = NARROWEST_GAP * edge_length_of(face, longest_edge_of(face));
    int open = 0, pressed = 0, inside = 0;
    for (int i = 0; i < ray_count; i++) {
        ray_hit hit =
            ray_cast(oven->rays, from, ray_direction(face->normal, i, ray_count, pattern));
        open += hit.distance >= oven->world->settings.baking.occlusion_distance;
        pressed += hit.distance < gap;
        inside += meets_an_inside(oven, hit);
    }
    bool buried = is_most(pressed, ray_count) ||
                  (is_most(inside, ray_count) && is_walled_in(oven, from, face->normal));
    return (sample_point){from, face->normal, (float)open / (float)ray_count, buried};
}

vec3s direct_light(const scene_light *light, vec3s position, vec3s normal) {
    if (light->dynamic) {
        return glms_vec3_zero();
    }
    scene_light here = scene_light_at(light, position);
    return glms_vec3_scale(here.color,
                           gtl_diffuse_term(to_float3(normal), to_float3(here.to_light)));
}

exposure sample_exposure(const baker *oven, const sample_point *point, const scene_light *light) {
    if (!oven->world->settings.baking.shadows) {
        return EXPOSED;
    }
    vec3s to_light = scene_light_at(light, point->from).to_light;
    if (glms_vec3_dot(to_light, point->normal) <= 0) {
        return FACES_AWAY;
    }
    // The ray stops short, so that a light can lie on a wall.
    float distance =
        light->type == LIGHT_DIRECTIONAL
            ? INFINITY
            : glms_vec3_distance(point->from, light->position) - 8 * ray_clearance(oven->rays);
    return ray_is_clear(oven->rays, point->from, to_light, distance) ? EXPOSED : SHADOWED;
}
