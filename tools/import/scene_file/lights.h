// The scene file's lights.
#ifndef TOOLS_IMPORT_SCENE_FILE_LIGHTS_H
#define TOOLS_IMPORT_SCENE_FILE_LIGHTS_H

#include "import/scene_file/schema.h"
#include "scene/scene.h"

bool add_lights(const document *source, given_list lights, scene *world);

// The keys that give this light again.
light_keys light_as_keys(const scene_light *light);

#endif
