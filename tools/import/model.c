#include "import/model.h"

#include <stdlib.h>
#include <string.h>

#include "import/assimp/convert.h"
#include "import/file_search.h"
#include "import/materials.h"

// Takes the nodes, fixtures and meshes out of `parsed`.
static model adopt(scene *world, parsed_model *parsed, int first_material) {
    for (ptrdiff_t i = 0; i < arrlen(parsed->nodes); i++) {
        scene_part *parts = parsed->nodes[i].parts;
        for (ptrdiff_t j = 0; j < arrlen(parts); j++) {
            parts[j].mesh += (int)arrlen(world->meshes);
            parts[j].material += first_material;
        }
    }
    ARRAY_APPEND(world->meshes, parsed->meshes);
    arrfree(parsed->meshes);
    model adopted = {parsed->nodes, parsed->fixtures};
    parsed->nodes = NULL;
    parsed->fixtures = NULL;
    return adopted;
}

bool model_read(importer *into, const char *path, model *out) {
    model_file file;
    parsed_model parsed = {0};
    bool read = model_file_open(&file, into, path) && parse_model(&file, &parsed);
    model_file_free(&file);
    int first_material = (int)arrlen(into->world->materials);
    read = read && add_materials(into, &parsed, path);
    *out = read ? adopt(into->world, &parsed, first_material) : (model){0};
    parsed_model_free(&parsed);
    return read;
}

void model_free(model *source) {
    scene_free(&(scene){.nodes = source->nodes});
    arrfree(source->fixtures);
}

bool model_place(importer *into, const model *source, int parent, const char *path) {
    scene *world = into->world;
    int first = (int)arrlen(world->nodes);
    for (ptrdiff_t i = 0; i < arrlen(source->nodes); i++) {
        const scene_node *original = &source->nodes[i];
        if (!importer_check_limit(into, path, strlen(original->name), MAX_NAME_BYTES,
                                  "bytes in a node's name")) {
            return false;
        }
        scene_node copy = {
            .name = format_text("%s", original->name),
            .number = original->number,
            .parent = original->parent == SCENE_NONE ? parent : first + original->parent,
            .local = original->local,
        };
        for (ptrdiff_t j = 0; j < arrlen(original->parts); j++) {
            arrput(copy.parts, original->parts[j]);
            into->triangles += arrlenu(world->meshes[original->parts[j].mesh].indices) / 3;
        }
        arrput(world->nodes, copy);
    }
    for (ptrdiff_t i = 0; i < arrlen(source->fixtures); i++) {
        arrput(into->fixtures, source->fixtures[i]);
        arrlast(into->fixtures).node += first;
    }
    scene_object object = {path_absolute(path), first, (int)arrlen(source->nodes), 0, 0};
    arrput(world->objects, object);
    return importer_check_limit(into, path, into->triangles, MAX_TRIANGLES, "triangles") &&
           importer_check_limit(into, path, arrlenu(world->nodes), MAX_NODES, "nodes");
}
