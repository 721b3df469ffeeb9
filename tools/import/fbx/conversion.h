// From assimp's scene to a model. It runs in a process of its own, and so releases nothing.
#ifndef TOOLS_IMPORT_FBX_CONVERSION_H
#define TOOLS_IMPORT_FBX_CONVERSION_H

#include "import/fbx/records.h"

void convert_fbx(model_file *file, bytes content, shape_weight *shape_weights);

#endif
