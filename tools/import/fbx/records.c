#include <stdlib.h>

#include "import/fbx/parts.h"
#include "import/numbers.h"
#include "import/text_lines.h"

enum { BINARY_HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500, KEPT_VALUES = 5, KEPT_BYTES = 256 };

// The start of a record, with its numbers as text too, and for an array its length after a star.
typedef struct record {
    char name[KEPT_BYTES], values[KEPT_VALUES][KEPT_BYTES];
} record;

typedef struct fbx_object {
    char *key, *name; // the former is its number
    int parent;       // the first that it is connected to, or SCENE_NONE
    float factor;     // of a shape's channel, or of a material's emission
    bool is_shape, is_material;
} fbx_object;

typedef struct fbx_reader {
    model_file *file;
    bytes content;
    size_t width; // of a binary record's three counts
    size_t corners;
    fbx_object *objects; // an stb_ds map
} fbx_reader;

// Arrays may be compressed, so a small file can hold a vast mesh.
static bool visit(fbx_reader *reader, const record *at, size_t depth) {
    size_t length = at->values[0][0] == '*' ? strtoul(at->values[0] + 1, NULL, 10) : 0;
    reader->corners += strcmp(at->name, "PolygonVertexIndex") == 0 ? length : 0;
    fbx_object *latest =
        shlen(reader->objects) ? &reader->objects[shlen(reader->objects) - 1] : NULL;
    if (depth == 2 && WORD_AMONG(at->name, "Geometry", "Deformer", "Model", "Material") >= 0 &&
        shgeti(reader->objects, at->values[0]) < 0) {
        const char *name = strstr(at->values[1], "::");
        fbx_object object = {(char *)at->values[0],
                             MODEL_TEXT(reader->file, "%s", name ? name + 2 : at->values[1]),
                             SCENE_NONE, .is_shape = strcmp(at->values[2], "Shape") == 0,
                             .is_material = strcmp(at->name, "Material") == 0};
        object.factor = object.is_material ? 1 : 0;
        shputs(reader->objects, object);
    } else if (latest && strcmp(at->name, "DeformPercent") == 0) {
        latest->factor = strtof(at->values[0], NULL) / 100;
    } else if (latest && latest->is_material && strcmp(at->values[0], "EmissiveFactor") == 0) {
        latest->factor = strtof(at->values[4], NULL);
    } else if (strcmp(at->name, "C") == 0) {
        ptrdiff_t child = shgeti(reader->objects, at->values[1]),
                  parent = shgeti(reader->objects, at->values[2]);
        if (child >= 0 && reader->objects[child].parent == SCENE_NONE) {
            reader->objects[child].parent = (int)parent;
        }
    }
    return model_check_limit(reader->file, depth, MAX_NESTING, "levels of FBX records") &&
           ((reader->corners <= MAX_VERTICES && length <= 4 * (size_t)MAX_VERTICES) ||
            model_check_limit(reader->file, SIZE_MAX, MAX_TRIANGLES, "triangles"));
}

// assimp drops a property of the type "Visibility", so that becomes a "double" of the same length.
// `text` is where the record's value at `place` stands in the file.
static void retype_visibility(const record *found, size_t place, void *text, bool is_binary) {
    if (place == 1 && !strcmp(found->name, "P") && !strcmp(found->values[1], "Visibility")) {
        memcpy(text, is_binary ? "double\0\0\0\0" : "double\"    ",
               strlen("Visibility") + !is_binary);
    }
}

// Each value is a letter for its type and then its bytes, after their number if it is a text.
static void read_binary_values(uint8_t *at, const uint8_t *end, record *out) {
    for (size_t i = 0; i < KEPT_VALUES && end - at > 4; i++) {
        int type = *at++;
        size_t length = read_little_endian(at, 4), left = (size_t)(end - at);
        if (type == 'S' && length <= left - 4) {
            snprintf(out->values[i], KEPT_BYTES, "%.*s", (int)length, at + 4);
            retype_visibility(out, i, at + 4, true);
            at += 4 + length;
        } else if (type == 'L' && left >= 8) {
            snprintf(out->values[i], KEPT_BYTES, "%llu",
                     (unsigned long long)read_little_endian(at, 8));
            at += 8;
        } else if (type == 'D' && left >= 8) {
            snprintf(out->values[i], KEPT_BYTES, "%g",
                     number_from_bytes(at, (number_type){NUMBER_REAL, 8}));
            at += 8;
        } else {
            snprintf(out->values[i], KEPT_BYTES, "*%zu",
                     type && strchr("fdlib", type) ? length : 0);
            return;
        }
    }
}

// A record is the offset of its end, the number and size of its values, its name, the values and
// then a list of records. An offset of zero ends a list.
static bool walk_binary(fbx_reader *reader, size_t at, size_t list_end, size_t depth) {
    uint8_t *data = reader->content.data;
    size_t width = reader->width, header = 3 * width + 1;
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
        record found = {0};
        memcpy(found.name, data + name, values - name);
        read_binary_values(data + values, data + values + value_bytes, &found);
        if (!visit(reader, &found, depth) ||
            (values + value_bytes < end &&
             !walk_binary(reader, values + value_bytes, end, depth + 1))) {
            return false;
        }
        at = end;
    }
    return model_refuse(reader->file, 0, "the file is %s",
                        depth > 1 ? "damaged" : "cut off or damaged");
}

// A record is "Name: value, value {", and a comment runs from a semicolon to the end of its line.
static bool walk_text(fbx_reader *reader) {
    char *at = (char *)reader->content.data;
    const char *connections = strstr(at, "Connections:"); // the last part that we need
    bool sound = strstr(at, "FBXHeaderExtension") ||
                 model_refuse(reader->file, 0, "this is not an FBX file");
    size_t depth = 1, count = 0;
    record found = {0};
    while (sound && *(at += strspn(at, " \t\r\n,"))) {
        bool quoted = *at == '"';
        size_t length =
            quoted ? strcspn(++at, "\"") : strcspn(at, *at == ';' ? "\n" : " \t\r\n,:{};\"");
        if (!quoted && (length == 0 || at[length] == ':')) {
            sound = visit(reader, &found, depth);
            found = (record){0};
            count = 0;
            snprintf(found.name, KEPT_BYTES, "%.*s", (int)length, at);
            depth += *at == '{';
            depth -= *at == '}' && depth > 1;
            length++;
        } else if (!quoted && *at != ';' && length > 2 && memchr(at, '#', length)) {
            // assimp takes Windows's 1.#QNAN for 1.
            memcpy(memset(at, ' ', length), (char[]){'n', 'a', 'n'}, 3);
        } else if ((quoted || *at != ';') && count < KEPT_VALUES) {
            snprintf(found.values[count], KEPT_BYTES, "%.*s", (int)length, at);
            if (quoted && at[length]) {
                retype_visibility(&found, count, at, false);
            }
            count++;
        }
        at += length + (quoted && at[length]);
    }
    return sound && ((depth == 1 && connections && strchr(connections, '}')) ||
                     model_refuse(reader->file, 0, "the file is cut off"));
}

// A shape is connected to a channel, that to a deformer, that to a geometry, and that to a model.
// assimp names a mesh after the last of these that it needs to.
static void weigh_shape(const fbx_object *objects, const fbx_object *shape, fbx_factor **factors) {
    const fbx_object *chain[5] = {shape};
    for (int i = 1; i < 5; i++) {
        chain[i] =
            chain[i - 1]->parent == SCENE_NONE ? chain[i - 1] : &objects[chain[i - 1]->parent];
    }
    char *key =
        format_text("%s\n%s", *chain[3]->name ? chain[3]->name : chain[4]->name, shape->name);
    shput(*factors, key, chain[1]->factor);
    free(key);
}

bool survey_fbx(model_file *file, bytes content, fbx_factor **factors) {
    static const char signature[] = "Kaydara FBX Binary";
    fbx_reader reader = {.file = file, .content = content};
    sh_new_strdup(reader.objects);
    sh_new_strdup(*factors);
    bool sound;
    if (strncmp((const char *)content.data, signature, strlen(signature)) != 0) {
        sound = walk_text(&reader);
    } else if (content.size < BINARY_HEADER_BYTES) {
        sound = model_refuse(file, 0, "the file is cut off");
    } else {
        uint64_t version = read_little_endian(content.data + BINARY_HEADER_BYTES - 4, 4);
        reader.width = version >= FIRST_WIDE_VERSION ? 8 : 4;
        sound = walk_binary(&reader, BINARY_HEADER_BYTES, content.size, 1);
    }
    for (ptrdiff_t i = 0; i < shlen(reader.objects); i++) {
        if (reader.objects[i].is_shape) {
            weigh_shape(reader.objects, &reader.objects[i], factors);
        } else if (reader.objects[i].is_material) {
            shput(*factors, reader.objects[i].name, reader.objects[i].factor);
        }
    }
    shfree(reader.objects);
    return sound;
}
