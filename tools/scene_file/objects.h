// The scene file's objects: models, placed and with their materials changed.
#ifndef TOOLS_SCENE_FILE_OBJECTS_H
#define TOOLS_SCENE_FILE_OBJECTS_H

#include "import/importer.h"
#include "scene_file/fields.h"

bool add_objects(importer *into, const document *source, given_list objects);

#endif
