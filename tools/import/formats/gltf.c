// The glTF and GLB containers, and their buffers.
#include <stdlib.h>
#include <string.h>

#include "import/file_search.h"
#include "import/formats/gltf_json.h"
#include "import/formats/numbers.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };
enum { MAX_JSON_VALUES = 4000000 };

static bool split_glb(model_file *file, bytes glb, bytes *json, bytes *binary) {
    if (glb.size < GLB_HEADER_BYTES || read_little_endian(glb.data + 8, 4) > glb.size) {
        return model_file_refuse(file, 0, "the file is cut off");
    }
    if (read_little_endian(glb.data + 4, 4) != 2) {
        return model_file_refuse(file, 0, "only version 2 of glTF can be read");
    }
    size_t end = read_little_endian(glb.data + 8, 4);
    *json = (bytes){glb.data, 0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end;) {
        const uint8_t *type = glb.data + at + 4;
        bytes chunk = {glb.data + at + CHUNK_HEADER_BYTES, read_little_endian(glb.data + at, 4)};
        at += CHUNK_HEADER_BYTES + chunk.size;
        if (at > end) {
            return model_file_refuse(file, 0, "the file is cut off");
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
        model_file_refuse(file, 0, "this is neither a GLB file nor glTF text in UTF-8");
        return NULL;
    }
    if (!model_file_check_limit(file, count_values(text), MAX_JSON_VALUES, "JSON values")) {
        return NULL;
    }
    json_error_t error;
    json_t *root = json_loadb(start, text.size, 0, &error);
    if (!root && json_error_code(&error) == json_error_stack_overflow) {
        model_file_check_limit(file, SIZE_MAX, JSON_PARSER_MAX_DEPTH, "levels of JSON");
    } else if (!root && (size_t)error.position >= text.size) {
        model_file_refuse(file, 0, "the file is cut off");
    } else if (!root) {
        model_file_refuse(file, error.line, "malformed JSON: %s", error.text);
    }
    return root;
}

// Stops at the padding, or at anything else that is no digit.
static bytes from_base64(const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = strspn(text, digits);
    bytes decoded = {ALLOCATE(uint8_t, length), 0};
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4 > 0) {
            decoded.data[decoded.size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return decoded;
}

static bool read_buffer(model_file *file, const char *uri, bytes *out) {
    char *path = find_asset(file->path, uri);
    if (!path) {
        return model_file_refuse(file, 0, "its data file \"%s\" is missing", uri);
    }
    bool read = importer_read(file->into, path, MAX_MODEL_BYTES, out);
    free(path);
    report_context(file->into->log, "%s", file->path);
    return read;
}

static bool serve_buffer(model_file *file, json_t *buffer, bytes glb_chunk) {
    const char *uri = json_string_value(GLTF_GET(buffer, "uri")), *label = "its embedded data";
    bytes content = {0};
    if (uri && strncmp(uri, "data:", 5) == 0) {
        const char *comma = strchr(uri, ',');
        content = from_base64(comma ? comma + 1 : "");
    } else if (uri) {
        label = uri;
        if (!read_buffer(file, uri, &content)) {
            return false;
        }
    } else if (glb_chunk.data && !file->files) {
        content = bytes_copy(glb_chunk.data, glb_chunk.size);
    }
    json_t *name = json_sprintf("%td.bin", arrlen(file->files));
    model_file_serve(file, json_string_value(name), content);
    size_t needed = gltf_size(buffer, "byteLength");
    bool whole = content.size >= needed ||
                 model_file_refuse(file, 0, "%s is cut off: it has %zu bytes of %zu", label,
                                   content.size, needed);
    json_object_set_new(buffer, "uri", name);
    return whole;
}

static bool serve_buffers(model_file *file, json_t *buffers, bytes glb_chunk) {
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        if (!serve_buffer(file, json_array_get(buffers, i), glb_chunk)) {
            return false;
        }
        total += arrlast(file->files).content.size;
        if (total > MAX_MODEL_BYTES) {
            return model_file_check_limit(file, SIZE_MAX, MAX_MODEL_BYTES >> 20,
                                          "MiB in all buffers");
        }
    }
    return true;
}

bool prepare_gltf(model_file *file, bytes content) {
    bytes text = content, glb_chunk = {0};
    if (strncmp((char *)content.data, "glTF", 4) == 0 &&
        !split_glb(file, content, &text, &glb_chunk)) {
        return false;
    }
    json_t *root = parse_json(file, text);
    bool ready = root && gltf_check(file, root) &&
                 serve_buffers(file, GLTF_GET(root, "buffers"), glb_chunk) &&
                 gltf_restate(file, root);
    if (ready) {
        gltf_take_fixtures(file, root);
        bytes restated;
        FILE *out = bytes_open(&restated);
        json_dumpf(root, out, JSON_COMPACT);
        bytes_close(out);
        model_file_serve(file, "model.gltf", restated);
    }
    json_decref(root);
    return ready;
}
