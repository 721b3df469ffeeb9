// The images that a model's materials use, found and decoded.
#ifndef TOOLS_IMPORT_TEXTURES_H
#define TOOLS_IMPORT_TEXTURES_H

#include "import/model_file.h"

typedef struct model_texture {
    const model_image *source; // null if there is none, or it cannot be had
    char *path;                // null if it is embedded
    bool for_roughness;        // then only its mean is kept
    int texture;               // the scene's, or SCENE_NONE
    vec3s mean;
    size_t clear_texels, partial_texels; // by their alpha
} model_texture;

typedef struct model_textures {
    model_file *file;
    model_texture *all;  // array
    text_index *indices; // among those, by use and name
} model_textures;

// For an array of materials. A failure is in the importer's log.
model_textures model_textures_read(model_file *file, const model_material *materials);
void model_textures_free(model_textures *textures);

// Never null.
const model_texture *texture_for(model_textures *textures, const model_material *material,
                                 map_kind kind);

// The scene's texture with the colours of one, and for alpha the alpha of the other, or its grey.
int with_opacity_map(model_textures *textures, const model_texture *color,
                     const model_texture *opacity);

#endif
