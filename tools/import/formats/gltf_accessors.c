// Restates accessors as packed arrays of the one type that assimp reads rightly. It garbles 8- and
// 16-bit UVs, weights and positions, and reads past the end of a buffer.
#include <stdlib.h>
#include <string.h>

#include "import/formats/gltf_json.h"
#include "import/formats/numbers.h"

enum { CODE_UINT16 = 5123, CODE_UINT32 = 5125, CODE_FLOAT = 5126 };
enum { MAX_NUMBERS = 20 * MAX_VERTICES };

static const struct component {
    int code;
    number_type type;
} components[] = {
    {5120, {NUMBER_SIGNED, 1}},          {5121, {NUMBER_UNSIGNED, 1}},
    {5122, {NUMBER_SIGNED, 2}},          {CODE_UINT16, {NUMBER_UNSIGNED, 2}},
    {CODE_UINT32, {NUMBER_UNSIGNED, 4}}, {CODE_FLOAT, {NUMBER_REAL, 4}},
};

static const struct role_form {
    const char *noun, *type;
    size_t width;
    int code;
    bool is_fraction; // even where the file forgets to say so
} forms[] = {
    [ROLE_INDEX] = {"list of indices", "SCALAR", 1, CODE_UINT32, false},
    [ROLE_POSITION] = {"position", "VEC3", 3, CODE_FLOAT, false},
    [ROLE_NORMAL] = {"normal", "VEC3", 3, CODE_FLOAT, true},
    [ROLE_UV] = {"UV", "VEC2", 2, CODE_FLOAT, false},
    [ROLE_COLOR] = {"colour", "VEC4", 4, CODE_FLOAT, true},
    [ROLE_JOINTS] = {"list of joints", "VEC4", 4, CODE_UINT16, false},
    [ROLE_WEIGHTS] = {"skin weight", "VEC4", 4, CODE_FLOAT, true},
    [ROLE_MATRIX] = {"bind matrix", "MAT4", 16, CODE_FLOAT, false},
};

// Elements of `width` numbers in a buffer.
typedef struct strided {
    const uint8_t *data;
    size_t stride, width;
    number_type type;
} strided;

// Of size 0 where it is unknown.
static number_type component_type(json_t *holder) {
    for (size_t i = 0; i < COUNT_OF(components); i++) {
        if (json_integer_value(GLTF_GET(holder, "componentType")) == components[i].code) {
            return components[i].type;
        }
    }
    return (number_type){0};
}

// `holder` names a view and an offset in it. False unless `count` elements lie inside both.
static bool locate(const gltf_arrays *arrays, json_t *holder, size_t count, strided *elements) {
    json_t *view = gltf_element(arrays->root, "bufferViews", GLTF_GET(holder, "bufferView"));
    size_t buffer = gltf_size(view, "buffer"), start = gltf_size(view, "byteOffset");
    size_t length = gltf_size(view, "byteLength"), offset = gltf_size(holder, "byteOffset");
    size_t size = elements->width * elements->type.size, stride = gltf_size(view, "byteStride");
    elements->stride = stride ? stride : size;
    if (!view || size == 0 || count == 0 || buffer >= arrlenu(arrays->file->files)) {
        return false;
    }
    bytes content = arrays->file->files[buffer].content;
    if (start + length > content.size || offset + (count - 1) * elements->stride + size > length) {
        return false;
    }
    elements->data = content.data + start + offset;
    return true;
}

static void read_element(strided elements, size_t index, double *out) {
    for (size_t i = 0; i < elements.width; i++) {
        out[i] = number_from_bytes(elements.data + index * elements.stride + i * elements.type.size,
                                   elements.type);
    }
}

static void store(const struct role_form *form, strided elements, size_t index, bool is_fraction,
                  uint8_t *out) {
    double values[16] = {0};
    read_element(elements, index, values);
    for (size_t i = 0; i < form->width; i++) {
        if (form->code == CODE_FLOAT) {
            double value = is_fraction ? number_as_fraction(values[i], elements.type) : values[i];
            ((float *)out)[i] = i < elements.width ? (float)value : 1; // a colour without alpha
        } else if (form->code == CODE_UINT16) {
            ((uint16_t *)out)[i] = (uint16_t)fmin(values[i], UINT16_MAX);
        } else {
            ((uint32_t *)out)[i] = (uint32_t)values[i];
        }
    }
}

static size_t restated_size(const struct role_form *form) {
    return form->width * (form->code == CODE_UINT16 ? 2 : 4);
}

// An accessor without a view is all zeros, and a sparse one then replaces some elements.
static bool unpack(const gltf_arrays *arrays, json_t *accessor, gltf_role role, uint8_t *out) {
    const struct role_form *form = &forms[role];
    bool lacks_alpha = role == ROLE_COLOR && gltf_text_is(accessor, "type", "VEC3");
    bool is_fraction = form->is_fraction || json_is_true(GLTF_GET(accessor, "normalized"));
    size_t count = gltf_size(accessor, "count"), size = restated_size(form);
    static const uint8_t zeros[16 * sizeof(float)];
    strided values = {zeros, 0, form->width - lacks_alpha, component_type(accessor)};
    if (!(lacks_alpha || gltf_text_is(accessor, "type", form->type)) || values.type.size == 0 ||
        (form->code != CODE_FLOAT && values.type.kind != NUMBER_UNSIGNED) ||
        (GLTF_GET(accessor, "bufferView") && !locate(arrays, accessor, count, &values))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        store(form, values, i, is_fraction, out + i * size);
    }
    json_t *sparse = GLTF_GET(accessor, "sparse");
    size_t changes = gltf_size(sparse, "count");
    strided places = {.width = 1, .type = component_type(GLTF_GET(sparse, "indices"))};
    if (changes > 0 &&
        (changes > count || !locate(arrays, GLTF_GET(sparse, "indices"), changes, &places) ||
         !locate(arrays, GLTF_GET(sparse, "values"), changes, &values))) {
        return false;
    }
    for (size_t i = 0; i < changes; i++) {
        double place;
        read_element(places, i, &place);
        if (!(place >= 0 && place < (double)count)) {
            return false;
        }
        store(form, values, i, is_fraction, out + (size_t)place * size);
    }
    return true;
}

static json_int_t append(json_t *root, const char *list, json_t *element) {
    if (!json_is_array(GLTF_GET(root, list))) {
        json_object_set_new(root, list, json_array());
    }
    json_array_append_new(GLTF_GET(root, list), element);
    return (json_int_t)json_array_size(GLTF_GET(root, list)) - 1;
}

json_t *gltf_add_array(gltf_arrays *arrays, gltf_role role, const void *elements, size_t count) {
    size_t size = count * restated_size(&forms[role]);
    json_t *view =
        json_pack("{sIsIsI}", "buffer", (json_int_t)arrlen(arrays->file->files), "byteOffset",
                  (json_int_t)ftell(arrays->out), "byteLength", (json_int_t)size);
    fwrite(elements, 1, size, arrays->out);
    json_t *accessor = json_pack(
        "{sIsisIss}", "bufferView", append(arrays->root, "bufferViews", view), "componentType",
        forms[role].code, "count", (json_int_t)count, "type", forms[role].type);
    return json_integer(append(arrays->root, "accessors", accessor));
}

json_t *gltf_restated_array(gltf_arrays *arrays, const json_t *index, gltf_role role) {
    if (!index || arrays->file->into->log->error) {
        return NULL;
    }
    char key[64];
    snprintf(key, sizeof key, "%" JSON_INTEGER_FORMAT " %d", json_integer_value(index), role);
    if (GLTF_GET(arrays->restated, key)) {
        return GLTF_GET(arrays->restated, key);
    }
    const struct role_form *form = &forms[role];
    json_t *accessor = gltf_element(arrays->root, "accessors", index);
    size_t count = gltf_size(accessor, "count");
    arrays->numbers += count * form->width;
    if (!model_file_check_limit(arrays->file, arrays->numbers, MAX_NUMBERS, "numbers in meshes")) {
        return NULL;
    }
    void *elements = allocate(count, restated_size(form));
    if (!unpack(arrays, accessor, role, elements)) {
        model_file_refuse(arrays->file, 0,
                          "accessor %" JSON_INTEGER_FORMAT
                          " (a %s) is missing, of the wrong type or outside its buffer",
                          json_integer_value(index), form->noun);
    } else if (form->code == CODE_FLOAT && !are_finite(elements, count * form->width)) {
        model_file_refuse(arrays->file, 0,
                          "accessor %" JSON_INTEGER_FORMAT " has a %s that is not finite",
                          json_integer_value(index), form->noun);
    } else {
        json_object_set_new(arrays->restated, key, gltf_add_array(arrays, role, elements, count));
    }
    free(elements);
    return GLTF_GET(arrays->restated, key);
}

void gltf_arrays_open(gltf_arrays *arrays, model_file *file, json_t *root) {
    *arrays = (gltf_arrays){.file = file, .root = root, .restated = json_object()};
    arrays->out = bytes_open(&arrays->content);
}

void gltf_arrays_close(gltf_arrays *arrays) {
    static const char name[] = "arrays.bin";
    bytes_close(arrays->out);
    append(arrays->root, "buffers",
           json_pack("{sssI}", "uri", name, "byteLength", (json_int_t)arrays->content.size));
    model_file_serve(arrays->file, name, arrays->content);
    json_decref(arrays->restated);
}
