#include "compile/nodes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "compile/mesh_writer.h"
#include "compile/shapes.h"
#include "scene/labels.h"
#include "sorting/sorting.h"

// Faces that no nudge can order are halved and the pack is made again, this often at most, and
// while that adds no more than this many triangles and a quarter.
enum { MOST_DIVISIONS = 4, SPARE_TRIANGLES = 400 };

// It is tried if they spoil this much of the pictures, and kept if it leaves this share of the
// error.
static const float LEAST_CURABLE = 0.001f, ERROR_LEFT = 0.75f;

// Field by field into zeroed bytes, since a transform has padding and a pack's bytes must repeat.
static void set_transform(gtl_transform *stored, mat4s rigid, double units_per_metre) {
    gtl_transform transform = to_transform(rigid, units_per_metre);
    memset(stored, 0, sizeof *stored);
    stored->matrix = transform.matrix;
    stored->translation = transform.translation;
}

static void add_node(pack_builder *pack, const mesh_context *context, const shape_plan *plan,
                     ptrdiff_t index) {
    const scene_node *source = &context->world->nodes[index];
    gtl_node *node = arraddnptr(pack->nodes, 1);
    *node = (gtl_node){.parent = source->parent,
                       .name = (uint32_t)arrlen(pack->names),
                       .in_place = plan->nodes[index].in_place};
    mat4s rigid = plan->nodes[index].rigid;
    mat4s local = source->parent == SCENE_NONE
                      ? rigid
                      : glms_mat4_mul(glms_mat4_inv(plan->nodes[source->parent].rigid), rigid);
    set_transform(&node->local, local, context->units_per_metre);
    set_transform(&node->rest, rigid, context->units_per_metre);
    size_t name_size = strlen(source->name) + 1;
    memcpy(arraddnptr(pack->names, name_size), source->name, name_size);
}

// One try at the pack's geometry.
typedef struct draft {
    pack_builder pack;
    fixed_face *faces; // array: where each of the pack's came from
    size_t degenerate_count;
    sorting_outcome sorting;
} draft;

static bool refuse_cutting(const mesh_context *context, const surface_triangle *culprit,
                           report *log) {
    char *material = material_label(context->world, culprit->material);
    char *node = node_label(context->world, culprit->node);
    report_set_error(log,
                     "%s would take over %d triangles: the texture of %s repeats so often, or at "
                     "%g units a metre its faces are so large",
                     node, COMPILE_TRIANGLE_LIMIT, material, context->units_per_metre);
    free(node);
    free(material);
    return false;
}

static bool add_shape(draft *out, surface *skin, const mesh_context *context, report *log) {
    if (!skin->triangles) {
        return true;
    }
    const surface_triangle *culprit = split_to_fit(skin, context);
    if (culprit) {
        return refuse_cutting(context, culprit, log);
    }
    fixed_mesh mesh = fixed_mesh_from_surface(skin, context);
    out->degenerate_count += arrlenu(skin->triangles) - arrlenu(mesh.faces);
    mark_solid_faces(&mesh, context->world);
    mark_warping_faces(&mesh, skin, context);
    pair_triangles(&mesh);
    mark_split_edges(&mesh);
    bool fits = write_mesh(&out->pack, &mesh, context, &out->faces);
    fixed_mesh_free(&mesh);
    if (!fits) {
        char *node = node_label(context->world, skin->triangles[0].node);
        report_set_error(log, "at %g units a metre, part of %s lies over %d units from its pivot",
                         context->units_per_metre, node, INT16_MAX * ORIGIN_STEP);
        free(node);
    }
    return fits;
}

static bool write_draft(draft *out, shape_plan *plan, const mesh_context *context, report *log) {
    for (ptrdiff_t i = 0; i < arrlen(context->world->nodes); i++) {
        add_node(&out->pack, context, plan, i);
    }
    for (ptrdiff_t i = 0; i < arrlen(plan->shapes); i++) {
        if (!add_shape(out, &plan->shapes[i], context, log)) {
            return false;
        }
    }
    gtl_node *nodes = out->pack.nodes;
    for (ptrdiff_t i = 0; i < arrlen(nodes); i++) {
        nodes[i].first_mesh = nodes[plan->nodes[i].owner].first_mesh;
        nodes[i].mesh_count = nodes[plan->nodes[i].owner].mesh_count;
    }
    if (!out->pack.meshes) {
        return report_error(log, "at %g units a metre, no triangle has any area that shows",
                            context->units_per_metre);
    }
    bool *in_level = ALLOCATE(bool, arrlen(out->faces));
    for (ptrdiff_t i = 0; i < arrlen(out->faces); i++) {
        in_level[i] = plan->styles[out->faces[i].node].level;
    }
    out->sorting = choose_nudges(context->world, in_level, &out->pack);
    free(in_level);
    return true;
}

// What it shares with the pack that it was copied from stays.
static void drop_geometry(pack_builder *pack) {
    pack->materials = NULL;
    pack->lights = NULL;
    pack->sources = NULL;
    pack->shines = NULL;
    pack->textures = NULL;
    pack->texels = NULL;
    pack_builder_free(pack);
}

static bool divide_faces(shape_plan *plan, const draft *last, size_t triangle_limit) {
    if (last->sorting.curable < fmaxf(LEAST_CURABLE, (1 - ERROR_LEFT) * last->sorting.error)) {
        return false;
    }
    size_t triangle_count = 0;
    for (ptrdiff_t shape = 0, face = 0; shape < arrlen(plan->shapes); shape++) {
        surface *skin = &plan->shapes[shape];
        bool *chosen = ALLOCATE(bool, arrlen(skin->triangles));
        for (; face < arrlen(last->faces) && plan->nodes[last->faces[face].node].shape == shape;
             face++) {
            const uint32_t *sources = last->faces[face].sources;
            chosen[sources[0]] = chosen[sources[1]] = last->sorting.divide[face];
        }
        surface_halve(skin, chosen);
        triangle_count += arrlenu(skin->triangles);
        free(chosen);
    }
    return triangle_count <= triangle_limit;
}

bool compile_nodes(const scene *world, const material_table *materials, const pack_space *space,
                   pack_builder *pack, size_t *degenerate_count, report *log) {
    shape_plan plan = plan_shapes(world, space, pack->scene.local_viewer, log);
    mesh_context context = {world, materials, plan.styles, space->units_per_metre};
    const pack_builder bare = *pack;
    float least_error = 0;
    size_t triangle_limit = SPARE_TRIANGLES;
    bool done = true, again = true;
    for (int round = 0; again; round++) {
        draft attempt = {.pack = bare};
        done = write_draft(&attempt, &plan, &context, log);
        for (ptrdiff_t i = 0; round == 0 && i < arrlen(plan.shapes); i++) {
            triangle_limit += arrlenu(plan.shapes[i].triangles) * 5 / 4;
        }
        bool fits = !world->settings.max_triangles ||
                    pack_triangle_count(&attempt.pack) <= (size_t)world->settings.max_triangles;
        if (round == 0 || (fits && attempt.sorting.error < ERROR_LEFT * least_error)) {
            drop_geometry(pack);
            *pack = attempt.pack;
            *degenerate_count = attempt.degenerate_count;
            least_error = attempt.sorting.error;
        } else {
            drop_geometry(&attempt.pack);
        }
        again = done && fits && round < MOST_DIVISIONS &&
                divide_faces(&plan, &attempt, MIN(triangle_limit, COMPILE_TRIANGLE_LIMIT));
        free(attempt.sorting.divide);
        arrfree(attempt.faces);
    }
    shape_plan_free(&plan);
    return done;
}
