// A model that has been read once, and can be placed in the scene many times.
#ifndef TOOLS_IMPORT_MODEL_H
#define TOOLS_IMPORT_MODEL_H

#include "import/importer.h"

// Its meshes, materials, textures, skins and clips are already the scene's.
typedef struct model {
    scene_node *nodes;       // array; parents are indices into it
    attachment *attachments; // array
    int first_clip, clip_count;
} model;

// The extension decides the format.
bool is_model_path(const char *path);

// Whatever the result, call model_free.
bool model_read(importer *into, const char *path, model *out);
void model_free(model *source);

// Copies its nodes to the end of the scene's, below `parent`. `path` is the model's.
bool model_place(importer *into, const model *source, int parent, const char *path);

#endif
