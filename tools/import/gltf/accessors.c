#include "import/gltf/accessors.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "import/numbers.h"

enum { MAX_NUMBERS = 20 * MAX_VERTICES, FIRST_COMPONENT_CODE = 5120 };

static const struct role_form {
    const char *noun, *type;
    size_t width;
    enum { WHOLE, PLAIN, FRACTION } kind; // a fraction even where the file forgets to say so
    bool may_be_nan;
} forms[] = {
    [ROLE_INDEX] = {"list of indices", "SCALAR", 1, WHOLE, false},
    [ROLE_POSITION] = {"position", "VEC3", 3, PLAIN, false},
    [ROLE_NORMAL] = {"normal", "VEC3", 3, FRACTION, true},
    [ROLE_UV] = {"UV", "VEC2", 2, PLAIN, true},
    [ROLE_COLOR] = {"colour", "VEC4", 4, FRACTION, false},
    [ROLE_JOINTS] = {"list of joints", "VEC4", 4, WHOLE, false},
    [ROLE_WEIGHTS] = {"skin weight", "VEC4", 4, FRACTION, false},
    [ROLE_MATRIX] = {"bind matrix", "MAT4", 16, PLAIN, false},
    [ROLE_TIME] = {"time", "SCALAR", 1, PLAIN, false},
    [ROLE_ROTATION] = {"rotation", "VEC4", 4, FRACTION, false},
    [ROLE_SCALE] = {"scale", "VEC3", 3, PLAIN, false},
};

bool gltf_spend(gltf_document *gltf, size_t numbers) {
    gltf->numbers += numbers;
    return model_check_limit(gltf->file, gltf->numbers, MAX_NUMBERS, "numbers in meshes") &&
           !model_failed(gltf->file);
}

// Returns its index among the file's blocks, or SCENE_NONE if filling it has failed.
static int keep_block(gltf_document *gltf, void *block) {
    model_keep(gltf->file, block);
    return model_failed(gltf->file) ? SCENE_NONE : (int)arrlen(gltf->file->blocks) - 1;
}

static bytes part_of_buffer(const gltf_document *gltf, json_t *holder) {
    size_t buffer = GLTF_SIZE(holder, "buffer");
    size_t start = GLTF_SIZE(holder, "byteOffset");
    size_t length = GLTF_SIZE(holder, "byteLength");
    bool fits =
        length && buffer < arrlenu(gltf->buffers) && start + length <= gltf->buffers[buffer].size;
    return fits ? (bytes){gltf->buffers[buffer].data + start, length} : (bytes){0};
}

// meshoptimizer asserts what is tested here.
static bool decompress(json_t *packing, bytes packed, void *out, size_t count, size_t stride) {
    const char *mode = gltf_text(packing, "mode"), *filter = gltf_text(packing, "filter");
    if (strcmp(mode, "ATTRIBUTES") != 0) {
        return (stride == 2 || stride == 4) &&
               (strcmp(mode, "INDICES") == 0
                    ? !meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size)
                    : count % 3 == 0 &&
                          !meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size));
    }
    if (stride == 0 || stride % 4 || stride > 256 ||
        meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size)) {
        return false;
    }
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8) {
        meshopt_decodeFilterOct(out, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(out, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(out, count, stride);
    } else {
        return !*filter || strcmp(filter, "NONE") == 0;
    }
    return true;
}

bytes gltf_view(gltf_document *gltf, const json_t *index) {
    json_t *view = gltf_element(gltf, "bufferViews", index);
    json_t *packing = GLTF_GET(view, "extensions", "EXT_meshopt_compression");
    if (!packing || model_failed(gltf->file)) {
        return packing ? (bytes){0} : part_of_buffer(gltf, view);
    }
    size_t count = GLTF_SIZE(packing, "count"), stride = GLTF_SIZE(packing, "byteStride");
    int *block = gltf_memo(gltf, view, 0);
    gltf->unpacked_bytes += *block == SCENE_NONE ? count * stride : 0;
    if (count * stride > MAX_MODEL_BYTES || gltf->unpacked_bytes > MAX_MODEL_BYTES) {
        model_check_limit(gltf->file, SIZE_MAX, MAX_MODEL_BYTES >> 20, "MiB in all buffers");
    } else if (*block == SCENE_NONE) {
        void *out = allocate(count * stride, 1);
        if (!decompress(packing, part_of_buffer(gltf, packing), out, count, stride)) {
            model_refuse(gltf->file, 0, "the compressed data of view %zu is damaged",
                         gltf_size(index));
        }
        *block = keep_block(gltf, out);
    }
    return model_failed(gltf->file) ? (bytes){0}
                                    : (bytes){gltf->file->blocks[*block], count * stride};
}

// Of size 0 where it is unknown.
static number_type component_type(json_t *holder) {
    static const number_type types[] = {
        {NUMBER_SIGNED, 1},   {NUMBER_UNSIGNED, 1}, {NUMBER_SIGNED, 2}, {NUMBER_UNSIGNED, 2}, {0},
        {NUMBER_UNSIGNED, 4}, {NUMBER_REAL, 4}};
    size_t place = GLTF_SIZE(holder, "componentType") - FIRST_COMPONENT_CODE;
    return place < COUNT_OF(types) ? types[place] : (number_type){0};
}

// `holder` names a view and an offset in it. False unless `count` elements lie inside both. Each
// goes to its own place in `out`, or to the one that `places` gives.
static bool unpack(gltf_document *gltf, json_t *holder, number_type type, bool is_fraction,
                   gltf_array shape, const float *places, float *out) {
    json_t *index = GLTF_GET(holder, "bufferView");
    bytes view = gltf_view(gltf, index);
    size_t size = shape.width * type.size, offset = GLTF_SIZE(holder, "byteOffset");
    size_t stride = GLTF_SIZE(gltf_element(gltf, "bufferViews", index), "byteStride");
    stride = stride ? stride : size;
    if (!view.data || !size || !shape.count ||
        offset + (shape.count - 1) * stride + size > view.size) {
        return false;
    }
    for (size_t i = 0; i < shape.count; i++) {
        float *element = &out[(places ? (size_t)places[i] : i) * shape.width];
        for (size_t j = 0; j < shape.width; j++) {
            double value = number_from_bytes(view.data + offset + i * stride + j * type.size, type);
            element[j] = (float)(is_fraction ? number_as_fraction(value, type) : value);
        }
    }
    return true;
}

// An accessor without a view is all zeros, and a sparse one then replaces some elements.
static bool fill(gltf_document *gltf, json_t *accessor, const struct role_form *form,
                 gltf_array shape, float *out) {
    number_type type = component_type(accessor);
    bool is_fraction = form->kind == FRACTION ||
                       (form->kind == PLAIN && json_is_true(GLTF_GET(accessor, "normalized")));
    bool sound = type.size && (form->kind != WHOLE || type.kind == NUMBER_UNSIGNED) &&
                 (!GLTF_GET(accessor, "bufferView") ||
                  unpack(gltf, accessor, type, is_fraction, shape, NULL, out));
    json_t *sparse = GLTF_GET(accessor, "sparse"), *indices = GLTF_GET(sparse, "indices");
    size_t changes = GLTF_SIZE(sparse, "count");
    if (!sound || changes == 0 || changes > shape.count) {
        return sound && changes == 0;
    }
    float *places = ALLOCATE(float, changes);
    sound = unpack(gltf, indices, component_type(indices), false, (gltf_array){NULL, changes, 1},
                   NULL, places);
    for (size_t i = 0; i < changes; i++) {
        sound = sound && places[i] >= 0 && places[i] < (float)shape.count;
    }
    shape.count = changes;
    sound =
        sound && unpack(gltf, GLTF_GET(sparse, "values"), type, is_fraction, shape, places, out);
    free(places);
    return sound;
}

gltf_array gltf_read_array(gltf_document *gltf, const json_t *index, gltf_role role) {
    const struct role_form *form = &forms[role];
    json_t *accessor = gltf_element(gltf, "accessors", index);
    if (!accessor) {
        return (gltf_array){0};
    }
    const char *type = gltf_text(accessor, "type");
    bool lacks_alpha = role == ROLE_COLOR && strcmp(type, "VEC3") == 0;
    gltf_array array = {NULL, GLTF_SIZE(accessor, "count"), form->width - lacks_alpha};
    size_t total = array.count * array.width;
    int *block = gltf_memo(gltf, accessor, (int)role);
    if (*block == SCENE_NONE && gltf_spend(gltf, total)) {
        float *numbers = ALLOCATE(float, total);
        if ((!lacks_alpha && strcmp(type, form->type) != 0) ||
            !fill(gltf, accessor, form, array, numbers)) {
            model_refuse(gltf->file, 0,
                         "accessor %zu (a %s) is of the wrong type or outside its buffer",
                         gltf_size(index), form->noun);
        }
        for (size_t i = 0; i < total && !form->may_be_nan && !model_failed(gltf->file); i++) {
            if (!isfinite(numbers[i])) {
                model_refuse(gltf->file, 0, "accessor %zu has a %s that is not finite",
                             gltf_size(index), form->noun);
            }
        }
        *block = keep_block(gltf, numbers);
    }
    return model_failed(gltf->file)
               ? (gltf_array){0}
               : (gltf_array){gltf->file->blocks[*block], array.count, array.width};
}

vec4s gltf_at(gltf_array array, size_t index, vec4s absent) {
    if (array.numbers) {
        memcpy(absent.raw, &array.numbers[index * array.width], array.width * sizeof(float));
    }
    return absent;
}
