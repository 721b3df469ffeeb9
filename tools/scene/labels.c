#include "scene/labels.h"

#include <stdlib.h>
#include <string.h>

char *label_of(const char *kind, const char *name, int number) {
    return name && *name ? format_text("%s \"%s\"", kind, name)
                         : format_text("unnamed %s %d", kind, number);
}

// Takes over the label.
static char *with_model_of(const scene *world, int node, char *label) {
    for (ptrdiff_t i = 0; world->origin.text.data && i < arrlen(world->objects); i++) {
        const scene_object *object = &world->objects[i];
        if (node >= object->first_node && node < object->first_node + object->node_count) {
            char *longer = format_text("%s of %s", label, basename(object->model));
            free(label);
            return longer;
        }
    }
    return label;
}

char *node_label(const scene *world, int node) {
    const scene_node *named = &world->nodes[node];
    return named->is_baked
               ? format_text("the static objects")
               : with_model_of(world, node, label_of("node", named->name, named->number));
}

static int first_user(const scene *world, int material) {
    for (int i = 0; i < arrlen(world->nodes); i++) {
        for (ptrdiff_t j = 0; j < arrlen(world->nodes[i].parts); j++) {
            if (world->nodes[i].parts[j].material == material) {
                return i;
            }
        }
    }
    return SCENE_NONE;
}

char *material_label(const scene *world, int material) {
    const scene_material *named = &world->materials[material];
    return with_model_of(world, first_user(world, material),
                         label_of("material", named->name, named->number));
}
