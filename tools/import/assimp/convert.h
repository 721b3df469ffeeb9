// From a prepared model file to a model. Only this folder knows assimp.
#ifndef TOOLS_IMPORT_ASSIMP_CONVERT_H
#define TOOLS_IMPORT_ASSIMP_CONVERT_H

#include "import/formats/model_file.h"
#include "import/model.h"

// A model that comes back has at least one triangle.
bool convert_model(model_file *file, model *out);

#endif
