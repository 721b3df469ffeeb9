// Tells a whole FBX file from one that is cut off, past a limit or something else.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "import/formats/model_file.h"
#include "import/formats/numbers.h"

enum { BINARY_HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500 };

typedef struct fbx_reader {
    model_file *file;
    bytes content;
    size_t width; // of a binary record's three counts
    size_t corners;
} fbx_reader;

// Arrays may be compressed, so a small file can hold a vast mesh. Each has its length in front.
static bool check_array(fbx_reader *reader, const char *name, size_t name_length, size_t length) {
    static const char corners[] = "PolygonVertexIndex";
    if (name_length == strlen(corners) && memcmp(name, corners, name_length) == 0) {
        reader->corners += length;
    }
    return (reader->corners <= MAX_VERTICES && length <= 4 * (size_t)MAX_VERTICES) ||
           model_file_check_limit(reader->file, SIZE_MAX, MAX_TRIANGLES, "triangles");
}

// A record is the offset of its end, the number and size of its values, its name, the values and
// then a list of records. An offset of zero ends a list.
static bool check_records(fbx_reader *reader, size_t at, size_t list_end, size_t depth) {
    const uint8_t *data = reader->content.data;
    size_t width = reader->width, header = 3 * width + 1;
    if (!model_file_check_limit(reader->file, depth, MAX_NESTING, "levels of FBX records")) {
        return false;
    }
    while (at + header <= list_end) {
        size_t end = read_little_endian(data + at, width), name = at + header;
        size_t values = name + data[name - 1];
        size_t value_bytes = read_little_endian(data + at + 2 * width, width);
        if (end == 0) {
            return true;
        }
        if (end > list_end || values > end || value_bytes > end - values) {
            break;
        }
        bool is_array = value_bytes > 4 && data[values] && strchr("fdlib", data[values]);
        if ((is_array && !check_array(reader, (const char *)data + name, values - name,
                                      read_little_endian(data + values + 1, 4))) ||
            (values + value_bytes < end &&
             !check_records(reader, values + value_bytes, end, depth + 1))) {
            return false;
        }
        at = end;
    }
    return model_file_refuse(reader->file, 0, "the file is %s",
                             depth > 1 ? "damaged" : "cut off or damaged");
}

static bool check_binary(fbx_reader *reader) {
    if (reader->content.size < BINARY_HEADER_BYTES) {
        return model_file_refuse(reader->file, 0, "the file is cut off");
    }
    uint64_t version = read_little_endian(reader->content.data + BINARY_HEADER_BYTES - 4, 4);
    reader->width = version >= FIRST_WIDE_VERSION ? 8 : 4;
    return check_records(reader, BINARY_HEADER_BYTES, reader->content.size, 1);
}

// An array is written "Name: *length {".
static bool check_text_array(fbx_reader *reader, const char *text, const char *star) {
    const char *end = star - text >= 2 ? star - 2 : text, *name = end;
    while (name > text && isalpha((unsigned char)name[-1])) {
        name--;
    }
    return check_array(reader, name, (size_t)(end - name), strtoul(star + 1, NULL, 10));
}

static bool check_text(fbx_reader *reader) {
    model_file *file = reader->file;
    const char *text = (const char *)reader->content.data;
    if (!strstr(text, "FBXHeaderExtension")) {
        return model_file_refuse(file, 0, "this is not an FBX file");
    }
    size_t depth = 0;
    bool sound = true;
    for (const char *at = text; sound && (at = strpbrk(at, "{}\";*#")); at += *at != '\0') {
        if (*at == '"' || *at == ';') {
            at = strchrnul(at + 1, *at == '"' ? '"' : '\n');
        } else if (*at == '#') { // Windows prints 1.#INF and 1.#QNAN, which assimp takes for 1
            sound = model_file_refuse(file, 0, "it has a number that is not finite");
        } else if (*at == '*') {
            sound = check_text_array(reader, text, at);
        } else if (*at == '}') {
            depth -= depth > 0;
        } else {
            sound = model_file_check_limit(file, ++depth, MAX_NESTING, "levels of FBX records");
        }
    }
    const char *connections = strstr(text, "Connections:"); // the last part that we need
    return sound && ((depth == 0 && connections && strchr(connections, '}')) ||
                     model_file_refuse(file, 0, "the file is cut off"));
}

bool prepare_fbx(model_file *file, bytes content) {
    static const char signature[] = "Kaydara FBX Binary";
    fbx_reader reader = {.file = file, .content = content};
    bool is_binary = strncmp((const char *)content.data, signature, strlen(signature)) == 0;
    if (!(is_binary ? check_binary(&reader) : check_text(&reader))) {
        return false;
    }
    model_file_serve(file, "model.fbx", bytes_copy(content.data, content.size));
    return true;
}
