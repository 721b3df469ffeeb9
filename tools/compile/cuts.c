#include "compile/cuts.h"

#include <stdlib.h>

#include "scene/halving.h"

static unsigned edge_that_does_not_fit(const surface *skin, const surface_triangle *triangle,
                                       void *data) {
    const mesh_context *context = data;
    const placed_texture *texture = material_texture(context->materials, triangle->material);
    uint8_t texels[3][2];
    bool unmappable = texture && !map_uvs(skin, triangle, texture, texels);
    unsigned mask = 0;
    double longest = unmappable ? -1 : LONGEST_EDGE / context->units_per_metre;
    for (int i = 0; i < 3; i++) {
        const scene_vertex *a = &skin->vertices[triangle->corners[i]];
        const scene_vertex *b = &skin->vertices[triangle->corners[(i + 1) % 3]];
        float length = unmappable ? glms_vec2_distance(a->uv, b->uv)
                                  : glms_vec3_distance(a->position, b->position);
        if (length > longest) {
            longest = length;
            mask = 1u << i;
        }
    }
    return mask;
}

const surface_triangle *cut_to_fit(surface *skin, const mesh_context *context,
                                   size_t triangle_limit) {
    if (halve_by_rule(skin, HALVE_ONLY_MARKED, edge_that_does_not_fit, (void *)context,
                      triangle_limit)) {
        return NULL;
    }
    const surface_triangle *unfit = skin->triangles;
    while (!edge_that_does_not_fit(skin, unfit, (void *)context)) {
        unfit++;
    }
    return unfit;
}

size_t cut_shapes(shape_plan *plan, const mesh_context *context, size_t triangle_limit) {
    size_t *instances = ALLOCATE(size_t, arrlen(plan->shapes)), total = 0;
    for (ptrdiff_t i = 0; i < arrlen(context->world->nodes); i++) {
        const planned_node *node = &plan->nodes[i];
        instances[node->shape] = node->in_place ? 1 : instances[node->shape] + 1;
    }
    for (ptrdiff_t i = 0; i < arrlen(plan->shapes); i++) {
        surface *skin = &plan->shapes[i];
        bool fits = !cut_to_fit(skin, context, triangle_limit);
        total += instances[i] * (fits ? arrlenu(skin->triangles) : triangle_limit + 1);
    }
    free(instances);
    return total;
}
