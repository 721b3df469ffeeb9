#include "compile/nodes.h"

#include <stdlib.h>
#include <string.h>

#include "base/unique.h"
#include "compile/convert.h"
#include "compile/mesh_writer.h"

static vec3s unit_or(vec3s vector, vec3s fallback) {
    float largest = glms_vec3_max(glms_vec3_abs(vector));
    return largest > FLT_MIN ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : fallback;
}

// The rotation and translation of a matrix. Y and Z lead, so the usual mirror in X turns nothing.
static mat4s rigid_part(mat4s matrix) {
    vec3s y = unit_or(glms_vec3(matrix.col[1]), GLMS_YUP);
    vec3s spare = glms_vec3_normalize(glms_vec3_cross(y, fabsf(y.z) < 0.9f ? GLMS_ZUP : GLMS_XUP));
    vec3s x = glms_vec3_cross(y, unit_or(glms_vec3(matrix.col[2]), GLMS_ZUP));
    x = glms_vec3_norm2(x) > 1e-6f ? glms_vec3_normalize(x) : spare;
    matrix.col[0] = glms_vec4(x, 0);
    matrix.col[1] = glms_vec4(y, 0);
    matrix.col[2] = glms_vec4(glms_vec3_cross(x, y), 0);
    return matrix;
}

// What stays in the node. A 12-bit rotation would misplace geometry that lies far from its pivot,
// so there it goes into the mesh; and a pivot beyond the world's limits moves to the geometry.
static mat4s kept_part(const scene *world, const scene_node *node, mat4s matrix,
                       double units_per_metre) {
    if (!arrlen(node->parts)) {
        return rigid_part(matrix);
    }
    vec3s vertex = world->meshes[node->parts[0].mesh].vertices[0].position;
    double reach =
        glms_vec3_max(glms_vec3_abs(glms_mat4_mulv3(matrix, vertex, 0))) * units_per_metre;
    if (reach <= INT16_MAX) {
        return rigid_part(matrix);
    }
    return glms_translate_make(reach <= 2 * SCENE_LIMIT ? glms_vec3(matrix.col[3])
                                                        : glms_mat4_mulv3(matrix, vertex, 1));
}

static mat4s remainder_of(mat4s matrix, mat4s rigid) {
    mat3s back = glms_mat3_transpose(glms_mat4_pick3(rigid));
    matrix.col[3] = glms_vec4_sub(matrix.col[3], rigid.col[3]);
    for (int i = 0; i < 4; i++) {
        matrix.col[i] = glms_vec4(glms_mat3_mulv(back, glms_vec3(matrix.col[i])), i == 3);
    }
    return matrix;
}

// Equal for nodes that can share a mesh.
typedef struct shape_key {
    uint32_t parts;
    int32_t exponent, elements[3][3]; // of the remainder, rounded past float noise
    vec3s offset;
} shape_key;

// A number for each node's list of parts: each step numbers the lists' beginnings one part longer.
static void number_part_lists(const scene *world, shape_key *keys) {
    typedef struct step {
        uint32_t earlier;
        scene_part part;
    } step;
    uint32_t *longer = NULL, numbers_used = 1;
    for (uint32_t i = 0; i < arrlenu(world->nodes); i++) {
        arrput(longer, i);
    }
    for (ptrdiff_t depth = 0; arrlen(longer); depth++) {
        step *steps = NULL;
        for (ptrdiff_t i = 0; i < arrlen(longer); i++) {
            const scene_node *node = &world->nodes[longer[i]];
            if (depth < arrlen(node->parts)) {
                longer[arrlen(steps)] = longer[i];
                arrput(steps, ((step){keys[longer[i]].parts, node->parts[depth]}));
            }
        }
        size_t count;
        uint32_t *ids = unique_ids(steps, arrlenu(steps), sizeof *steps, &count);
        arrsetlen(longer, arrlenu(steps));
        for (ptrdiff_t i = 0; i < arrlen(longer); i++) {
            keys[longer[i]].parts = numbers_used + ids[i];
        }
        numbers_used += (uint32_t)count;
        free(ids);
        arrfree(steps);
    }
    arrfree(longer);
}

static uint32_t *shape_ids(const scene *world, const mat4s *remainders) {
    size_t count = arrlenu(world->nodes), shape_count;
    shape_key *keys = ALLOCATE(shape_key, count);
    number_part_lists(world, keys);
    for (size_t i = 0; i < count; i++) {
        float largest = 0;
        for (int j = 0; j < 9; j++) {
            largest = fmaxf(largest, fabsf(remainders[i].raw[j / 3][j % 3]));
        }
        keys[i].offset = glms_vec3_adds(glms_vec3(remainders[i].col[3]), 0); // -0 becomes 0
        frexpf(largest * 1.2345f, &keys[i].exponent); // steps away from the round scales in use
        for (int j = 0; j < 9; j++) {
            keys[i].elements[j / 3][j % 3] =
                (int32_t)lrintf(ldexpf(remainders[i].raw[j / 3][j % 3], 16 - keys[i].exponent));
        }
    }
    uint32_t *ids = unique_ids(keys, count, sizeof *keys, &shape_count);
    free(keys);
    return ids;
}

typedef struct node_compiler {
    const scene *world;
    const material_table *materials;
    double units_per_metre;
    pack_builder *pack;
    size_t degenerate_count;
    report *log;
} node_compiler;

static bool add_shape(node_compiler *work, const scene_node *node, mat4s remainder) {
    surface skin = surface_from_parts(work->world, node->parts, remainder);
    if (!split_for_textures(&skin, work->materials)) {
        surface_free(&skin);
        return report_error(work->log,
                            "the texture of node \"%s\" repeats so often that it would take over "
                            "%d triangles",
                            node->name, COMPILE_TRIANGLE_LIMIT);
    }
    fixed_mesh mesh =
        fixed_mesh_from_surface(&skin, work->world, work->materials, work->units_per_metre);
    work->degenerate_count += arrlenu(skin.triangles) - arrlenu(mesh.faces);
    surface_free(&skin);
    mark_solid_faces(&mesh, work->world);
    pair_triangles(&mesh);
    bool fits = write_mesh(work->pack, &mesh);
    fixed_mesh_free(&mesh);
    return fits || report_error(work->log,
                                "at %g units a metre, a triangle of node \"%s\" does not fit "
                                "16-bit coordinates (%d units): use fewer units a metre",
                                work->units_per_metre, node->name, UINT16_MAX);
}

// Field by field into zeroed bytes, since a transform has padding and a pack's bytes must repeat.
static void set_transform(gtl_transform *stored, mat4s rigid, double units_per_metre) {
    gtl_transform transform = to_transform(rigid, units_per_metre);
    memset(stored, 0, sizeof *stored);
    stored->matrix = transform.matrix;
    stored->translation = transform.translation;
}

static gtl_node *add_node(node_compiler *work, const scene_node *source, const mat4s *rigids,
                          size_t index) {
    pack_builder *pack = work->pack;
    gtl_node *node = arraddnptr(pack->nodes, 1);
    *node = (gtl_node){.parent = source->parent, .name = (uint32_t)arrlen(pack->names)};
    mat4s local = source->parent == SCENE_NONE
                      ? rigids[index]
                      : glms_mat4_mul(glms_mat4_inv(rigids[source->parent]), rigids[index]);
    set_transform(&node->local, local, work->units_per_metre);
    set_transform(&node->rest, rigids[index], work->units_per_metre);
    size_t name_size = strlen(source->name) + 1;
    memcpy(arraddnptr(pack->names, name_size), source->name, name_size);
    return node;
}

bool compile_nodes(const scene *world, const material_table *materials, const pack_space *space,
                   pack_builder *pack, size_t *degenerate_count, report *log) {
    node_compiler work = {world, materials, space->units_per_metre, pack, 0, log};
    size_t count = arrlenu(world->nodes);
    mat4s *remainders = scene_world_matrices(world);
    mat4s *rigids = ALLOCATE(mat4s, count);
    for (size_t i = 0; i < count; i++) {
        mat4s matrix = remainders[i];
        matrix.col[3] = glms_vec4_sub(matrix.col[3], glms_vec4(space->origin, 0));
        rigids[i] = kept_part(world, &world->nodes[i], matrix, space->units_per_metre);
        remainders[i] = remainder_of(matrix, rigids[i]);
    }
    uint32_t *shapes = shape_ids(world, remainders);
    uint32_t *mesh_ends = NULL; // for each shape
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        uint32_t shape = shapes[i];
        if (shape >= arrlenu(mesh_ends)) {
            done = add_shape(&work, &world->nodes[i], remainders[i]);
            arrput(mesh_ends, (uint32_t)arrlen(pack->meshes));
        }
        gtl_node *node = add_node(&work, &world->nodes[i], rigids, i);
        node->first_mesh = shape ? mesh_ends[shape - 1] : 0;
        node->mesh_count = mesh_ends[shape] - node->first_mesh;
    }
    *degenerate_count = work.degenerate_count;
    arrfree(mesh_ends);
    free(shapes);
    free(rigids);
    free(remainders);
    return done;
}
