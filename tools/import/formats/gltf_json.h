// The passes over a glTF file's JSON.
#ifndef TOOLS_IMPORT_FORMATS_GLTF_JSON_H
#define TOOLS_IMPORT_FORMATS_GLTF_JSON_H

#include <jansson.h>

#include "import/formats/model_file.h"

// Follows keys through nested objects. Null where one is absent.
#define GLTF_GET(object, ...) gltf_get(object, (const char *[]){__VA_ARGS__, NULL})
json_t *gltf_get(json_t *object, const char *const *keys);

// The element of a top-level `list` ("accessors") at `index`, or null.
json_t *gltf_element(json_t *root, const char *list, const json_t *index);

float gltf_number(const json_t *number, float absent);

// A count or an offset: 0 where it is absent, and UINT32_MAX where it is negative or more.
size_t gltf_size(json_t *object, const char *key);

bool gltf_text_is(json_t *object, const char *key, const char *text);

// Version, extensions, numbers, limits and the shape of the node tree.
bool gltf_check(model_file *file, json_t *root);

// Restates nodes, skins, materials and primitives so that assimp loses nothing of them. The files
// served so far must be the buffers, in order.
bool gltf_restate(model_file *file, json_t *root);

typedef enum gltf_role {
    ROLE_INDEX,
    ROLE_POSITION,
    ROLE_NORMAL,
    ROLE_UV,
    ROLE_COLOR,
    ROLE_JOINTS,
    ROLE_WEIGHTS,
    ROLE_MATRIX,
} gltf_role;

// A new buffer, which takes every accessor that assimp will read.
typedef struct gltf_arrays {
    model_file *file;
    json_t *root;
    json_t *restated; // the new indices, by the old index and the role
    FILE *out;
    bytes content;
    size_t numbers;
} gltf_arrays;

void gltf_arrays_open(gltf_arrays *arrays, model_file *file, json_t *root);
void gltf_arrays_close(gltf_arrays *arrays);

// The index of the accessor's copy, borrowed. Null where `index` is, and after any failure.
json_t *gltf_restated_array(gltf_arrays *arrays, const json_t *index, gltf_role role);

// The index of a new accessor, as a new reference.
json_t *gltf_add_array(gltf_arrays *arrays, gltf_role role, const void *elements, size_t count);

// Moves the lights and cameras from the JSON to the file's fixtures.
void gltf_take_fixtures(model_file *file, json_t *root);

#endif
