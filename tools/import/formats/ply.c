// Checks a PLY file against its header, and restates it as plain text. assimp makes up the rest of
// a file that is cut off, and misreads binary data that starts with a line feed.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "import/formats/model_file.h"
#include "import/formats/text_lines.h"
#include "import/value_text.h"

static const struct number_type {
    const char *name, *sized_name;
    size_t size;
    enum { SIGNED, UNSIGNED, REAL } kind;
} number_types[] = {
    {"char", "int8", 1, SIGNED},   {"uchar", "uint8", 1, UNSIGNED},
    {"short", "int16", 2, SIGNED}, {"ushort", "uint16", 2, UNSIGNED},
    {"int", "int32", 4, SIGNED},   {"uint", "uint32", 4, UNSIGNED},
    {"float", "float32", 4, REAL}, {"double", "float64", 8, REAL},
};

typedef struct ply_property {
    const char *name;
    const struct number_type *type, *length_type; // the latter for a list
} ply_property;

typedef struct ply_element {
    const char *name;
    size_t count;
    ply_property *properties; // array
} ply_element;

typedef struct ply_reader {
    model_file *file;
    ply_element *elements; // array
    bool is_text, big_endian;
    char *at, *end;
    int line; // of `at`, in a text file
    const char *texture;
    size_t vertices, triangles;
} ply_reader;

static const struct number_type *type_named(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(number_types); i++) {
        if (!strcmp(name, number_types[i].name) || !strcmp(name, number_types[i].sized_name)) {
            return &number_types[i];
        }
    }
    return NULL;
}

static bool read_property(ply_reader *reader, char *line) {
    ply_property property = {0};
    const char *type = next_word(&line);
    bool is_list = type && strcmp(type, "list") == 0;
    property.length_type = is_list ? type_named(next_word(&line)) : NULL;
    property.type = type_named(is_list ? next_word(&line) : type);
    property.name = next_word(&line);
    if (!reader->elements || !property.type || !property.name ||
        (is_list && !property.length_type)) {
        return false;
    }
    arrput(arrlast(reader->elements).properties, property);
    return true;
}

static bool read_header_line(ply_reader *reader, char *line) {
    const char *keyword = next_word(&line);
    if (!keyword) {
        return true;
    }
    if (strcmp(keyword, "property") == 0) {
        return read_property(reader, line);
    }
    const char *word = next_word(&line);
    if (strcmp(keyword, "element") == 0) {
        ply_element element = {.name = word, .count = strtoul(line, NULL, 10)};
        arrput(reader->elements, element);
        return text_is_digits(line);
    }
    if (word && strcmp(keyword, "format") == 0) {
        reader->is_text = strcmp(word, "ascii") == 0;
        reader->big_endian = strcmp(word, "binary_big_endian") == 0;
        return reader->is_text || reader->big_endian || !strcmp(word, "binary_little_endian");
    }
    if (word && strcmp(word, "TextureFile") == 0) {
        reader->texture = line;
    }
    return true;
}

static bool read_header(ply_reader *reader) {
    if (strncasecmp(reader->at, "ply", 3) != 0) {
        return model_file_refuse(reader->file, 0, "this is not a PLY file");
    }
    text_lines lines = {.rest = reader->at};
    for (char *line; (line = next_line(&lines)) && !lines.unterminated;) {
        if (strcmp(line, "end_header") == 0) {
            reader->at = lines.rest;
            reader->line = lines.number + 1;
            return true;
        }
        if (!read_header_line(reader, line)) {
            return model_file_refuse(reader->file, lines.number, "the header is malformed");
        }
    }
    return model_file_refuse(reader->file, 0, "the file is cut off");
}

static bool read_word(ply_reader *reader, double *value) {
    static const char spaces[] = " \t\r\n";
    char *word = reader->at + strspn(reader->at, spaces);
    char *end = word + strcspn(word, spaces);
    for (; reader->at < word; reader->at++) {
        reader->line += *reader->at == '\n';
    }
    reader->at = end;
    char separator = *end;
    *end = '\0';
    if (!word_to_number(word, value)) {
        return separator ? model_file_refuse(reader->file, reader->line,
                                             "\"%s\" is not a finite number", word)
                         : model_file_refuse(reader->file, 0, "the file is cut off");
    }
    *end = separator;
    return true;
}

static bool read_number(ply_reader *reader, const struct number_type *type, double *value) {
    if (reader->is_text) {
        return read_word(reader, value);
    }
    if ((size_t)(reader->end - reader->at) < type->size) {
        return model_file_refuse(reader->file, 0, "the file is cut off");
    }
    uint64_t bits = read_little_endian((uint8_t *)reader->at, type->size);
    bits = reader->big_endian ? __builtin_bswap64(bits) >> (64 - 8 * type->size) : bits;
    reader->at += type->size;
    if (type->kind != REAL) {
        double range = ldexp(1, 8 * (int)type->size);
        *value = (double)bits - (type->kind == SIGNED && (double)bits >= range / 2 ? range : 0);
    } else if (type->size == sizeof(float)) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        *value = single;
    } else {
        memcpy(value, &bits, sizeof *value);
    }
    return true;
}

// `out` is null for an element that is only stepped over.
static bool restate_property(ply_reader *reader, const ply_property *property, FILE *out) {
    double length = 1;
    bool is_face = property->length_type && strncmp(property->name, "vertex_ind", 10) == 0;
    if (property->length_type) {
        if (!read_number(reader, property->length_type, &length)) {
            return false;
        }
        if (!(length >= 0 && length <= MAX_POLYGON_CORNERS)) {
            return model_file_check_limit(reader->file, SIZE_MAX, MAX_POLYGON_CORNERS,
                                          "corners a face");
        }
        reader->triangles += is_face && length > 2 ? (size_t)length - 2 : 0;
        if (out) {
            fprintf(out, "%d ", (int)length);
        }
    }
    for (int i = 0; i < (int)length; i++) {
        double value = 0;
        if (!read_number(reader, property->type, &value)) {
            return false;
        }
        if (is_face && !(value >= 0 && value < (double)reader->vertices)) {
            return model_file_refuse(reader->file, 0, "a face uses vertex %g, but the file has %zu",
                                     value, reader->vertices);
        }
        if (out) {
            fprintf(out, "%.9g ", property->type->kind == REAL ? value : trunc(value));
        }
    }
    return model_file_check_limit(reader->file, reader->triangles, MAX_TRIANGLES, "triangles");
}

static bool is_kept(const ply_element *element) {
    return strcmp(element->name, "vertex") == 0 || strcmp(element->name, "face") == 0;
}

static bool restate_header(ply_reader *reader, FILE *out) {
    fputs("ply\nformat ascii 1.0\n", out);
    for (ply_element *element = reader->elements;
         element < reader->elements + arrlen(reader->elements); element++) {
        if (!model_file_check_limit(reader->file, element->count, MAX_VERTICES,
                                    "vertices or faces")) {
            return false;
        }
        if (strcmp(element->name, "edge") == 0 && element->count > 0) {
            model_file_warn_of_lines(reader->file);
        }
        if (!is_kept(element)) {
            continue;
        }
        reader->vertices = strcmp(element->name, "vertex") == 0 ? element->count : reader->vertices;
        fprintf(out, "element %s %zu\n", element->name, element->count);
        for (ptrdiff_t i = 0; i < arrlen(element->properties); i++) {
            const ply_property *property = &element->properties[i];
            if (property->length_type && strcmp(property->name, "texcoord") == 0) {
                report_warning(reader->file->into->log,
                               "%s: UVs on faces become one for each vertex, which spoils seams; "
                               "export as OBJ or glTF",
                               reader->file->path);
            }
            fprintf(out, "property %s%s %s\n", property->length_type ? "list uint " : "",
                    property->type->name, property->name);
        }
    }
    fputs("end_header\n", out);
    return true;
}

static bool restate_element(ply_reader *reader, const ply_element *element, FILE *out) {
    for (size_t row = 0; element->properties && row < element->count; row++) {
        for (ptrdiff_t i = 0; i < arrlen(element->properties); i++) {
            if (!restate_property(reader, &element->properties[i], out)) {
                return false;
            }
        }
        if (out) {
            fputc('\n', out);
        }
    }
    return true;
}

bool prepare_ply(model_file *file, bytes content) {
    ply_reader reader = {
        .file = file,
        .at = (char *)content.data,
        .end = (char *)content.data + content.size,
    };
    bytes restated;
    FILE *out = open_memstream((char **)&restated.data, &restated.size);
    bool read = read_header(&reader) && restate_header(&reader, out);
    for (ptrdiff_t i = 0; i < arrlen(reader.elements); i++) {
        ply_element *element = &reader.elements[i];
        read = read && restate_element(&reader, element, is_kept(element) ? out : NULL);
        arrfree(element->properties);
    }
    arrfree(reader.elements);
    fclose(out);
    model_file_serve(file, "model.ply", restated);
    file->only_texture = reader.texture ? format_text("%s", reader.texture) : NULL;
    return read && (reader.triangles > 0 ||
                    model_file_refuse(file, 0, "the model has no triangles, only points"));
}
