#include "import/obj/mtl.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "import/assets.h"
#include "import/materials.h"
#include "import/text_lines.h"

enum { ILLUM_HIGHLIGHT = 2, ILLUM_MIRROR = 3 }; // those below have no highlight

enum { KEY_KD, KEY_KS, KEY_KE, KEY_NS, KEY_ILLUM, KEY_D, KEY_TR, KEY_COUNT };
static const char *const number_keywords[KEY_COUNT] = {"Kd", "Ks", "Ke", "Ns", "illum", "d", "Tr"};
static const char *const map_keywords[] = {
    [MAP_COLOR] = "map_Kd", [MAP_EMISSION] = "map_Ke", [MAP_OPACITY] = "map_d"};
static const char *const normal_maps[] = {"map_Bump", "bump", "norm", "map_Kn", "disp", "map_disp"};
static const char *const specular_maps[] = {"map_Ks", "map_Ns",   "map_Pr",
                                            "map_Pm", "map_refl", "refl"};

typedef struct mtl_reader {
    model_file *file;
    model_file library; // for messages
    text_lines lines;
    bool from_blender;        // which writes linear colours
    model_material *material; // the latest, or null
    vec3s values[KEY_COUNT];
} mtl_reader;

bool check_plain_text(const model_file *file, bytes content) {
    return !memchr(content.data, 0, content.size) ||
           model_refuse(file, 0, "this is not text in ASCII or UTF-8, as OBJ and MTL are");
}

#define INDEX_AMONG(word, words) index_among(word, words, COUNT_OF(words))
static int index_among(const char *word, const char *const *words, int count) {
    while (--count >= 0 && strcasecmp(word, words[count]) != 0) {
    }
    return count;
}

// Takes as many numbers as `*line` starts with, up to three. -1 where one is not finite.
static int take_numbers(char **line, vec3s *out) {
    for (int count = 0; count < 3; count++) {
        char *word = format_text("%.*s", (int)strcspn(*line, " \t"), *line);
        double value;
        bool is_number = word_to_number(word, &value);
        free(word);
        if (!is_number || isnan(value)) {
            return is_number ? -1 : count;
        }
        out->raw[count] = (float)value;
        next_word(line);
    }
    return 3;
}

static void read_numbers(mtl_reader *reader, int key, char *line) {
    if (strncasecmp(line, "-halo", 5) == 0) {
        next_word(&line);
    }
    bool is_rgb = strncasecmp(line, "spectral", 8) != 0 && strncasecmp(line, "xyz", 3) != 0;
    vec3s value;
    int count = take_numbers(&line, &value);
    if ((count == 1 || count == 3) && (!*line || *line == '#' || count == 3)) {
        value = count == 1 ? glms_vec3_fill(value.x) : value;
        reader->values[key == KEY_TR ? KEY_D : key] =
            key == KEY_TR ? glms_vec3_fill(1 - value.x) : value;
    } else if (!is_rgb || key == KEY_KE) {
        reader->material->omissions |= 1u << OMITTED_COLOR;
    } else {
        model_refuse(&reader->library, reader->lines.number, "%s needs one finite number or three",
                     number_keywords[key]);
    }
}

// A material has one set of UVs: its colour map's, or else that of its first map.
static void read_map(mtl_reader *reader, map_kind kind, char *line) {
    vec3s scale = {{1, 1, 1}}, offset = {0}, unused;
    bool clamp = false;
    while (*line == '-' && strpbrk(line, " \t")) {
        const char *option = next_word(&line);
        bool is_scale = strcmp(option, "-s") == 0, is_offset = strcmp(option, "-o") == 0;
        int count = take_numbers(&line, is_scale ? &scale : is_offset ? &offset : &unused);
        if (count < 0) {
            model_refuse(&reader->library, reader->lines.number, "%s needs finite numbers", option);
        } else if (count == 0) {
            const char *setting = next_word(&line);
            clamp |= setting && strcmp(option, "-clamp") == 0 && strcmp(setting, "on") == 0;
        }
    }
    line += *line == '"';
    line[strcspn(line, "\"")] = '\0';
    model_material *material = reader->material;
    if (*line && (kind == MAP_COLOR || material->maps[MAP_COLOR] == SCENE_NONE)) {
        material->uv_transform = uv_transform_from_bottom(glms_vec2(scale), glms_vec2(offset));
        material->plain.wrap[0] = material->plain.wrap[1] = clamp ? WRAP_CLAMP : WRAP_REPEAT;
    }
    material->maps[kind] =
        *line ? model_add_image(reader->file, line, reader->library.path) : SCENE_NONE;
}

// A map replaces its colour, which exporters leave grey or black.
static vec3s color_of(const mtl_reader *reader, int key, map_kind map) {
    vec3s given = glms_vec3_maxv(reader->values[key], glms_vec3_zero());
    return reader->material->maps[map] != SCENE_NONE ? glms_vec3_one()
           : reader->from_blender                    ? display_color(given)
                                                     : given;
}

static void end_material(const mtl_reader *reader) {
    model_material *material = reader->material;
    if (!material) {
        return;
    }
    const vec3s *values = reader->values;
    material->plain.color = color_of(reader, KEY_KD, MAP_COLOR);
    material->plain.emission = color_of(reader, KEY_KE, MAP_EMISSION);
    material->alpha_may_cut = !reader->from_blender; // it writes map_d wherever alpha counts
    set_opacity(&material->plain, values[KEY_D].x);
    if (values[KEY_ILLUM].x >= ILLUM_HIGHLIGHT && reader->from_blender) {
        // Ns holds the roughness, and Ks a slider that is 0.5 for a plain surface.
        material->roughness = blender_roughness(values[KEY_NS].x, 1000);
        material->reflectance *= 2 * values[KEY_KS].x;
        material->metallic = values[KEY_ILLUM].x == ILLUM_MIRROR ? 1 : 0;
    } else if (values[KEY_ILLUM].x >= ILLUM_HIGHLIGHT) {
        set_highlight(&material->plain, values[KEY_KS], values[KEY_NS].x);
    }
}

static void read_line(mtl_reader *reader, char *line, mtl_libraries *libraries) {
    reader->from_blender |= *line == '#' && strstr(line, "Blender");
    const char *keyword = next_word(&line);
    if (keyword && strcmp(keyword, "newmtl") == 0) {
        end_material(reader);
        int index = model_add_material(reader->file, line);
        shput(libraries->materials, line, index);
        reader->material = &reader->file->materials[index];
        memset(reader->values, 0, sizeof reader->values);
        reader->values[KEY_KD] = glms_vec3_one();
        reader->values[KEY_ILLUM].x = ILLUM_HIGHLIGHT;
        model_check_limit(&reader->library, (size_t)index + 1, MAX_NODES, "materials");
    } else if (!keyword || !reader->material) {
        return;
    } else if (INDEX_AMONG(keyword, number_keywords) >= 0) {
        read_numbers(reader, INDEX_AMONG(keyword, number_keywords), line);
    } else if (INDEX_AMONG(keyword, map_keywords) >= 0) {
        read_map(reader, (map_kind)INDEX_AMONG(keyword, map_keywords), line);
    } else {
        reader->material->omissions |=
            INDEX_AMONG(keyword, normal_maps) >= 0     ? 1u << OMITTED_NORMAL_MAP
            : INDEX_AMONG(keyword, specular_maps) >= 0 ? 1u << OMITTED_SPECULAR_MAP
                                                       : 0;
    }
}

// Takes over `path`, which may be null.
static void read_library(model_file *file, char *path, mtl_libraries *libraries) {
    int next = (int)shlen(libraries->files);
    bytes content = {0};
    mtl_reader reader = {.file = file, .library = {.into = file->into, .path = path}};
    if (path && index_by_file(&libraries->files, path, next) == next &&
        importer_read(file->into, path, MAX_MODEL_BYTES, &content) &&
        check_plain_text(&reader.library, content)) {
        reader.lines.rest = (char *)without_byte_order_mark(content).data;
        for (char *line; !file->into->log->error && (line = next_line(&reader.lines));) {
            read_line(&reader, line, libraries);
        }
        end_material(&reader);
    }
    free(content.data);
    free(path);
}

// The format has blanks between names, but exporters write one name with blanks in it.
void read_mtl_libraries(model_file *file, char *names, mtl_libraries *libraries) {
    char *whole = find_asset(file->folders, file->path, names, &(bool){0});
    bool several = !whole && strcasestr(names, ".mtl ");
    free(whole);
    for (const char *name = several ? next_word(&names) : names; name && !file->into->log->error;
         name = several ? next_word(&names) : NULL) {
        read_library(file, model_find(file, file->path, name, "material file", false), libraries);
    }
}
