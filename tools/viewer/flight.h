// An upright camera that flies.
#ifndef TOOLS_VIEWER_FLIGHT_H
#define TOOLS_VIEWER_FLIGHT_H

#include "scene/scene.h"

// `metres` is to the right, up the world's Y, and along the view.
void flight_move(scene_camera *camera, vec3s metres);

// In degrees. It stops just short of straight up and straight down.
void flight_turn(scene_camera *camera, float rightward, float upward);

// X and Y are from the picture's centre, in half heights, with Y up. Z is the depth; X and Y mean
// nothing unless it is above zero.
vec3s flight_project(const scene_camera *camera, vec3s position);

#endif
