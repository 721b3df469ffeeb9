// Checks an OBJ file line by line. assimp skips a vertex that it cannot read, which shifts every
// later index, and it knows nothing of smoothing groups.
#include <stdlib.h>
#include <string.h>

#include "import/formats/mtl.h"
#include "import/formats/text_lines.h"
#include "import/normals.h"

// In the order of a face's "position/uv/normal".
enum { LIST_POSITIONS, LIST_UVS, LIST_NORMALS, LIST_COUNT };

static const struct list_kind {
    const char *keyword, *noun;
    int least_numbers;
} list_kinds[LIST_COUNT] = {{"v", "vertex", 3}, {"vt", "UV", 1}, {"vn", "normal", 3}};

typedef struct obj_list {
    long count;
    long highest_used; // a face may come before its vertices
    int highest_line;
} obj_list;

typedef struct obj_reader {
    model_file *file;
    text_lines lines;
    FILE *out, *materials;
    obj_list lists[LIST_COUNT];
    size_t triangles, groups;
} obj_reader;

static bool refuse_line(const obj_reader *reader, const char *cause, const char *word) {
    if (reader->lines.unterminated) {
        return model_file_refuse(reader->file, reader->lines.number, "the file is cut off");
    }
    return model_file_refuse(reader->file, reader->lines.number, "\"%s\" %s", word, cause);
}

static bool restate_element(obj_reader *reader, int list, char *line) {
    double values[6] = {0};
    int count = 0;
    for (char *word; (word = next_word(&line)) && *word != '#'; count++) {
        double value;
        if (!word_to_number(word, &value)) {
            return refuse_line(reader, "is not a finite number", word);
        }
        if (count < (int)COUNT_OF(values)) {
            values[count] = value;
        }
    }
    if (count < list_kinds[list].least_numbers) {
        return refuse_line(reader, "has too few numbers", list_kinds[list].keyword);
    }
    fprintf(reader->out, "%s %.9g %.9g %.9g", list_kinds[list].keyword, values[0], values[1],
            values[2]);
    if (list == LIST_POSITIONS && count >= 6) {
        fprintf(reader->out, " %.9g %.9g %.9g\n", values[3], values[4], values[5]);
    } else {
        fputs(list == LIST_POSITIONS ? " 1 1 1\n" : "\n",
              reader->out); // all have a colour, or none
    }
    return model_file_check_limit(reader->file, (size_t)++reader->lists[list].count, MAX_VERTICES,
                                  "vertices");
}

// Absent indices stay 0, and those counted from the end become absolute.
static bool read_corner(obj_reader *reader, const char *word, long indices[LIST_COUNT]) {
    const char *at = word;
    for (int i = 0; i < LIST_COUNT && *at; i++) {
        char *end;
        long index = strtol(at, &end, 10);
        obj_list *list = &reader->lists[i];
        indices[i] = index < 0 ? list->count + 1 + index : index;
        if (end != at && (indices[i] <= 0 || indices[i] > MAX_VERTICES)) {
            return refuse_line(reader, "is out of range; vertices count from 1", word);
        }
        if (indices[i] > list->highest_used) {
            list->highest_used = indices[i];
            list->highest_line = reader->lines.number;
        }
        at = end + (*end == '/');
    }
    return (!*at && indices[LIST_POSITIONS]) ||
           refuse_line(reader, "is not a corner of a face", word);
}

// assimp drops all of a mesh's UVs or normals where one face has none, so every corner gets both.
// The first of each list is ours, and stands for "none". A file without normals has one
// for each smoothing statement, and a face takes the latest.
static bool restate_face(obj_reader *reader, char *line) {
    size_t corners = 0;
    long first[LIST_COUNT] = {0};
    fputc('f', reader->out);
    for (const char *word; (word = next_word(&line)) && *word != '#'; corners++) {
        long indices[LIST_COUNT] = {0};
        if (!read_corner(reader, word, indices)) {
            return false;
        }
        if (corners == 0) {
            memcpy(first, indices, sizeof first);
        } else if (!indices[LIST_UVS] != !first[LIST_UVS] ||
                   !indices[LIST_NORMALS] != !first[LIST_NORMALS]) {
            return refuse_line(reader, "differs in form from the face's first corner", word);
        }
        long normal = reader->file->normals_hold_groups ? -1 : indices[LIST_NORMALS] + 1;
        fprintf(reader->out, " %ld/%ld/%ld", indices[LIST_POSITIONS], indices[LIST_UVS] + 1,
                normal);
    }
    fputc('\n', reader->out);
    if (corners < 3) {
        return refuse_line(reader, "needs three corners or more", "f");
    }
    reader->triangles += corners - 2;
    return model_file_check_limit(reader->file, corners, MAX_POLYGON_CORNERS, "corners a face") &&
           model_file_check_limit(reader->file, reader->triangles, MAX_TRIANGLES, "triangles");
}

static void restate_smoothing(obj_reader *reader, const char *setting) {
    long group = strcmp(setting, "on") == 0 ? 1 : strtol(setting, NULL, 10);
    if (reader->file->normals_hold_groups) {
        fprintf(reader->out, "vn %ld 0 0\n", group > 0 ? group : SMOOTHING_FLAT);
    }
}

static bool is_one_of(const char *keyword, const char *first, const char *second) {
    return strcmp(keyword, first) == 0 || strcmp(keyword, second) == 0;
}

static bool restate_line(obj_reader *reader, const char *keyword, char *line) {
    for (int i = 0; i < LIST_COUNT; i++) {
        if (strcmp(keyword, list_kinds[i].keyword) == 0) {
            return restate_element(reader, i, line);
        }
    }
    if (strcmp(keyword, "f") == 0) {
        return restate_face(reader, line);
    }
    if (strcmp(keyword, "mtllib") == 0) {
        bool appended = mtl_append_libraries(reader->file, line, reader->materials);
        report_context(reader->file->into->log, "%s:%d", reader->file->path, reader->lines.number);
        return appended;
    }
    if (strcmp(keyword, "s") == 0) {
        restate_smoothing(reader, line);
    } else if (is_one_of(keyword, "o", "g") && *line) {
        // assimp ends the name of an "o" at its first blank, and drops any name of 1,024 bytes.
        fprintf(reader->out, "g %.1000s\n", line);
        return model_file_check_limit(reader->file, ++reader->groups, MAX_NODES, "nodes");
    } else if (strcmp(keyword, "usemtl") == 0) {
        fprintf(reader->out, "usemtl %s\n", line);
    } else if (is_one_of(keyword, "p", "l") || is_one_of(keyword, "curv", "surf")) {
        model_file_warn_of_lines(reader->file);
    }
    return true;
}

static bool check_totals(const obj_reader *reader) {
    for (int i = 0; i < LIST_COUNT; i++) {
        const obj_list *list = &reader->lists[i];
        if (list->highest_used > list->count) {
            return model_file_refuse(reader->file, list->highest_line,
                                     "a face uses %s %ld, but the file has %ld", list_kinds[i].noun,
                                     list->highest_used, list->count);
        }
    }
    return reader->triangles > 0 ||
           model_file_refuse(reader->file, 0, "the model has no triangles%s",
                             reader->lists[LIST_POSITIONS].count
                                 ? ", only vertices; the file may be cut off"
                                 : "; this may not be an OBJ file");
}

static bool has_normals(const char *text) {
    for (const char *at = text; (at = strstr(at, "vn")); at++) {
        const char *start = at;
        while (start > text && (start[-1] == ' ' || start[-1] == '\t')) {
            start--;
        }
        if (start == text || start[-1] == '\n' || start[-1] == '\r') {
            return true;
        }
    }
    return false;
}

bool prepare_obj(model_file *file, bytes content) {
    if (!check_plain_text(file, content)) {
        return false;
    }
    file->normals_hold_groups = !has_normals((char *)content.data);
    bytes model, materials;
    obj_reader reader = {
        .file = file,
        .lines = {.rest = (char *)content.data},
        .out = bytes_open(&model),
        .materials = bytes_open(&materials),
    };
    fputs("mtllib model.mtl\nvt 0 0 0\nvn 0 0 0\n", reader.out);
    bool read = true;
    for (char *line; read && (line = next_line(&reader.lines));) {
        const char *keyword = next_word(&line);
        read = !keyword || restate_line(&reader, keyword, line);
    }
    // assimp gives the last material to faces that name none.
    fputs("newmtl DefaultMaterial\nKd 1 1 1\n", reader.materials);
    bytes_close(reader.materials);
    bytes_close(reader.out);
    model_file_serve(file, "model.mtl", materials);
    model_file_serve(file, "model.obj", model);
    return read && check_totals(&reader);
}
