// From a model or a scene file to a scene.
#ifndef TOOLS_IMPORT_IMPORT_H
#define TOOLS_IMPORT_IMPORT_H

#include "scene/scene.h"

// The extension decides which it is. A scene that comes back has at least one triangle. After a
// failure there is nothing to free.
bool import_scene(const char *path, scene *out, report *log);

#endif
