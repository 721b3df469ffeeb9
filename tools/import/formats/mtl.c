#include "import/formats/mtl.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "import/file_search.h"
#include "import/formats/text_lines.h"

typedef struct mtl_reader {
    model_file *file;
    model_file library; // for messages
    text_lines lines;
    FILE *out;
    bool from_blender; // which writes linear colours
    bool in_material;
} mtl_reader;

bool check_plain_text(const model_file *file, bytes content) {
    return !memchr(content.data, 0, content.size) ||
           model_file_refuse(file, 0, "this is not text in ASCII or UTF-8, as OBJ and MTL are");
}

// Takes as many numbers as `*line` starts with, up to three. -1 where one is not finite.
static int take_numbers(char **line, vec3s *out) {
    int count = 0;
    for (; count < 3; count++) {
        char *word = format_text("%.*s", (int)strcspn(*line, " \t"), *line), *end;
        double value;
        bool taken = word_to_number(word, &value);
        bool is_finite = isfinite(strtof(word, &end)) || *end;
        free(word);
        if (!taken) {
            return is_finite ? count : -1;
        }
        out->raw[count] = (float)value;
        next_word(line);
    }
    return count;
}

static bool restate_numbers(mtl_reader *reader, const char *keyword, char *line) {
    vec3s value;
    int count = take_numbers(&line, &value);
    if (count <= 0 || count == 2 || (*line && *line != '#')) {
        return model_file_refuse(&reader->library, reader->lines.number,
                                 "%s needs one finite number or three", keyword);
    }
    value = count == 1 ? glms_vec3_fill(value.x) : value;
    material_note *note = &arrlast(reader->file->notes);
    if (strcmp(keyword, "Ks") == 0) {
        note->specular = value;
    } else if (strcmp(keyword, "Ns") == 0) {
        note->exponent = value.x;
    } else if (strcmp(keyword, "illum") == 0) {
        note->illumination = value.x;
    } else {
        fprintf(reader->out, "%s %.9g %.9g %.9g\n", keyword, value.x, value.y, value.z);
    }
    return true;
}

// assimp skips the scale and the offset, and expects three numbers in each.
static bool restate_map(mtl_reader *reader, const char *keyword, char *line) {
    vec3s scale = {{1, 1, 1}}, offset = {0}, unused;
    bool clamp = false;
    while (*line == '-' && strpbrk(line, " \t")) {
        const char *option = next_word(&line);
        bool is_scale = strcmp(option, "-s") == 0, is_offset = strcmp(option, "-o") == 0;
        int count = take_numbers(&line, is_scale ? &scale : is_offset ? &offset : &unused);
        if (count < 0) {
            return model_file_refuse(&reader->library, reader->lines.number,
                                     "%s needs finite numbers", option);
        }
        if (count == 0) {
            const char *setting = next_word(&line);
            clamp |= setting && strcmp(option, "-clamp") == 0 && strcmp(setting, "on") == 0;
        }
    }
    if (strcmp(keyword, "map_Kd") == 0) {
        arrlast(reader->file->notes).uv_transform =
            uv_transform_from_bottom(glms_vec2(scale), glms_vec2(offset));
    }
    line += *line == '"';
    fprintf(reader->out, "%s %s%.*s\n", keyword, clamp ? "-clamp on " : "",
            (int)strcspn(line, "\""), line);
    return true;
}

static void start_material(mtl_reader *reader, const char *name) {
    material_note note = {
        .name = format_text("%s", name),
        .named_in = reader->library.path,
        .uv_transform = glms_mat3_identity(),
        .linear_color = reader->from_blender,
        .illumination = MTL_HIGHLIGHT,
    };
    model_file_add_note(reader->file, name, note);
    fprintf(reader->out, "newmtl %s\nKd 1 1 1\n", name);
    reader->in_material = true;
}

static const struct statement {
    const char *keyword;
    bool (*restate)(mtl_reader *reader, const char *keyword, char *line);
} statements[] = {
    {"Kd", restate_numbers},    {"Ks", restate_numbers}, {"Ns", restate_numbers},
    {"illum", restate_numbers}, {"d", restate_numbers},  {"Tr", restate_numbers},
    {"map_Kd", restate_map},    {"map_d", restate_map},
};

static bool restate_line(mtl_reader *reader, char *line) {
    reader->from_blender |= *line == '#' && strstr(line, "Blender");
    const char *keyword = next_word(&line);
    if (keyword && strcmp(keyword, "newmtl") == 0) {
        start_material(reader, line);
        return model_file_check_limit(&reader->library, arrlenu(reader->file->notes), MAX_NODES,
                                      "materials");
    }
    for (size_t i = 0; keyword && reader->in_material && i < COUNT_OF(statements); i++) {
        if (strcasecmp(keyword, statements[i].keyword) == 0) {
            return statements[i].restate(reader, statements[i].keyword, line);
        }
    }
    return true;
}

// Takes over `path`.
static bool append_library(model_file *file, char *path, FILE *out) {
    for (ptrdiff_t i = 0; i < arrlen(file->libraries); i++) {
        if (strcmp(file->libraries[i], path) == 0) {
            free(path);
            return true;
        }
    }
    arrput(file->libraries, path);
    bytes content;
    if (!importer_read(file->into, path, MAX_MODEL_BYTES, &content)) {
        return false;
    }
    mtl_reader reader = {
        .file = file,
        .library = {.into = file->into, .path = path},
        .lines = {.rest = (char *)without_byte_order_mark(content).data},
        .out = out,
    };
    bool read = check_plain_text(&reader.library, content);
    for (char *line; read && (line = next_line(&reader.lines));) {
        read = restate_line(&reader, line);
    }
    free(content.data);
    return read;
}

// The format has blanks between names, but exporters write one name with blanks in it.
bool mtl_append_libraries(model_file *file, char *names, FILE *out) {
    char *path = find_asset(file->path, names);
    if (path) {
        return append_library(file, path, out);
    }
    bool several = strcasestr(names, ".mtl ") != NULL;
    const char *name = several ? next_word(&names) : names;
    for (; name; name = several ? next_word(&names) : NULL) {
        path = find_asset(file->path, name);
        if (!path) {
            file->into->world->origin.lacks_files = true;
            report_warning(file->into->log, "%s: the material file \"%s\" is missing", file->path,
                           name);
        } else if (!append_library(file, path, out)) {
            return false;
        }
    }
    return true;
}
