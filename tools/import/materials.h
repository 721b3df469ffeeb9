// A parsed model's materials and images become the scene's.
#ifndef TOOLS_IMPORT_MATERIALS_H
#define TOOLS_IMPORT_MATERIALS_H

#include "import/importer.h"
#include "import/parsed_model.h"

// Appends the materials in their order, with the textures that are new. `path` is the model's.
bool add_materials(importer *into, const parsed_model *parsed, const char *path);

#endif
