#include "import/obj/mtl.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "import/assets.h"
#include "import/materials.h"
#include "import/text_lines.h"

enum { ILLUM_HIGHLIGHT = 2, ILLUM_MIRROR = 3 }; // those below have no highlight

enum { KEY_KD, KEY_KS, KEY_KE, KEY_NS, KEY_ILLUM, KEY_D, KEY_TR, KEY_COUNT };
static const char *const number_keywords[] = {"Kd", "Ks", "Ke", "Ns", "illum", "d", "Tr", NULL};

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
        reader->material->omissions |= OMITTED_COLOR;
    } else {
        model_refuse(&reader->library, reader->lines.number, "%s needs one finite number or three",
                     number_keywords[key]);
    }
}

static void read_map(mtl_reader *reader, map_kind kind, char *line) {
    vec3s scale = {{1, 1, 1}}, offset = {0}, unused;
    texture_wrap wrap = WRAP_REPEAT;
    while (*line == '-' && strpbrk(line, " \t")) {
        const char *option = next_word(&line);
        bool is_scale = strcmp(option, "-s") == 0, is_offset = strcmp(option, "-o") == 0;
        int count = take_numbers(&line, is_scale ? &scale : is_offset ? &offset : &unused);
        if (count < 0) {
            model_refuse(&reader->library, reader->lines.number, "%s needs finite numbers", option);
        } else if (count == 0) {
            bool is_on = WORD_AMONG(next_word(&line), "on") == 0;
            wrap = is_on && strcmp(option, "-clamp") == 0 ? WRAP_CLAMP : wrap;
        }
    }
    line += *line == '"';
    line[strcspn(line, "\"")] = '\0';
    uv_mapping mapping = {
        .scale = glms_vec2(scale), .offset = glms_vec2(offset), .wrap = {wrap, wrap}};
    model_image source = {.name = line, .named_in = reader->library.path};
    material_set_map(reader->material, kind,
                     *line ? model_add_image(reader->file, source) : SCENE_NONE, mapping);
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
    int key = word_among(keyword, number_keywords);
    int map = WORD_AMONG(
        keyword, [MAP_COLOR] = "map_Kd", [MAP_EMISSION] = "map_Ke", [MAP_OPACITY] = "map_d");
    if (keyword && strcmp(keyword, "newmtl") == 0) {
        end_material(reader);
        int index = model_add_material(reader->file, line);
        reader->material = &reader->file->materials[index];
        shput(libraries->materials, reader->material->plain.name, index);
        memset(reader->values, 0, sizeof reader->values);
        reader->values[KEY_KD] = glms_vec3_one();
        reader->values[KEY_ILLUM].x = ILLUM_HIGHLIGHT;
        model_check_limit(&reader->library, (size_t)index + 1, MAX_NODES, "materials");
    } else if (!keyword || !reader->material) {
        return;
    } else if (key >= 0) {
        read_numbers(reader, key, line);
    } else if (map >= 0) {
        read_map(reader, (map_kind)map, line);
    } else if (WORD_AMONG(keyword, "map_Bump", "bump", "norm", "map_Kn", "disp", "map_disp") >= 0) {
        reader->material->omissions |= OMITTED_NORMAL_MAP;
    } else if (WORD_AMONG(keyword, "map_Ks", "map_Ns", "map_Pr", "map_Pm", "map_refl", "refl") >=
               0) {
        reader->material->omissions |= OMITTED_SPECULAR_MAP;
    } else if (WORD_AMONG(keyword, "decal", "map_Tr", "map_Tf", "map_Ps", "map_emissive") >= 0) {
        reader->material->omissions |= OMITTED_TEXTURE;
    }
}

// `path` may be null.
static void read_library(model_file *file, const char *path, mtl_libraries *libraries) {
    int next = (int)shlen(libraries->files);
    bytes content = {0};
    mtl_reader reader = {.file = file, .library = {.into = file->into, .path = path}};
    if (path && index_by_file(&libraries->files, path, next) == next &&
        importer_read(file->into, path, MAX_MODEL_BYTES, &content) &&
        check_plain_text(&reader.library, content)) {
        reader.lines.rest = (char *)without_byte_order_mark(content).data;
        for (char *line; !model_failed(file) && (line = next_line(&reader.lines));) {
            read_line(&reader, line, libraries);
        }
        end_material(&reader);
    }
    model_keep(file, content.data); // the names of its images are in it
}

// The format has blanks between names, but exporters write one name with blanks in it.
void read_mtl_libraries(model_file *file, char *names, mtl_libraries *libraries) {
    bool several =
        strcasestr(names, ".mtl ") &&
        !model_keep(file, find_asset(file->into, file->folders, file->path, names, &(bool){0}));
    for (const char *name = several ? next_word(&names) : names; name && !model_failed(file);
         name = several ? next_word(&names) : NULL) {
        read_library(file, model_find(file, file->path, name, "material file", false), libraries);
    }
}
