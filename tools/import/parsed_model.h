// A model as its file has it, apart from any scene and with no image decoded.
#ifndef TOOLS_IMPORT_PARSED_MODEL_H
#define TOOLS_IMPORT_PARSED_MODEL_H

#include <stdio.h>

#include "import/fixtures.h"
#include "import/highlight.h"

typedef struct parsed_image {
    char *name;     // as the model writes it, or for messages if it is embedded
    char *named_in; // the file that its path starts from; null if it is embedded
    bytes embedded;
} parsed_image;

typedef struct parsed_material {
    scene_material plain; // with no texture, and no highlight from `surface`
    finish surface;
    int color_image, roughness_image; // or SCENE_NONE
} parsed_material;

// All are arrays, and every index is into one of them.
typedef struct parsed_model {
    scene_node *nodes;
    fixture *fixtures;
    scene_mesh *meshes;
    parsed_material *materials;
    parsed_image *images;
} parsed_model;

void parsed_model_free(parsed_model *parsed);

// One end of a pipe between two copies of this program.
typedef struct channel {
    FILE *pipe;
    bool receives, broken;
} channel;

// Sends both, or receives them into empty ones. Even if it breaks, they can be freed.
void parsed_model_transfer(channel *link, parsed_model *parsed, report *log);

#endif
