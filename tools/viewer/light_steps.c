#include "viewer/light_steps.h"

#include "viewer/flight.h"

static const float DEGREES_A_STEP = 3;

static void swing(scene_light *light, vec3s steps) {
    scene_camera facing_it = {.target = light->to_light};
    flight_turn(&facing_it, -steps.x * DEGREES_A_STEP, (steps.y + steps.z) * DEGREES_A_STEP);
    light->to_light = glms_vec3_normalize(facing_it.target);
}

// Rounded to a thousandth of a step, so that ten steps of 0.1 make 1.
static float stepped(float position, float steps, double step) {
    return steps == 0 ? position : (float)(round((position / step + steps) * 1000) * step / 1000);
}

void light_step(scene_light *light, const scene_camera *camera, float scene_size, vec3s steps) {
    if (light->type == LIGHT_DIRECTIONAL) {
        swing(light, steps);
        return;
    }
    vec3s right = light->carried ? GLMS_XUP : scene_camera_axes(camera).right;
    right = fabsf(right.x) >= fabsf(right.z) ? (vec3s){{copysignf(1, right.x), 0, 0}}
                                             : (vec3s){{0, 0, copysignf(1, right.z)}};
    vec3s along_axes = {
        {steps.x * right.x + steps.z * right.z, steps.y, steps.x * right.z - steps.z * right.x}};
    double step = pow(10, round(log10(fmaxf(scene_size, FLT_MIN) / 100.0)));
    for (int axis = 0; axis < 3; axis++) {
        light->position.raw[axis] = stepped(light->position.raw[axis], along_axes.raw[axis], step);
    }
}
