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

// Version, extensions, limits and the shape of the node tree.
bool gltf_check(model_file *file, json_t *root);

// Restates nodes, materials and primitives so that assimp loses nothing of them.
void gltf_restate(model_file *file, json_t *root);

// Moves the lights and cameras from the JSON to the file's fixtures.
void gltf_take_fixtures(model_file *file, json_t *root);

#endif
