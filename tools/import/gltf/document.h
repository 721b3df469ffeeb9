// A glTF file's JSON and buffers. After a failure, which is in the importer's log, every call
// still gives something harmless.
#ifndef TOOLS_IMPORT_GLTF_DOCUMENT_H
#define TOOLS_IMPORT_GLTF_DOCUMENT_H

#include <jansson.h>

#include "import/model_file.h"
#include "import/text_lines.h"

typedef struct gltf_document {
    model_file *file;
    json_t *root;
    bytes *buffers;                 // array
    text_index *memos;              // among the file's blocks: see gltf_memo
    size_t numbers, unpacked_bytes; // of the work so far, toward their limits
} gltf_document;

// Whatever the result, call gltf_close.
bool gltf_open(gltf_document *gltf, model_file *file, bytes content);
void gltf_close(gltf_document *gltf);

// Follows keys through nested objects. Null where one is absent, or is JSON's null.
#define GLTF_GET(object, ...) gltf_get(object, (const char *[]){__VA_ARGS__, NULL})
json_t *gltf_get(json_t *object, const char *const *keys);

// The element of a top-level `list` ("accessors") at `index`. Null where `index` is null, and
// with a failure where there is no such element.
json_t *gltf_element(const gltf_document *gltf, const char *list, const json_t *index);

// A count, an offset or an index: 0 where it is absent, and UINT32_MAX where it is not one.
size_t gltf_size(const json_t *number);
#define GLTF_SIZE(...) gltf_size(GLTF_GET(__VA_ARGS__))

float gltf_number(const json_t *number, float absent);
vec4s gltf_vector(const json_t *list, vec4s absent);

// Empty where it is absent.
const char *gltf_text(json_t *object, const char *key);

// Where to keep the index of what `element` has become for this `use`. It starts as SCENE_NONE.
int *gltf_memo(gltf_document *gltf, const json_t *element, int use);

// The bytes of a "data:" URI, which last as long as the file; no data for any other.
bytes gltf_embedded(const gltf_document *gltf, const char *uri);

#endif
