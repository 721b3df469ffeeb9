#include <stdlib.h>
#include <string.h>

#include "base/unique.h"
#include "import/gltf/parts.h"
#include "import/polygons.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN }; // points and lines are below these

typedef struct primitive_reader {
    gltf_document *gltf;
    size_t vertex_count;
    uint32_t *used; // array: the file's number for each of the list's vertices
    polygon_list list;
} primitive_reader;

// `name` has no number of a set if `set` is SIZE_MAX.
static gltf_array attribute(primitive_reader *reader, json_t *holder, const char *name, size_t set,
                            gltf_role role) {
    char key[32];
    snprintf(key, sizeof key, set == SIZE_MAX ? "%s" : "%s_%zu", name, set);
    json_t *index = GLTF_GET(holder, key);
    if (index && GLTF_SIZE(gltf_element(reader->gltf, "accessors", index), "count") !=
                     reader->vertex_count) {
        model_refuse(reader->gltf->file, 0, "a mesh's %s and POSITION differ in length", key);
    }
    return gltf_read_array(reader->gltf, index, role);
}

// Primitives may share a long array of vertices, so each takes only those that it uses.
static void read_corners(primitive_reader *reader, gltf_array indices, size_t mode) {
    size_t count = indices.numbers ? indices.count : reader->vertex_count, distinct;
    size_t triangles = mode == MODE_TRIANGLES ? count / 3 : count > 2 ? count - 2 : 0;
    if (!model_check_limit(reader->gltf->file, reader->gltf->file->triangles + triangles,
                           MAX_TRIANGLES, "triangles")) {
        return;
    }
    uint32_t *corners = ALLOCATE(uint32_t, 3 * triangles);
    for (size_t i = 0; i < 3 * triangles; i++) {
        size_t triangle = i / 3, corner = i % 3;
        size_t at = mode == MODE_STRIP
                        ? triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner)
                    : mode == MODE_FAN ? (corner ? triangle + corner : 0)
                                       : i;
        corners[i] =
            (uint32_t)fminf(indices.numbers ? indices.numbers[at] : (float)at, MAX_VERTICES);
    }
    uint32_t *ids = unique_ids(corners, 3 * triangles, sizeof *corners, &distinct);
    for (size_t i = 0; i < 3 * triangles && !model_failed(reader->gltf->file); i++) {
        if (corners[i] >= reader->vertex_count) {
            model_refuse(reader->gltf->file, 0, "a face uses a vertex that does not exist");
        } else if (ids[i] == arrlenu(reader->used)) {
            arrput(reader->used, corners[i]);
        }
        arrput(reader->list.corners, ids[i]);
        if (i % 3 == 0) {
            arrput(reader->list.polygons, ((polygon){3, SMOOTHING_FLAT}));
        }
    }
    free(ids);
    free(corners);
}

// An opaque material ignores the vertices' alpha.
static void read_vertices(primitive_reader *reader, json_t *attributes) {
    const model_material *material = &reader->gltf->file->materials[reader->list.material];
    gltf_array positions = attribute(reader, attributes, "POSITION", SIZE_MAX, ROLE_POSITION);
    gltf_array normals = attribute(reader, attributes, "NORMAL", SIZE_MAX, ROLE_NORMAL);
    gltf_array uvs = attribute(reader, attributes, "TEXCOORD", material->mapping.set, ROLE_UV);
    gltf_array colors = attribute(reader, attributes, "COLOR", 0, ROLE_COLOR);
    FOR_EACH (used, reader->used) {
        vec4s color = gltf_at(colors, *used, glms_vec4_one()), zero = {0};
        scene_vertex vertex = {
            .position = glms_vec3(gltf_at(positions, *used, zero)),
            .normal = glms_vec3(gltf_at(normals, *used, zero)),
            .uv = glms_vec2(glms_vec3(gltf_at(uvs, *used, zero))),
            .color = display_color(glms_vec3(color)),
        };
        arrput(reader->list.vertices, vertex);
        arrput(reader->list.alphas, material->plain.alpha_mode == ALPHA_OPAQUE ? 1 : color.w);
    }
}

static void apply_morph(primitive_reader *reader, json_t *target, float weight) {
    gltf_array positions = attribute(reader, target, "POSITION", SIZE_MAX, ROLE_POSITION);
    gltf_array normals = attribute(reader, target, "NORMAL", SIZE_MAX, ROLE_NORMAL);
    for (ptrdiff_t i = 0; i < arrlen(reader->list.vertices); i++) {
        scene_vertex *vertex = &reader->list.vertices[i];
        vec4s zero = {0};
        vertex->position = glms_vec3_muladds(glms_vec3(gltf_at(positions, reader->used[i], zero)),
                                             weight, vertex->position);
        if (!glms_vec3_eq(vertex->normal, 0)) {
            vertex->normal = glms_vec3_muladds(glms_vec3(gltf_at(normals, reader->used[i], zero)),
                                               weight, vertex->normal);
        }
    }
}

static void read_weights(primitive_reader *reader, json_t *attributes) {
    model_file *file = reader->gltf->file;
    bool has_skin = reader->list.skin != SCENE_NONE;
    size_t count = has_skin ? arrlenu(reader->list.vertices) : 0;
    size_t joint_count = has_skin ? arrlenu(file->content.skins[reader->list.skin].joints) : 0;
    for (size_t i = 0; i < count; i++) {
        arrput(reader->list.bound, (bound_vertex){0});
    }
    for (size_t set = 0; gltf_spend(reader->gltf, 1 + count + 16 * joint_count); set++) {
        gltf_array joints = attribute(reader, attributes, "JOINTS", set, ROLE_JOINTS);
        gltf_array weights = attribute(reader, attributes, "WEIGHTS", set, ROLE_WEIGHTS);
        if (!joints.numbers || !weights.numbers) {
            return;
        }
        for (size_t i = 0; i < 4 * count; i++) {
            size_t at = 4 * reader->used[i / 4] + i % 4;
            if (joints.numbers[at] < (float)joint_count) {
                add_influence(&reader->list.bound[i / 4], (uint32_t)joints.numbers[at],
                              weights.numbers[at]);
            }
        }
    }
}

// All are counted before any is read, so that too many are refused at once.
void gltf_check_skins(gltf_document *gltf) {
    size_t i;
    json_t *skin;
    json_array_foreach (GLTF_GET(gltf->root, "skins"), i, skin) {
        json_t *binds = gltf_element(gltf, "accessors", GLTF_GET(skin, "inverseBindMatrices"));
        gltf_spend(gltf, 16 * GLTF_SIZE(binds, "count"));
    }
    json_array_foreach (GLTF_GET(gltf->root, "skins"), i, skin) {
        gltf_array binds =
            gltf_read_array(gltf, GLTF_GET(skin, "inverseBindMatrices"), ROLE_MATRIX);
        if (binds.numbers && binds.count < json_array_size(GLTF_GET(skin, "joints"))) {
            model_refuse(gltf->file, 0, "a skin has fewer bind matrices than joints");
        }
    }
}

// Bind matrices that are left out are identities.
static int skin_of(gltf_document *gltf, const json_t *index, const int *places) {
    json_t *source = gltf_element(gltf, "skins", index), *joints = GLTF_GET(source, "joints");
    int *known = json_array_size(joints) ? gltf_memo(gltf, source, 0) : NULL;
    if (!known || *known != SCENE_NONE) {
        return known ? *known : SCENE_NONE;
    }
    gltf_array binds = gltf_read_array(gltf, GLTF_GET(source, "inverseBindMatrices"), ROLE_MATRIX);
    scene_skin skin = {0};
    for (size_t i = 0; i < json_array_size(joints); i++) {
        scene_joint joint = {places[gltf_size(json_array_get(joints, i))], GLMS_MAT4_IDENTITY_INIT};
        if (binds.numbers) {
            memcpy(joint.inverse_bind.raw, &binds.numbers[16 * i], sizeof(mat4));
        }
        arrput(skin.joints, joint);
    }
    *known = (int)arrlen(gltf->file->content.skins);
    arrput(gltf->file->content.skins, skin);
    return *known;
}

static void add_primitive(primitive_reader *reader, json_t *primitive, const json_t *weights,
                          int node) {
    gltf_document *gltf = reader->gltf;
    json_t *attributes = GLTF_GET(primitive, "attributes");
    json_t *targets = GLTF_GET(primitive, "targets");
    size_t mode = GLTF_GET(primitive, "mode") ? GLTF_SIZE(primitive, "mode") : MODE_TRIANGLES;
    if (mode < MODE_TRIANGLES || mode > MODE_FAN) {
        model_omit(gltf->file, OMITTED_LINES, NULL);
        return;
    }
    reader->vertex_count =
        gltf_read_array(gltf, GLTF_GET(attributes, "POSITION"), ROLE_POSITION).count;
    reader->list.material = gltf_material(gltf, GLTF_GET(primitive, "material"));
    if (reader->vertex_count > 0) {
        read_corners(reader, gltf_read_array(gltf, GLTF_GET(primitive, "indices"), ROLE_INDEX),
                     mode);
        read_vertices(reader, attributes);
    }
    for (size_t i = 0;
         i < json_array_size(targets) && i < json_array_size(weights) && gltf_spend(gltf, 1); i++) {
        float weight = gltf_number(json_array_get(weights, i), 0);
        if (weight != 0 && gltf_spend(gltf, 3 * arrlenu(reader->used))) {
            apply_morph(reader, json_array_get(targets, i), weight);
        }
    }
    read_weights(reader, attributes);
    add_polygons(gltf->file, &reader->list, node);
    arrfree(reader->used);
}

// Nodes share a mesh's parts unless they give it a skin or morph weights of their own.
void gltf_add_mesh(gltf_document *gltf, json_t *source, int node, const int *places,
                   const mat4s *matrices) {
    json_t *mesh = gltf_element(gltf, "meshes", GLTF_GET(source, "mesh"));
    json_t *weights = GLTF_GET(source, "weights");
    int skin = skin_of(gltf, GLTF_GET(source, "skin"), places);
    if (mesh && skin == SCENE_NONE && !weights) {
        int *user = gltf_memo(gltf, mesh, 0);
        if (*user != SCENE_NONE) {
            share_parts(gltf->file,
                        (part_range){*user, 0, arrlen(gltf->file->content.nodes[*user].parts)},
                        node);
            return;
        }
        *user = node;
    }
    json_t *primitives = GLTF_GET(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives) && gltf_spend(gltf, 16); i++) {
        primitive_reader reader = {.gltf = gltf, .list = {.skin = skin, .node_matrices = matrices}};
        add_primitive(&reader, json_array_get(primitives, i),
                      weights ? weights : GLTF_GET(mesh, "weights"), node);
    }
}
