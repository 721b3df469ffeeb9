// One reader for each format. Each may change `content`, which has a zero byte after it and lasts
// as long as `file`. A failure is in the importer's log.
#ifndef TOOLS_IMPORT_READERS_H
#define TOOLS_IMPORT_READERS_H

#include "import/model_file.h"

typedef void model_reader(model_file *file, bytes content);
model_reader read_gltf, read_obj, read_ply, read_fbx;

#endif
