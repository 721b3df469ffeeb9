// From a scene back to a scene file.
#ifndef TOOLS_SCENE_FILE_SAVE_H
#define TOOLS_SCENE_FILE_SAVE_H

#include "scene/scene.h"

// Writes a scene from read_scene as it now stands: its camera, lights, ambient light, background,
// fog and viewer, and its objects with what scene_set_specular and scene_set_shininess have done to
// them. Paths are from the new file's folder. It writes all or nothing, and refuses a path that
// already exists.
bool save_scene(const scene *world, const char *path, report *log);

#endif
