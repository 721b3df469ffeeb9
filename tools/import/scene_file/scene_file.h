// The YAML scene file.
#ifndef TOOLS_IMPORT_SCENE_FILE_SCENE_FILE_H
#define TOOLS_IMPORT_SCENE_FILE_SCENE_FILE_H

#include "import/importer.h"

bool scene_file_read(importer *into, const char *path);

#endif
