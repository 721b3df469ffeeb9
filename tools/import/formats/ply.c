// Reads a PLY file's body, and restates it as plain text. assimp makes up the rest of a file that
// is cut off, misreads binary data that starts with a line feed, and loses what is on faces.
#include <float.h>
#include <string.h>

#include "import/formats/ply_header.h"
#include "import/formats/text_lines.h"

enum { UV_FIELDS = 3u << PLY_U, COLOR_FIELDS = 15u << PLY_RED };

typedef struct ply_vertex {
    float fields[PLY_VERTEX_FIELDS];
} ply_vertex;

// One vertex or face.
typedef struct ply_row {
    ply_vertex values;
    size_t corner_count, uv_count;
    double corners[MAX_POLYGON_CORNERS], uvs[2 * MAX_POLYGON_CORNERS];
} ply_row;

typedef struct ply_reader {
    model_file *file;
    ply_header header;
    char *at, *end;
    int line;             // of `at`, in a text file
    ply_vertex *vertices; // array: the file's, then corners that differ from theirs
    uint32_t *faces;      // array: each one's number of corners, then those
    unsigned fields;      // that vertices have, or take from faces
    size_t listed_vertices, face_count, triangles;
} ply_reader;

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

static bool read_number(ply_reader *reader, number_type type, double *value) {
    if (reader->header.is_text) {
        return read_word(reader, value);
    }
    if ((size_t)(reader->end - reader->at) < type.size) {
        return model_file_refuse(reader->file, 0, "the file is cut off");
    }
    uint8_t data[sizeof(double)];
    for (size_t i = 0; i < type.size; i++) {
        data[reader->header.big_endian ? type.size - 1 - i : i] = (uint8_t)*reader->at++;
    }
    *value = number_from_bytes(data, type);
    return fabs(*value) <= FLT_MAX ||
           model_file_refuse(reader->file, 0, "it has a number that is not finite");
}

static bool read_list(ply_reader *reader, const ply_property *property, ply_row *row) {
    double length = 0, unused;
    if (!read_number(reader, property->length_type, &length)) {
        return false;
    }
    bool is_corners = property->field == PLY_CORNERS, is_uvs = property->field == PLY_CORNER_UVS;
    if (length < 0 || length > (is_corners ? 1 : 2) * MAX_POLYGON_CORNERS) {
        return model_file_check_limit(reader->file, SIZE_MAX, MAX_POLYGON_CORNERS,
                                      "corners a face");
    }
    size_t count = (size_t)length;
    row->corner_count = is_corners ? count : row->corner_count;
    row->uv_count = is_uvs ? count : row->uv_count;
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        double *value = is_corners ? &row->corners[i] : is_uvs ? &row->uvs[i] : &unused;
        read = read_number(reader, property->type, value);
    }
    return read;
}

static bool read_property(ply_reader *reader, const ply_property *property, ply_row *row) {
    if (property->length_type.size) {
        return read_list(reader, property, row);
    }
    double value = 0;
    bool read = read_number(reader, property->type, &value);
    if (property->field < PLY_VERTEX_FIELDS) {
        // Colours in any integer type but `ushort` run to 255.
        bool is_fraction = property->field >= PLY_RED && property->type.kind != NUMBER_REAL;
        double full =
            property->type.kind == NUMBER_UNSIGNED && property->type.size == 2 ? 65535 : 255;
        row->values.fields[property->field] = (float)(is_fraction ? value / full : value);
    }
    return read;
}

// A face's UVs or colour go to copies of its vertices. Vertex colours outrank a face's.
static bool add_face(ply_reader *reader, const ply_row *row, bool gives_color) {
    if (row->corner_count == 0) {
        return model_file_refuse(reader->file, 0, "a face has no corners");
    }
    if (row->corner_count < 3) {
        model_file_warn_of_lines(reader->file);
        return true;
    }
    bool gives_uvs = row->uv_count == 2 * row->corner_count;
    reader->fields |= gives_uvs ? UV_FIELDS : 0;
    arrput(reader->faces, (uint32_t)row->corner_count);
    for (size_t i = 0; i < row->corner_count; i++) {
        if (row->corners[i] < 0 || row->corners[i] >= (double)reader->listed_vertices) {
            return model_file_refuse(reader->file, 0, "a face uses vertex %g, but the file has %zu",
                                     row->corners[i], reader->listed_vertices);
        }
        size_t index = (size_t)row->corners[i];
        if (gives_uvs || gives_color) {
            ply_vertex corner = reader->vertices[index];
            for (size_t axis = 0; gives_uvs && axis < 2; axis++) {
                corner.fields[PLY_U + axis] = (float)row->uvs[2 * i + axis];
            }
            for (int field = PLY_RED; gives_color && field <= PLY_ALPHA; field++) {
                corner.fields[field] = row->values.fields[field];
            }
            index = arrlenu(reader->vertices);
            arrput(reader->vertices, corner);
        }
        arrput(reader->faces, (uint32_t)index);
    }
    reader->face_count++;
    reader->triangles += row->corner_count - 2;
    return model_file_check_limit(reader->file, reader->triangles, MAX_TRIANGLES, "triangles");
}

static bool read_element(ply_reader *reader, const ply_element *element) {
    bool are_vertices = strcmp(element->name, "vertex") == 0 && !reader->vertices;
    bool are_faces = strcmp(element->name, "face") == 0;
    bool gives_color =
        are_faces && element->fields & COLOR_FIELDS && !(reader->fields & COLOR_FIELDS);
    if (strcmp(element->name, "edge") == 0 && element->count > 0) {
        model_file_warn_of_lines(reader->file);
    }
    bool read =
        are_faces ? model_file_check_limit(reader->file, element->count, MAX_TRIANGLES, "triangles")
                  : model_file_check_limit(reader->file, element->count, MAX_VERTICES, "vertices");
    ply_row row = {.values.fields = {[PLY_RED] = 1, 1, 1, 1}};
    for (size_t i = 0; read && element->properties && i < element->count; i++) {
        for (ptrdiff_t j = 0; read && j < arrlen(element->properties); j++) {
            read = read_property(reader, &element->properties[j], &row);
        }
        if (are_vertices) {
            arrput(reader->vertices, row.values);
            reader->listed_vertices++;
        }
        read = read && (!are_faces || add_face(reader, &row, gives_color));
    }
    reader->fields |= are_vertices ? element->fields : gives_color ? COLOR_FIELDS : 0;
    return read;
}

// Scanners fill an unused alpha with zeros, and nobody exports an invisible model.
static unsigned fields_to_keep(const ply_reader *reader) {
    bool shows = false;
    for (size_t at = 0; at < arrlenu(reader->faces); at += 1 + reader->faces[at]) {
        shows |= reader->vertices[reader->faces[at + 1]].fields[PLY_ALPHA] > 0;
    }
    unsigned fields =
        reader->fields & COLOR_FIELDS ? reader->fields | COLOR_FIELDS : reader->fields;
    return (fields | 7u << PLY_X) & ~(shows ? 0 : 1u << PLY_ALPHA);
}

static bytes restated(const ply_reader *reader) {
    unsigned fields = fields_to_keep(reader);
    bytes text;
    FILE *out = bytes_open(&text);
    fprintf(out, "ply\nformat ascii 1.0\nelement vertex %td\n", arrlen(reader->vertices));
    for (ply_field field = PLY_X; field < PLY_VERTEX_FIELDS; field++) {
        if (fields >> field & 1) {
            fprintf(out, "property float %s\n", ply_field_name(field));
        }
    }
    fprintf(out, "element face %zu\nproperty list uint uint vertex_indices\nend_header\n",
            reader->face_count);
    for (ptrdiff_t i = 0; i < arrlen(reader->vertices); i++) {
        for (ply_field field = PLY_X; field < PLY_VERTEX_FIELDS; field++) {
            if (fields >> field & 1) {
                fprintf(out, "%.9g ", reader->vertices[i].fields[field]);
            }
        }
        fputc('\n', out);
    }
    for (size_t at = 0; at < arrlenu(reader->faces);) {
        for (size_t last = at + reader->faces[at]; at <= last; at++) {
            fprintf(out, "%u%c", reader->faces[at], at < last ? ' ' : '\n');
        }
    }
    bytes_close(out);
    return text;
}

bool prepare_ply(model_file *file, bytes content) {
    ply_reader reader = {.file = file, .end = (char *)content.data + content.size};
    bool read = ply_read_header(file, (char *)content.data, &reader.header);
    reader.at = reader.header.body;
    reader.line = reader.header.line;
    for (ptrdiff_t i = 0; read && i < arrlen(reader.header.elements); i++) {
        read = read_element(&reader, &reader.header.elements[i]);
    }
    read = read && (reader.triangles > 0 ||
                    model_file_refuse(file, 0, "the model has no triangles, only points"));
    if (read) {
        model_file_serve(file, "model.ply", restated(&reader));
    }
    ply_header_free(&reader.header);
    arrfree(reader.vertices);
    arrfree(reader.faces);
    return read;
}
