// From a prepared model file to a parsed model. Only this folder knows assimp.
#ifndef TOOLS_IMPORT_ASSIMP_CONVERT_H
#define TOOLS_IMPORT_ASSIMP_CONVERT_H

#include "import/formats/model_file.h"
#include "import/parsed_model.h"

// A model that comes back has at least one triangle. Whatever the result, free `out`.
bool parse_model(model_file *file, parsed_model *out);

#endif
