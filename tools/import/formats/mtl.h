// The material libraries of an OBJ file.
#ifndef TOOLS_IMPORT_FORMATS_MTL_H
#define TOOLS_IMPORT_FORMATS_MTL_H

#include "import/formats/model_file.h"

// Reads the files that an `mtllib` statement names, notes their materials, and restates them to
// `out`. A missing file gets a warning.
bool mtl_append_libraries(model_file *file, char *names, FILE *out);

// Refuses what has zero bytes in it, as UTF-16 and binary files do.
bool check_plain_text(const model_file *file, bytes content);

#endif
