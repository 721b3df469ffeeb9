#include "compile/true_light.h"

merged_mesh mesh_of_node(const scene *world, int node, mat4s matrix) {
    merged_mesh mesh = merged_mesh_from_parts(world, world->nodes[node].parts, matrix);
    for (ptrdiff_t i = 0; i < arrlen(mesh.triangles); i++) {
        mesh.triangles[i].node = node;
    }
    return mesh;
}

lit_triangle lit_triangle_of(const scene *world, const merged_mesh *mesh,
                             const merged_triangle *triangle, mat4s to_world) {
    const scene_material *material = &world->materials[triangle->material];
    lit_triangle lit = {
        .world = world, .material = material, .baked = world->nodes[triangle->node].is_baked};
    for (int i = 0; i < 3; i++) {
        const scene_vertex *vertex = &mesh->vertices[triangle->corners[i]];
        lit.positions[i] = glms_mat4_mulv3(to_world, vertex->position, 1);
        lit.normals[i] = glms_mat4_mulv3(to_world, vertex->normal, 0);
        lit.steady[i] = lit.baked ? vertex->baked : world->ambient;
        lit.color = glms_vec3_maxv(lit.color, glms_vec3_mul(material->color, vertex->color));
    }
    lit.color = glms_vec3_scale(lit.color, material->texture == SCENE_NONE ? 1 : 0.5f);
    lit.front = unit_or_zero(area_vector(lit.positions[0], lit.positions[1], lit.positions[2]));
    bool behind = glms_vec3_dot(lit.front, glms_vec3_sub(world->camera.eye, lit.positions[0])) < 0;
    for (int i = 0; behind && material->two_sided && i < 3; i++) {
        lit.normals[i] = glms_vec3_negate(lit.normals[i]);
    }
    return lit;
}

static bool adds_light(const lit_triangle *triangle, const scene_light *light, vec3s position,
                       float margin) {
    return (light->dynamic || !triangle->baked) &&
           (light->type == LIGHT_DIRECTIONAL || light->range == 0 ||
            glms_vec3_distance(light->position, position) < light->range + margin);
}

// From 0 to 1.
static vec3s true_color(const lit_triangle *triangle, vec3s shares) {
    const scene *world = triangle->world;
    vec3s position = mix_corners(triangle->positions, shares);
    gtl_float3 normal = gtl_unit_vector(to_float3(mix_corners(triangle->normals, shares)));
    vec3s diffuse = mix_corners(triangle->steady, shares);
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        const scene_light light = scene_light_placed(&world->lights[i], &world->camera);
        if (adds_light(triangle, &light, position, 0)) {
            scene_light ray = scene_light_at(&light, position);
            diffuse = glms_vec3_muladds(ray.color,
                                        gtl_diffuse_term(normal, to_float3(ray.to_light)), diffuse);
        }
    }
    return glms_vec3_clamp(glms_vec3_mul(triangle->color, diffuse), 0, 1);
}

vec3s nearest_shares(const lit_triangle *triangle, vec3s point) {
    const vec3s *at = triangle->positions;
    vec3s areas, nearest = {{1, 0, 0}};
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        int from = (i + 1) % 3, to = (i + 2) % 3;
        vec3s edge = glms_vec3_sub(at[to], at[from]), offset = glms_vec3_sub(point, at[from]);
        areas.raw[i] = glms_vec3_dot(glms_vec3_cross(edge, offset), triangle->front);
        float share =
            glm_clamp_zo(glms_vec3_dot(offset, edge) / fmaxf(glms_vec3_norm2(edge), FLT_MIN));
        float distance = glms_vec3_distance2(offset, glms_vec3_scale(edge, share));
        if (distance < least) {
            least = distance;
            nearest.raw[i] = 0;
            nearest.raw[from] = 1 - share;
            nearest.raw[to] = share;
        }
    }
    return glms_vec3_min(areas) > 0 ? glms_vec3_divs(areas, glms_vec3_hadd(areas)) : nearest;
}

// Where a line meets the triangle's plane, or the line's own point if it runs alongside.
static vec3s crossing(const lit_triangle *triangle, vec3s point, vec3s along) {
    float slope = glms_vec3_dot(unit_or_zero(along), triangle->front);
    float height = glms_vec3_dot(glms_vec3_sub(point, triangle->positions[0]), triangle->front);
    return fabsf(slope) > 1e-4f ? glms_vec3_muladds(unit_or_zero(along), -height / slope, point)
                                : point;
}

static float error_at(const lit_triangle *triangle, const vec3s corner_colors[3], vec3s shares) {
    return glms_vec3_max(glms_vec3_abs(
        glms_vec3_sub(true_color(triangle, shares), mix_corners(corner_colors, shares))));
}

// Where one light is brightest on a triangle. Trying each of them under every light would take
// time by the square of their number, so only the brightest few are kept.
enum { MOST_PEAKS = 12 };

typedef struct peak {
    vec3s shares;
    float light;
} peak;

static void keep_if_bright(peak kept[MOST_PEAKS], const lit_triangle *triangle,
                           const scene_light *light, vec3s place) {
    vec3s shares = nearest_shares(triangle, place);
    scene_light ray = scene_light_at(light, mix_corners(triangle->positions, shares));
    peak found = {shares, fmaxf(glms_vec3_max(ray.color), FLT_MIN)};
    peak *faintest = kept;
    for (int i = 1; i < MOST_PEAKS; i++) {
        faintest = kept[i].light < faintest->light ? &kept[i] : faintest;
    }
    *faintest = found.light > faintest->light ? found : *faintest;
}

float interpolation_error(const lit_triangle *triangle) {
    static const vec3s MIDDLES[] = {
        {{0.5f, 0.5f, 0}}, {{0, 0.5f, 0.5f}}, {{0.5f, 0, 0.5f}}, {{1 / 3.0f, 1 / 3.0f, 1 / 3.0f}}};
    const vec3s *at = triangle->positions;
    vec3s colors[3];
    for (int i = 0; i < 3; i++) {
        colors[i] = true_color(triangle, glms_mat3_identity().col[i]);
    }
    float error = 0;
    for (size_t i = 0; i < COUNT_OF(MIDDLES); i++) {
        error = fmaxf(error, error_at(triangle, colors, MIDDLES[i]));
    }
    peak peaks[MOST_PEAKS] = {0};
    float reach = fmaxf(glms_vec3_distance(at[0], at[1]), glms_vec3_distance(at[0], at[2]));
    for (ptrdiff_t i = 0; i < arrlen(triangle->world->lights); i++) {
        const scene_light placed =
            scene_light_placed(&triangle->world->lights[i], &triangle->world->camera);
        const scene_light *light = &placed;
        if (!adds_light(triangle, light, at[0], reach)) {
            continue;
        }
        if (light->type != LIGHT_DIRECTIONAL) {
            keep_if_bright(peaks, triangle, light, light->position);
        }
        if (light->type == LIGHT_SPOT) {
            keep_if_bright(peaks, triangle, light,
                           crossing(triangle, light->position, light->to_light));
        }
    }
    for (int i = 0; i < MOST_PEAKS && peaks[i].light > 0; i++) {
        error = fmaxf(error, error_at(triangle, colors, peaks[i].shares));
    }
    return error;
}
