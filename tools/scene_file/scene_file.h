// The YAML scene file.
#ifndef TOOLS_SCENE_FILE_SCENE_FILE_H
#define TOOLS_SCENE_FILE_SCENE_FILE_H

#include "import/importer.h"

bool scene_file_read(importer *into, const char *path);

// Whether `text` would be read, apart from what its objects say.
bool scene_file_check(const char *path, bytes text, report *log);

#endif
