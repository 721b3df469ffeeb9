#include "import/fbx/records.h"

#include <stdlib.h>
#include <string.h>

#include "import/numbers.h"

enum { BINARY_HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500, KEPT_VALUES = 5, KEPT_BYTES = 256 };

// The start of a record, with its numbers as text too, and for an array its length after a star.
typedef struct record {
    char name[KEPT_BYTES], values[KEPT_VALUES][KEPT_BYTES];
} record;

typedef struct fbx_object {
    char *key, *name; // the former is its number
    int parent;       // the first that it is connected to, or SCENE_NONE
    float percent;    // a shape's channel's
    bool is_shape;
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
    if (depth == 2 &&
        (!strcmp(at->name, "Geometry") || !strcmp(at->name, "Deformer") ||
         !strcmp(at->name, "Model")) &&
        shgeti(reader->objects, at->values[0]) < 0) {
        const char *name = strstr(at->values[1], "::");
        fbx_object object = {(char *)at->values[0],
                             format_text("%s", name ? name + 2 : at->values[1]), SCENE_NONE, 0,
                             strcmp(at->values[2], "Shape") == 0};
        shputs(reader->objects, object);
    } else if (strcmp(at->name, "DeformPercent") == 0 && shlen(reader->objects)) {
        reader->objects[shlen(reader->objects) - 1].percent = strtof(at->values[0], NULL);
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

// Each value is a letter for its type and then its bytes, after their number if it is a text.
static void read_binary_values(const uint8_t *at, const uint8_t *end, record *out) {
    for (int i = 0; i < KEPT_VALUES && end - at > 4; i++) {
        int type = *at++;
        size_t length = read_little_endian(at, 4), left = (size_t)(end - at);
        if (type == 'S' && length <= left - 4) {
            snprintf(out->values[i], KEPT_BYTES, "%.*s", (int)length, at + 4);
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
    const uint8_t *data = reader->content.data;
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
            memcpy(memset(at, ' ', length), "nan", 3); // assimp takes Windows's 1.#QNAN for 1
        } else if ((quoted || *at != ';') && count < KEPT_VALUES) {
            snprintf(found.values[count++], KEPT_BYTES, "%.*s", (int)length, at);
        }
        at += length + (quoted && at[length]);
    }
    return sound && ((depth == 1 && connections && strchr(connections, '}')) ||
                     model_refuse(reader->file, 0, "the file is cut off"));
}

// A shape is connected to a channel, that to a deformer, that to a geometry, and that to a model.
// assimp names a mesh after the last of these that it needs to.
static void weigh_shape(const fbx_object *objects, const fbx_object *shape,
                        shape_weight **weights) {
    const fbx_object *chain[5] = {shape};
    for (int i = 1; i < 5; i++) {
        chain[i] =
            chain[i - 1]->parent == SCENE_NONE ? chain[i - 1] : &objects[chain[i - 1]->parent];
    }
    char *key =
        format_text("%s\n%s", *chain[3]->name ? chain[3]->name : chain[4]->name, shape->name);
    shput(*weights, key, chain[1]->percent / 100);
    free(key);
}

bool survey_fbx(model_file *file, bytes content, shape_weight **weights) {
    static const char signature[] = "Kaydara FBX Binary";
    fbx_reader reader = {.file = file, .content = content};
    sh_new_strdup(reader.objects);
    sh_new_strdup(*weights);
    bool sound;
    if (strncmp((const char *)content.data, signature, strlen(signature)) != 0) {
        sound = walk_text(&reader);
    } else if (content.size < BINARY_HEADER_BYTES) {
        sound = model_refuse(file, 0, "the file is cut off");
    } else {
        reader.width =
            read_little_endian(content.data + BINARY_HEADER_BYTES - 4, 4) >= FIRST_WIDE_VERSION ? 8
                                                                                                : 4;
        sound = walk_binary(&reader, BINARY_HEADER_BYTES, content.size, 1);
    }
    for (ptrdiff_t i = 0; i < shlen(reader.objects); i++) {
        if (reader.objects[i].is_shape) {
            weigh_shape(reader.objects, &reader.objects[i], weights);
        }
    }
    for (ptrdiff_t i = 0; i < shlen(reader.objects); i++) {
        free(reader.objects[i].name);
    }
    shfree(reader.objects);
    return sound;
}
