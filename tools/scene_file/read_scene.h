// From a model or a scene file to a scene.
#ifndef TOOLS_SCENE_FILE_READ_SCENE_H
#define TOOLS_SCENE_FILE_READ_SCENE_H

#include "scene/scene.h"

// The extension decides which it is. `asset_folders` is null, or ends with null: models may read
// from these as well as their own. A scene that comes back has at least one triangle. After a
// failure there is nothing to free.
bool read_scene(const char *path, const char *const *asset_folders, scene *out, report *log);

#endif
