#include "import/fixtures.h"

#include <stdlib.h>

#include "import/exposure.h"
#include "scene/staging.h"

// The console takes these at every height from 240 to 480 lines.
static const float NARROWEST_FOV = 7, WIDEST_FOV = 150;

// A model's own scales leave its lights alone, as glTF says, but an object is scaled as a whole.
static float object_scale(const scene *world, int node) {
    while (world->nodes[node].parent != SCENE_NONE) {
        node = world->nodes[node].parent;
    }
    return world->origin.text.data ? cbrtf(fabsf(glms_mat4_det(world->nodes[node].local))) : 1;
}

static void add_light(scene *world, const fixture *source, vec3s position, vec3s ahead) {
    scene_light light = source->light;
    light.to_light = glms_vec3_negate(ahead);
    light.angle = glm_clamp(light.angle, NARROWEST_SPOT, WIDEST_SPOT);
    light.inner_angle = glm_clamp(light.inner_angle, 0, light.angle);
    if (light.type != LIGHT_DIRECTIONAL) {
        float scale = object_scale(world, source->node);
        light.position = position;
        light.range *= scale;
        light.color = glms_vec3_scale(light.color, scale * scale);
    }
    light.color = glms_vec3_maxv(light.color, glms_vec3_zero());
    if (isnormal(glms_vec3_hadd(light.color))) {
        arrput(world->lights, light);
    }
}

// The target is level with the scene's centre. A camera with its back to everything is not used.
static void set_camera(scene *world, const fixture *source, vec3s eye, vec3s ahead) {
    scene_box box = scene_bounds(world);
    float depth = glms_vec3_dot(glms_vec3_sub(glms_vec3_center(box.low, box.high), eye), ahead);
    depth = fmaxf(depth, glms_vec3_distance(box.low, box.high) / 4);
    scene_camera before = world->camera;
    world->camera = (scene_camera){
        .has_eye = true,
        .has_target = true,
        .from_model = true,
        .eye = eye,
        .target = glms_vec3_muladds(ahead, depth, eye),
        .fov = before.has_fov ? before.fov : glm_clamp(source->fov, NARROWEST_FOV, WIDEST_FOV),
    };
    if (!(scene_farthest_depth(world) > 0)) {
        world->camera = before;
    }
}

void adopt_fixtures(scene *world, const fixture *fixtures, report *log) {
    mat4s *matrices = scene_world_matrices(world);
    bool wants_camera = !world->camera.has_eye && !world->camera.has_target;
    for (ptrdiff_t i = 0; i < arrlen(fixtures); i++) {
        const fixture *next = &fixtures[i];
        vec3s position = glms_vec3(matrices[next->node].col[3]);
        vec3s ahead = unit_or_zero(glms_mat4_mulv3(matrices[next->node], next->ahead, 0));
        if (glms_vec3_eq(ahead, 0)) {
            continue; // hidden by a scale of zero
        }
        if (next->fov > 0 && wants_camera) {
            set_camera(world, next, position, ahead);
            wants_camera = false;
        } else if (next->fov == 0 && world->uses_default_rig) {
            add_light(world, next, position, ahead);
        }
    }
    free(matrices);
    if (!world->uses_default_rig || !world->lights) {
        return;
    }
    if (arrlen(world->lights) > MAX_MODEL_LIGHTS) {
        report_warning(log, "%s: only the first %d of the models' %td lights are used",
                       scene_path(world), MAX_MODEL_LIGHTS, arrlen(world->lights));
        arrsetlen(world->lights, MAX_MODEL_LIGHTS);
    }
    world->uses_default_rig = !expose_lights(world, world->lights, arrlenu(world->lights));
    for (ptrdiff_t i = arrlen(world->lights) - 1; i >= 0; i--) {
        if (world->uses_default_rig || glms_vec3_eq(world->lights[i].color, 0)) {
            arrdel(world->lights, (size_t)i);
        }
    }
}
