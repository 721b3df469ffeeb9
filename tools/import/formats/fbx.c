// Tells a whole FBX file from one that is cut off or is something else.
#include <string.h>

#include "import/formats/model_file.h"

enum { BINARY_HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500 };

// Each record starts with the offset of its end, and a zero there ends the list.
static bool binary_is_whole(bytes content) {
    if (content.size < BINARY_HEADER_BYTES) {
        return false;
    }
    uint64_t version = read_little_endian(content.data + BINARY_HEADER_BYTES - 4, 4);
    size_t width = version >= FIRST_WIDE_VERSION ? 8 : 4;
    for (uint64_t at = BINARY_HEADER_BYTES; at <= content.size - width;) {
        uint64_t end = read_little_endian(content.data + at, width);
        if (end <= at) {
            return end == 0;
        }
        at = end;
    }
    return false;
}

static bool check_text(model_file *file, const char *text) {
    if (!strstr(text, "FBXHeaderExtension")) {
        return model_file_refuse(file, 0, "this is not an FBX file");
    }
    size_t depth = 0;
    for (const char *at = text; (at = strpbrk(at, "{}\";")); at += *at != '\0') {
        if (*at == '"' || *at == ';') {
            at = strchrnul(at + 1, *at == '"' ? '"' : '\n');
        } else if (*at == '}') {
            depth -= depth > 0;
        } else if (!model_file_check_limit(file, ++depth, MAX_NESTING, "levels of braces")) {
            return false;
        }
    }
    const char *connections = strstr(text, "Connections:"); // the last part that we need
    return (depth == 0 && connections && strchr(connections, '}')) ||
           model_file_refuse(file, 0, "the file is cut off");
}

bool prepare_fbx(model_file *file, bytes content) {
    static const char signature[] = "Kaydara FBX Binary";
    const char *text = (const char *)content.data;
    if (strncmp(text, signature, strlen(signature)) == 0) {
        if (!binary_is_whole(content)) {
            return model_file_refuse(file, 0, "the file is cut off");
        }
    } else if (!check_text(file, text)) {
        return false;
    }
    model_file_serve(file, "model.fbx", bytes_copy(content.data, content.size));
    return true;
}
