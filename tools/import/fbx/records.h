// A pass over an FBX file's records, before assimp sees them.
#ifndef TOOLS_IMPORT_FBX_RECORDS_H
#define TOOLS_IMPORT_FBX_RECORDS_H

#include "import/model_file.h"

// An stb_ds map from "mesh\nshape" to the weight of that shape key, which assimp does not tell.
typedef struct shape_weight {
    char *key;
    float value;
} shape_weight;

// Refuses a file that is cut off, past a limit or something else. Whatever the result, `weights`
// is released with shfree().
bool survey_fbx(model_file *file, bytes content, shape_weight **weights);

#endif
