#include "import/model.h"

#include <stdlib.h>

#include "import/assimp/convert.h"
#include "import/file_search.h"

bool model_read(importer *into, const char *path, model *out) {
    *out = (model){0};
    model_file file;
    bool read = model_file_open(&file, into, path) && convert_model(&file, out);
    model_file_free(&file);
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
        scene_node copy = {
            .name = format_text("%s", original->name),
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
    scene_object object = {path_absolute(path), first, (int)arrlen(source->nodes)};
    arrput(world->origin.objects, object);
    return importer_check_limit(into, path, into->triangles, MAX_TRIANGLES, "triangles") &&
           importer_check_limit(into, path, arrlenu(world->nodes), MAX_NODES, "nodes");
}
