// A model file, checked and made ready for assimp.
//
// Left alone, assimp reads many damaged files without complaint and some sound ones wrongly. So
// each format has a step that refuses the former, restates the latter, and notes what assimp drops.
// assimp then sees only these bytes, never the disk.
#ifndef TOOLS_IMPORT_FORMATS_MODEL_FILE_H
#define TOOLS_IMPORT_FORMATS_MODEL_FILE_H

#include <stdio.h>

#include "import/importer.h"

typedef enum model_format { FORMAT_GLTF, FORMAT_OBJ, FORMAT_FBX, FORMAT_PLY } model_format;

typedef struct served_file {
    char *name;
    bytes content;
} served_file;

enum { MTL_HIGHLIGHT = 2, MTL_MIRROR = 3 }; // values of `illum`; those below have no highlight

typedef struct material_note {
    char *name;
    const char *named_in; // the file that its texture's path starts from
    mat3s uv_transform;
    bool linear_color;
    vec3s specular;               // MTL: Ks
    float exponent, illumination; // MTL: Ns and illum
} material_note;

typedef struct model_file {
    importer *into;
    const char *path;
    model_format format;
    served_file *files; // array; the last is the model itself

    material_note *notes;     // array
    text_index *note_indices; // by the name that assimp knows the material by
    char **libraries;         // array: the paths of MTL files
    char **node_names;        // array; glTF: assimp knows each node by its index here
    fixture *fixtures;        // array; glTF: on nodes by that index
    bool normals_hold_groups; // OBJ: each normal's X is its face's smoothing group
    char *only_texture;       // PLY: named in a comment, or null
} model_file;

// The extension decides the format. Whatever the result, call model_file_free.
bool model_file_open(model_file *file, importer *into, const char *path);
void model_file_free(model_file *file);
bool is_model_path(const char *path);

// The steps. Each may change `content`, which has a zero byte after it and stays the caller's.
bool prepare_gltf(model_file *file, bytes content);
bool prepare_obj(model_file *file, bytes content);
bool prepare_fbx(model_file *file, bytes content);
bool prepare_ply(model_file *file, bytes content);

// These take over `content` and the note's name.
void model_file_serve(model_file *file, const char *name, bytes content);
void model_file_add_note(model_file *file, const char *key, material_note note);

// `cause` and a line, unless it is 0. Always false.
bool model_file_refuse(const model_file *file, int line, const char *cause, ...)
    __attribute__((format(printf, 3, 4)));

bool model_file_check_limit(const model_file *file, size_t count, size_t limit, const char *things);
void model_file_warn_of_lines(const model_file *file);

// Scales, then moves, in a UV space whose V runs up from the image's bottom.
mat3s uv_transform_from_bottom(vec2s scale, vec2s offset);

bytes bytes_copy(const void *data, size_t size);
bytes without_byte_order_mark(bytes text);

#endif
