#include "import/ply/header.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/value_text.h"
#include "import/text_lines.h"

static const char *const field_names[PLY_OTHER][5] = {
    [PLY_X] = {"x"},
    [PLY_Y] = {"y"},
    [PLY_Z] = {"z"},
    [PLY_NX] = {"nx"},
    [PLY_NY] = {"ny"},
    [PLY_NZ] = {"nz"},
    [PLY_U] = {"u", "s", "texture_u", "tx"},
    [PLY_V] = {"v", "t", "texture_v", "ty"},
    [PLY_RED] = {"red", "r", "diffuse_red"},
    [PLY_GREEN] = {"green", "g", "diffuse_green"},
    [PLY_BLUE] = {"blue", "b", "diffuse_blue"},
    [PLY_ALPHA] = {"alpha", "a", "diffuse_alpha"},
    [PLY_CORNERS] = {"vertex_indices", "vertex_index"},
    [PLY_CORNER_UVS] = {"texcoord"},
};

static ply_field field_named(const char *name, bool is_list) {
    for (ply_field field = PLY_X; field < PLY_OTHER; field++) {
        if (word_among(name, field_names[field]) >= 0 && is_list == (field >= PLY_CORNERS)) {
            return field;
        }
    }
    return PLY_OTHER;
}

// Of size 0 where it is unknown. Each has two names.
static number_type type_named(const char *name) {
    static const number_type types[] = {
        {NUMBER_SIGNED, 1}, {NUMBER_UNSIGNED, 1}, {NUMBER_SIGNED, 2}, {NUMBER_UNSIGNED, 2},
        {NUMBER_SIGNED, 4}, {NUMBER_UNSIGNED, 4}, {NUMBER_REAL, 4},   {NUMBER_REAL, 8}};
    int place =
        WORD_AMONG(name, "char", "int8", "uchar", "uint8", "short", "int16", "ushort", "uint16",
                   "int", "int32", "uint", "uint32", "float", "float32", "double", "float64");
    return place < 0 ? (number_type){0} : types[place / 2];
}

static bool read_property(ply_header *header, char *line) {
    ply_property property = {0};
    const char *type = next_word(&line);
    bool is_list = type && strcmp(type, "list") == 0;
    property.length_type = type_named(is_list ? next_word(&line) : NULL);
    property.type = type_named(is_list ? next_word(&line) : type);
    const char *name = next_word(&line);
    if (!header->elements || !property.type.size || !name ||
        (is_list && !property.length_type.size)) {
        return false;
    }
    property.field = field_named(name, is_list);
    arrlast(header->elements).fields |= 1u << property.field;
    arrput(arrlast(header->elements).properties, property);
    return true;
}

static void note_texture(model_file *file, const char *name) {
    model_material *material = &file->materials[0];
    if (material->maps[MAP_COLOR] == SCENE_NONE) {
        material->maps[MAP_COLOR] =
            model_add_image(file, (model_image){.name = name, .named_in = file->path});
        material->alpha_may_cut = true;
    } else {
        material->omissions |= OMITTED_TEXTURE;
    }
}

static bool read_line(model_file *file, ply_header *header, char *line) {
    const char *keyword = next_word(&line);
    if (!keyword) {
        return true;
    }
    if (strcmp(keyword, "property") == 0) {
        return read_property(header, line);
    }
    const char *word = next_word(&line);
    if (strcmp(keyword, "element") == 0) {
        arrput(header->elements, ((ply_element){.name = word, .count = strtoul(line, NULL, 10)}));
        return text_is_digits(line);
    }
    if (word && strcmp(keyword, "format") == 0) {
        header->is_text = strcmp(word, "ascii") == 0;
        header->big_endian = strcmp(word, "binary_big_endian") == 0;
        return header->is_text || header->big_endian || !strcmp(word, "binary_little_endian");
    }
    if (word && strcmp(word, "TextureFile") == 0) {
        note_texture(file, line);
    }
    return true;
}

bool ply_read_header(model_file *file, char *text, ply_header *out) {
    *out = (ply_header){0};
    model_add_material(file, "");
    if (strncasecmp(text, "ply", 3) != 0) {
        return model_refuse(file, 0, "this is not a PLY file");
    }
    text_lines lines = {.rest = text};
    for (char *line; (line = next_line(&lines)) && !lines.unterminated;) {
        if (strcmp(line, "end_header") == 0) {
            out->body = lines.rest;
            out->line = lines.number + 1;
            return true;
        }
        if (!read_line(file, out, line)) {
            return model_refuse(file, lines.number, "the header is malformed");
        }
    }
    return model_refuse(file, 0, "the file is cut off");
}

void ply_header_free(ply_header *header) {
    FOR_EACH (element, header->elements) {
        arrfree(element->properties);
    }
    arrfree(header->elements);
}
