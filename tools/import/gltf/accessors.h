// The arrays of numbers in a glTF file's buffers.
#ifndef TOOLS_IMPORT_GLTF_ACCESSORS_H
#define TOOLS_IMPORT_GLTF_ACCESSORS_H

#include "import/gltf/document.h"

typedef enum gltf_role {
    ROLE_INDEX,
    ROLE_POSITION,
    ROLE_NORMAL,
    ROLE_UV,
    ROLE_COLOR,
    ROLE_JOINTS,
    ROLE_WEIGHTS,
    ROLE_MATRIX,
    ROLE_TIME,
    ROLE_ROTATION,
    ROLE_SCALE,
} gltf_role;

// It lasts as long as the file. Indices fit a float, being below MAX_VERTICES.
typedef struct gltf_array {
    const float *numbers; // null where `index` is, and after a failure
    size_t count, width;
} gltf_array;

gltf_array gltf_read_array(gltf_document *gltf, const json_t *index, gltf_role role);

// What the element lacks, or all where the array is absent, comes from `absent`.
vec4s gltf_at(gltf_array array, size_t index, vec4s absent);

// Counts work on this many numbers. False past the limit.
bool gltf_spend(gltf_document *gltf, size_t numbers);

// No data if the view is missing or lies outside its buffer.
bytes gltf_view(gltf_document *gltf, const json_t *index);

#endif
