#include "viewer/flight.h"

static const float STEEPEST = 89; // degrees

// The target keeps far enough from the eye for floats to hold the direction between them.
static void place(scene_camera *camera, vec3s eye, vec3s ahead) {
    float reach = fmaxf(glms_vec3_distance(camera->eye, camera->target), glms_vec3_norm(eye) / 100);
    camera->eye = eye;
    camera->target = glms_vec3_muladds(ahead, reach, eye);
}

void flight_move(scene_camera *camera, vec3s metres) {
    camera_axes axes = scene_camera_axes(camera);
    vec3s eye = glms_vec3_muladds(axes.right, metres.x, camera->eye);
    eye.y += metres.y;
    place(camera, glms_vec3_muladds(axes.ahead, metres.z, eye), axes.ahead);
}

void flight_turn(scene_camera *camera, float rightward, float upward) {
    camera_axes axes = scene_camera_axes(camera);
    float yaw = atan2f(axes.right.z, axes.right.x) + glm_rad(rightward);
    float pitch = atan2f(axes.ahead.y, hypotf(axes.ahead.x, axes.ahead.z)) + glm_rad(upward);
    pitch = glm_clamp(pitch, -glm_rad(STEEPEST), glm_rad(STEEPEST));
    place(camera, camera->eye,
          (vec3s){{sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)}});
}

vec3s flight_project(const scene_camera *camera, vec3s position) {
    camera_axes axes = scene_camera_axes(camera);
    vec3s offset = glms_vec3_sub(position, camera->eye);
    float depth = glms_vec3_dot(offset, axes.ahead);
    float half_height = depth > 0 ? depth * tanf(glm_rad(camera->fov) / 2) : 1;
    return (vec3s){{glms_vec3_dot(offset, axes.right) / half_height,
                    glms_vec3_dot(offset, axes.up) / half_height, depth}};
}
