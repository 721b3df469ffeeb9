// The material libraries of an OBJ file.
#ifndef TOOLS_IMPORT_OBJ_MTL_H
#define TOOLS_IMPORT_OBJ_MTL_H

#include "import/model_file.h"

typedef struct mtl_libraries {
    text_index *files;     // by real path
    text_index *materials; // the model's, by name
} mtl_libraries;

// Adds the materials of the files that an `mtllib` statement names. A missing file gets a warning.
void read_mtl_libraries(model_file *file, char *names, mtl_libraries *libraries);

// Refuses what has zero bytes in it, as UTF-16 and binary files do.
bool check_plain_text(const model_file *file, bytes content);

#endif
