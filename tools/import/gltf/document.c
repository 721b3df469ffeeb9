#include "import/gltf/document.h"

#include <stdlib.h>
#include <string.h>

#include "import/numbers.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };
enum { MAX_JSON_VALUES = 4000000 };

json_t *gltf_get(json_t *object, const char *const *keys) {
    for (; *keys; keys++) {
        object = json_object_get(object, *keys);
    }
    return json_is_null(object) ? NULL : object;
}

json_t *gltf_element(const gltf_document *gltf, const char *list, const json_t *index) {
    json_t *element = json_array_get(GLTF_GET(gltf->root, list), gltf_size(index));
    if (index && !json_is_object(element)) {
        model_refuse(gltf->file, 0, "it refers to number %g of its %s, which does not exist",
                     json_number_value(index), list);
    }
    return index && json_is_object(element) ? element : NULL;
}

size_t gltf_size(const json_t *number) {
    double value = json_is_number(number) ? json_number_value(number) : number ? -1 : 0;
    return value >= 0 && value < UINT32_MAX && value == floor(value) ? (size_t)value : UINT32_MAX;
}

float gltf_number(const json_t *number, float absent) {
    return json_is_number(number) ? (float)json_number_value(number) : absent;
}

vec4s gltf_vector(const json_t *list, vec4s absent) {
    for (size_t i = 0; i < 4; i++) {
        absent.raw[i] = gltf_number(json_array_get(list, i), absent.raw[i]);
    }
    return absent;
}

const char *gltf_text(json_t *object, const char *key) {
    const char *text = json_string_value(GLTF_GET(object, key));
    return text ? text : "";
}

int *gltf_memo(gltf_document *gltf, const json_t *element, int use) {
    char key[48];
    snprintf(key, sizeof key, "%p %d", (const void *)element, use);
    if (shget(gltf->memos, key) < 0) {
        shput(gltf->memos, key, (int)arrlen(gltf->file->blocks));
        *(int *)model_keep(gltf->file, ALLOCATE(int, 1)) = SCENE_NONE;
    }
    return gltf->file->blocks[shget(gltf->memos, key)];
}

static bool split_glb(model_file *file, bytes glb, bytes *json, bytes *binary) {
    if (glb.size < GLB_HEADER_BYTES || read_little_endian(glb.data + 8, 4) > glb.size) {
        return model_refuse(file, 0, "the file is cut off");
    }
    if (read_little_endian(glb.data + 4, 4) != 2) {
        return model_refuse(file, 0, "only version 2 of glTF can be read");
    }
    size_t end = read_little_endian(glb.data + 8, 4);
    *json = (bytes){glb.data, 0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end;) {
        const uint8_t *type = glb.data + at + 4;
        bytes chunk = {glb.data + at + CHUNK_HEADER_BYTES, read_little_endian(glb.data + at, 4)};
        at += CHUNK_HEADER_BYTES + chunk.size;
        if (at > end) {
            return model_refuse(file, 0, "the file is cut off");
        }
        if (memcmp(type, "JSON", 4) == 0) {
            *json = (bytes){chunk.data, strnlen((char *)chunk.data, chunk.size)};
        } else if (memcmp(type, "BIN", 4) == 0) {
            *binary = chunk;
        }
    }
    return true;
}

// Each takes far more memory than its text. Marks inside strings are too few to matter.
static size_t count_values(bytes text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
    }
    return count;
}

static json_t *parse_json(model_file *file, bytes text) {
    const char *start = (const char *)text.data;
    if (start[strspn(start, " \t\r\n")] != '{') {
        model_refuse(file, 0, "this is neither a GLB file nor glTF text in UTF-8");
        return NULL;
    }
    if (!model_check_limit(file, count_values(text), MAX_JSON_VALUES, "JSON values")) {
        return NULL;
    }
    // Some exporters write 1.0 for an index, and integers of any length in `extras`.
    json_error_t error;
    json_t *root = json_loadb(start, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!root && json_error_code(&error) == json_error_stack_overflow) {
        model_check_limit(file, SIZE_MAX, JSON_PARSER_MAX_DEPTH, "levels of JSON");
    } else if (!root && (size_t)error.position >= text.size) {
        model_refuse(file, 0, "the file is cut off");
    } else if (!root) {
        model_refuse(file, error.line, "malformed JSON: %s", error.text);
    }
    return root;
}

// Stops at the padding, or at anything else that is no digit.
bytes gltf_embedded(const gltf_document *gltf, const char *uri) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (strncmp(uri, "data:", 5) != 0) {
        return (bytes){0};
    }
    const char *text = strchr(uri, ',') ? strchr(uri, ',') + 1 : "";
    size_t length = strspn(text, digits);
    bytes decoded = {model_keep(gltf->file, ALLOCATE(uint8_t, length)), 0};
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4 > 0) {
            decoded.data[decoded.size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return decoded;
}

static bool is_supported(const char *extension) {
    return WORD_AMONG(extension, "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
                      "EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_emissive_strength",
                      "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit",
                      "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_transform") >= 0;
}

// Unless it requires one of these, a file also holds the same still picture without it.
static bool is_harmless(const char *extension) {
    return WORD_AMONG(extension, "EXT_texture_avif", "KHR_animation_pointer",
                      "KHR_draco_mesh_compression", "KHR_materials_variants", "KHR_texture_basisu",
                      "KHR_xmp", "KHR_xmp_json_ld", "MSFT_lod", "MSFT_texture_dds") >= 0;
}

static void check_extensions(const model_file *file, json_t *names, bool required) {
    for (size_t i = 0; i < json_array_size(names) && !model_failed(file); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && !is_supported(name) && required) {
            model_refuse(
                file, 0,
                "it needs the glTF extension %s, which is not supported; export without it", name);
        } else if (name && !is_supported(name) && !is_harmless(name)) {
            report_warning_about(file->into->log, name, "%s: the glTF extension %s is ignored",
                                 file->path, name);
        }
    }
}

// JSON has no infinity, but it has numbers that become one as a float. Extras are never read.
static bool is_finite(json_t *value) {
    size_t i;
    const char *key;
    json_t *inner;
    bool finite = isfinite(gltf_number(value, 0));
    json_array_foreach (value, i, inner) {
        finite = finite && is_finite(inner);
    }
    json_object_foreach (value, key, inner) {
        finite = finite && (strcmp(key, "extras") == 0 || is_finite(inner));
    }
    return finite;
}

static void check_document(const gltf_document *gltf) {
    static const char *const parts[] = {"cameras", "extensions", "materials", "meshes", "nodes"};
    if (strncmp(gltf_text(GLTF_GET(gltf->root, "asset"), "version"), "2.", 2) != 0) {
        model_refuse(gltf->file, 0, "only version 2 of glTF can be read");
    }
    check_extensions(gltf->file, GLTF_GET(gltf->root, "extensionsRequired"), true);
    check_extensions(gltf->file, GLTF_GET(gltf->root, "extensionsUsed"), false);
    size_t i;
    json_t *accessor;
    for (i = 0; i < COUNT_OF(parts); i++) {
        if (!is_finite(GLTF_GET(gltf->root, parts[i]))) {
            model_refuse(gltf->file, 0, "a number in its %s is not finite", parts[i]);
        }
    }
    json_array_foreach (GLTF_GET(gltf->root, "accessors"), i, accessor) {
        if (json_number_value(GLTF_GET(accessor, "count")) > MAX_VERTICES) {
            model_check_limit(gltf->file, SIZE_MAX, MAX_TRIANGLES, "triangles");
        }
    }
}

// A buffer that only stands for compressed data is never read.
static bytes read_buffer(const gltf_document *gltf, json_t *buffer, bytes glb_chunk) {
    model_file *file = gltf->file;
    const char *uri = gltf_text(buffer, "uri");
    if (json_is_true(GLTF_GET(buffer, "extensions", "EXT_meshopt_compression", "fallback"))) {
        return (bytes){0};
    }
    bytes content = *uri ? gltf_embedded(gltf, uri) : glb_chunk;
    const char *path =
        *uri && !content.data ? model_find(file, file->path, uri, "data file", true) : NULL;
    if (path && importer_read(file->into, path, MAX_MODEL_BYTES, &content)) {
        model_keep(file, content.data);
    } else if (path) {
        report_context(file->into->log, "%s", file->path);
    }
    size_t needed = GLTF_SIZE(buffer, "byteLength");
    if (content.size < needed && (*uri || glb_chunk.data)) {
        model_refuse(file, 0, "%s is cut off: it has %zu bytes of %zu",
                     path ? uri : "its embedded data", content.size, needed);
    }
    return content;
}

bool gltf_open(gltf_document *gltf, model_file *file, bytes content) {
    *gltf = (gltf_document){.file = file, .memos = text_index_create()};
    bytes text = content, glb_chunk = {0};
    if ((strncmp((char *)content.data, "glTF", 4) == 0 &&
         !split_glb(file, content, &text, &glb_chunk)) ||
        !(gltf->root = parse_json(file, text))) {
        return false;
    }
    check_document(gltf);
    json_t *buffers = GLTF_GET(gltf->root, "buffers");
    for (size_t i = 0, total = 0; !model_failed(gltf->file) && i < json_array_size(buffers); i++) {
        arrput(gltf->buffers,
               read_buffer(gltf, json_array_get(buffers, i), i ? (bytes){0} : glb_chunk));
        total += arrlast(gltf->buffers).size;
        model_check_limit(file, total > MAX_MODEL_BYTES ? SIZE_MAX : 0, MAX_MODEL_BYTES >> 20,
                          "MiB in all buffers");
    }
    return !model_failed(gltf->file);
}

void gltf_close(gltf_document *gltf) {
    json_decref(gltf->root);
    shfree(gltf->memos);
    arrfree(gltf->buffers);
}
