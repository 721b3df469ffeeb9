#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "import/ply/header.h"
#include "import/polygons.h"
#include "import/text_lines.h"

enum { COLOR_FIELDS = 15u << PLY_RED };

// One vertex or face.
typedef struct ply_row {
    float fields[PLY_VERTEX_FIELDS];
    size_t corner_count, uv_count;
    double corners[MAX_POLYGON_CORNERS], uvs[2 * MAX_POLYGON_CORNERS];
} ply_row;

typedef struct ply_reader {
    model_file *file;
    ply_header header;
    char *at, *end;
    int line;          // of `at`, in a text file
    polygon_list list; // the file's vertices, then corners that differ from theirs
    bool has_colors;
    size_t listed_vertices, triangles;
} ply_reader;

static bool read_word(ply_reader *reader, bool may_be_nan, double *value) {
    static const char spaces[] = " \t\r\n";
    char *word = reader->at + strspn(reader->at, spaces);
    char *end = word + strcspn(word, spaces);
    for (; reader->at < word; reader->at++) {
        reader->line += *reader->at == '\n';
    }
    reader->at = end;
    char separator = *end;
    *end = '\0';
    if (!word_to_number(word, value) || (isnan(*value) && !may_be_nan)) {
        return separator
                   ? model_refuse(reader->file, reader->line, "\"%s\" is not a finite number", word)
                   : model_refuse(reader->file, 0, "the file is cut off");
    }
    *end = separator;
    return true;
}

static bool read_number(ply_reader *reader, number_type type, ply_field field, double *value) {
    bool may_be_nan = (field >= PLY_NX && field <= PLY_V) || field > PLY_CORNERS;
    if (reader->header.is_text) {
        return read_word(reader, may_be_nan, value);
    }
    if ((size_t)(reader->end - reader->at) < type.size) {
        return model_refuse(reader->file, 0, "the file is cut off");
    }
    uint8_t data[sizeof(double)];
    for (size_t i = 0; i < type.size; i++) {
        data[reader->header.big_endian ? type.size - 1 - i : i] = (uint8_t)*reader->at++;
    }
    *value = number_from_bytes(data, type);
    *value = fabs(*value) <= FLT_MAX ? *value : NAN;
    return may_be_nan || !isnan(*value) ||
           model_refuse(reader->file, 0, "it has a number that is not finite");
}

static bool read_list(ply_reader *reader, const ply_property *property, ply_row *row) {
    double length = 0, unused;
    if (!read_number(reader, property->length_type, PLY_CORNERS, &length)) {
        return false;
    }
    bool is_corners = property->field == PLY_CORNERS, is_uvs = property->field == PLY_CORNER_UVS;
    if (length < 0 || length > (is_corners ? 1 : 2) * MAX_POLYGON_CORNERS) {
        return model_check_limit(reader->file, SIZE_MAX, MAX_POLYGON_CORNERS, "corners a face");
    }
    size_t count = (size_t)length;
    row->corner_count = is_corners ? count : row->corner_count;
    row->uv_count = is_uvs ? count : row->uv_count;
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        double *value = is_corners ? &row->corners[i] : is_uvs ? &row->uvs[i] : &unused;
        read = read_number(reader, property->type, property->field, value);
    }
    return read;
}

static bool read_property(ply_reader *reader, const ply_property *property, ply_row *row) {
    if (property->length_type.size) {
        return read_list(reader, property, row);
    }
    double value = 0;
    bool read = read_number(reader, property->type, property->field, &value);
    if (property->field < PLY_VERTEX_FIELDS) {
        // Colours in any integer type but `ushort` run to 255.
        bool is_fraction = property->field >= PLY_RED && property->type.kind != NUMBER_REAL;
        double full =
            property->type.kind == NUMBER_UNSIGNED && property->type.size == 2 ? 65535 : 255;
        row->fields[property->field] = (float)(is_fraction ? value / full : value);
    }
    return read;
}

static vec3s three_fields(const ply_row *row, ply_field first) {
    return (vec3s){{row->fields[first], row->fields[first + 1], row->fields[first + 2]}};
}

static void add_vertex(polygon_list *list, scene_vertex vertex, float alpha) {
    arrput(list->vertices, vertex);
    arrput(list->alphas, alpha);
}

// A face's UVs or colour go to copies of its vertices. Vertex colours outrank a face's.
static bool add_face(ply_reader *reader, const ply_row *row, bool gives_color) {
    if (row->corner_count == 0) {
        return model_refuse(reader->file, 0, "a face has no corners");
    }
    if (row->corner_count < 3) {
        model_omit(reader->file, OMITTED_LINES, NULL);
        return true;
    }
    bool gives_uvs = row->uv_count == 2 * row->corner_count;
    polygon_list *list = &reader->list;
    arrput(list->polygons, ((polygon){(int)row->corner_count, SMOOTHING_BY_ANGLE}));
    for (size_t i = 0; i < row->corner_count; i++) {
        if (row->corners[i] < 0 || row->corners[i] >= (double)reader->listed_vertices) {
            return model_refuse(reader->file, 0, "a face uses vertex %g, but the file has %zu",
                                row->corners[i], reader->listed_vertices);
        }
        size_t index = (size_t)row->corners[i];
        if (gives_uvs || gives_color) {
            scene_vertex corner = list->vertices[index];
            corner.uv = gives_uvs ? (vec2s){{(float)row->uvs[2 * i], (float)row->uvs[2 * i + 1]}}
                                  : corner.uv;
            corner.color = gives_color ? three_fields(row, PLY_RED) : corner.color;
            add_vertex(list, corner, gives_color ? row->fields[PLY_ALPHA] : list->alphas[index]);
            index = arrlenu(list->vertices) - 1;
        }
        arrput(list->corners, (uint32_t)index);
    }
    reader->triangles += row->corner_count - 2;
    return model_check_limit(reader->file, reader->triangles, MAX_TRIANGLES, "triangles");
}

static bool read_element(ply_reader *reader, const ply_element *element) {
    bool are_vertices = strcmp(element->name, "vertex") == 0 && !reader->list.vertices;
    bool are_faces = strcmp(element->name, "face") == 0;
    bool gives_color = are_faces && element->fields & COLOR_FIELDS && !reader->has_colors;
    if (strcmp(element->name, "edge") == 0 && element->count > 0) {
        model_omit(reader->file, OMITTED_LINES, NULL);
    }
    bool read = are_faces
                    ? model_check_limit(reader->file, element->count, MAX_TRIANGLES, "triangles")
                    : model_check_limit(reader->file, element->count, MAX_VERTICES, "vertices");
    ply_row row = {.fields = {[PLY_RED] = 1, 1, 1, 1}};
    for (size_t i = 0; read && element->properties && i < element->count; i++) {
        for (ptrdiff_t j = 0; read && j < arrlen(element->properties); j++) {
            read = read_property(reader, &element->properties[j], &row);
        }
        if (are_vertices) {
            scene_vertex vertex = {.position = three_fields(&row, PLY_X),
                                   .normal = three_fields(&row, PLY_NX),
                                   .uv = glms_vec2(three_fields(&row, PLY_U)),
                                   .color = three_fields(&row, PLY_RED)};
            add_vertex(&reader->list, vertex, row.fields[PLY_ALPHA]);
            reader->listed_vertices++;
        }
        read = read && (!are_faces || add_face(reader, &row, gives_color));
    }
    reader->has_colors |= are_vertices && element->fields & COLOR_FIELDS;
    return read;
}

void read_ply(model_file *file, bytes content) {
    ply_reader reader = {.file = file, .end = (char *)content.data + content.size};
    bool read = ply_read_header(file, (char *)content.data, &reader.header);
    reader.at = reader.header.body;
    reader.line = reader.header.line;
    for (ptrdiff_t i = 0; read && i < arrlen(reader.header.elements); i++) {
        read = read_element(&reader, &reader.header.elements[i]);
    }
    if (reader.triangles == 0) {
        model_refuse(file, 0, "the model has no triangles, only points");
    }
    // Scanners fill an unused alpha with zeros, and nobody exports an invisible model.
    bool shows = false;
    FOR_EACH (corner, reader.list.corners) {
        shows |= reader.list.alphas[*corner] > 0;
    }
    if (!shows) {
        arrfree(reader.list.alphas);
    }
    const char *name = model_keep(file, path_stem(file->path));
    add_polygons(file, &reader.list, model_add_node(file, name, SCENE_NONE, glms_mat4_identity()));
    ply_header_free(&reader.header);
}
