#include "import/formats/gltf_json.h"

#include <string.h>

json_t *gltf_get(json_t *object, const char *const *keys) {
    for (; *keys; keys++) {
        object = json_object_get(object, *keys);
    }
    return object;
}

json_t *gltf_element(json_t *root, const char *list, const json_t *index) {
    return json_is_integer(index)
               ? json_array_get(GLTF_GET(root, list), (size_t)json_integer_value(index))
               : NULL;
}

float gltf_number(const json_t *number, float absent) {
    return json_is_number(number) ? (float)json_number_value(number) : absent;
}

size_t gltf_size(json_t *object, const char *key) {
    double value = json_number_value(GLTF_GET(object, key));
    return value >= 0 && value < UINT32_MAX ? (size_t)value : UINT32_MAX;
}

bool gltf_text_is(json_t *object, const char *key, const char *text) {
    const char *given = json_string_value(GLTF_GET(object, key));
    return given && strcmp(given, text) == 0;
}
