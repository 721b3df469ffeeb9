#include <stdlib.h>

#include "import/formats/gltf_json.h"

static vec2s pair_or(const json_t *pair, float absent) {
    return (vec2s){{gltf_number(json_array_get(pair, 0), absent),
                    gltf_number(json_array_get(pair, 1), absent)}};
}

// Names may be absent or repeated, and assimp reorders things, so it gets indices for names.
static char *swap_name_for_index(json_t *object, size_t index) {
    const char *name = json_string_value(GLTF_GET(object, "name"));
    char *original = format_text("%s", name ? name : "");
    json_object_set_new(object, "name", json_sprintf("%zu", index));
    return original;
}

static json_t *base_texture(json_t *material) {
    json_t *diffuse =
        GLTF_GET(material, "extensions", "KHR_materials_pbrSpecularGlossiness", "diffuseTexture");
    return diffuse ? diffuse : GLTF_GET(material, "pbrMetallicRoughness", "baseColorTexture");
}

static json_t *texture_transform(json_t *material) {
    return GLTF_GET(base_texture(material), "extensions", "KHR_texture_transform");
}

// Scale, then an anticlockwise turn as seen with V downward, then the offset.
static mat3s uv_transform(json_t *transform) {
    vec2s scale = pair_or(GLTF_GET(transform, "scale"), 1);
    vec2s offset = pair_or(GLTF_GET(transform, "offset"), 0);
    float angle = gltf_number(GLTF_GET(transform, "rotation"), 0);
    return (mat3s){.raw = {{scale.x * cosf(angle), -scale.x * sinf(angle), 0},
                           {scale.y * sinf(angle), scale.y * cosf(angle), 0},
                           {offset.x, offset.y, 1}}};
}

static void restate_material(model_file *file, json_t *material, size_t index) {
    material_note note = {
        .name = swap_name_for_index(material, index),
        .named_in = file->path,
        .uv_transform = uv_transform(texture_transform(material)),
        .linear_color = true,
    };
    char *key = format_text("%zu", index);
    model_file_add_note(file, key, note);
    free(key);
}

// `name` has no number of a set if `set` is negative. False where `given` lacks it.
static bool keep(gltf_arrays *arrays, json_t *given, json_t *kept, const char *name, int set,
                 gltf_role role) {
    char *key = set < 0 ? format_text("%s", name) : format_text("%s_%d", name, set);
    json_t *restated = gltf_restated_array(arrays, GLTF_GET(given, key), role);
    json_object_set(kept, role == ROLE_UV ? "TEXCOORD_0" : key, restated);
    free(key);
    return restated != NULL;
}

// Only the base texture's UV set is kept, as the first.
static json_t *kept_attributes(gltf_arrays *arrays, json_t *given, json_t *material) {
    json_t *kept = json_object(), *transform = texture_transform(material);
    json_t *chooser = GLTF_GET(transform, "texCoord") ? transform : base_texture(material);
    keep(arrays, given, kept, "POSITION", -1, ROLE_POSITION);
    keep(arrays, given, kept, "NORMAL", -1, ROLE_NORMAL);
    keep(arrays, given, kept, "TEXCOORD", (int)gltf_size(chooser, "texCoord"), ROLE_UV);
    keep(arrays, given, kept, "COLOR", 0, ROLE_COLOR);
    for (int set = 0; keep(arrays, given, kept, "JOINTS", set, ROLE_JOINTS) &&
                      keep(arrays, given, kept, "WEIGHTS", set, ROLE_WEIGHTS);) {
        set++;
    }
    return kept;
}

// `weights` is null where a node may have its own. A target without weight is left empty.
static void restate_targets(gltf_arrays *arrays, json_t *primitive, const json_t *weights) {
    size_t i;
    json_t *targets = GLTF_GET(primitive, "targets"), *target;
    json_array_foreach(targets, i, target) {
        json_t *kept = json_object();
        if (gltf_number(json_array_get(weights, i), 1) != 0) {
            keep(arrays, target, kept, "POSITION", -1, ROLE_POSITION);
            keep(arrays, target, kept, "NORMAL", -1, ROLE_NORMAL);
        }
        json_array_set_new(targets, i, kept);
    }
}

static void restate_mesh(gltf_arrays *arrays, json_t *mesh, bool nodes_have_weights) {
    size_t i;
    json_t *primitive;
    json_array_foreach(GLTF_GET(mesh, "primitives"), i, primitive) {
        json_t *material = gltf_element(arrays->root, "materials", GLTF_GET(primitive, "material"));
        json_object_set_new(primitive, "attributes",
                            kept_attributes(arrays, GLTF_GET(primitive, "attributes"), material));
        json_object_set(primitive, "indices",
                        gltf_restated_array(arrays, GLTF_GET(primitive, "indices"), ROLE_INDEX));
        json_object_del(primitive, "extensions");
        restate_targets(arrays, primitive, nodes_have_weights ? NULL : GLTF_GET(mesh, "weights"));
    }
}

// Bind matrices that are left out are identities, which assimp does not know.
static void restate_skin(gltf_arrays *arrays, json_t *skin) {
    static const char key[] = "inverseBindMatrices";
    size_t joints = json_array_size(GLTF_GET(skin, "joints"));
    json_t *given = GLTF_GET(skin, key);
    if (!given) {
        mat4s *identities = ALLOCATE(mat4s, joints);
        glms_mat4_identity_array(identities, joints);
        json_object_set_new(skin, key, gltf_add_array(arrays, ROLE_MATRIX, identities, joints));
        free(identities);
    } else if (gltf_size(gltf_element(arrays->root, "accessors", given), "count") < joints) {
        model_file_refuse(arrays->file, 0, "a skin has fewer bind matrices than joints");
    } else {
        json_object_set(skin, key, gltf_restated_array(arrays, given, ROLE_MATRIX));
    }
}

// assimp keeps a skin and morph weights with the mesh, so a node that has either gets its own.
// Returns the length of the JSON that this adds.
static size_t give_own_mesh(json_t *root, json_t *node) {
    json_t *meshes = GLTF_GET(root, "meshes");
    json_t *mesh = gltf_element(root, "meshes", GLTF_GET(node, "mesh"));
    if (!mesh || !(GLTF_GET(node, "skin") || GLTF_GET(node, "weights"))) {
        return 0;
    }
    json_t *own = json_copy(mesh);
    json_object_set(own, "weights", GLTF_GET(node, "weights"));
    json_object_set_new(node, "mesh", json_integer((json_int_t)json_array_size(meshes)));
    json_array_append_new(meshes, own);
    return json_dumpb(mesh, NULL, 0, JSON_COMPACT);
}

// assimp insists on a scene, which a library of parts need not have. Blender shows all its nodes.
static void add_scene(json_t *root) {
    json_t *nodes = GLTF_GET(root, "nodes"), *tops = json_array(), *node, *child;
    bool *is_child = ALLOCATE(bool, json_array_size(nodes));
    size_t i, j;
    json_array_foreach(nodes, i, node) {
        json_array_foreach(GLTF_GET(node, "children"), j, child) {
            is_child[json_integer_value(child)] = true;
        }
    }
    for (i = 0; i < json_array_size(nodes); i++) {
        if (!is_child[i]) {
            json_array_append_new(tops, json_integer((json_int_t)i));
        }
    }
    json_object_set_new(root, "scenes", json_pack("[{so}]", "nodes", tops));
    free(is_child);
}

bool gltf_restate(model_file *file, json_t *root) {
    size_t i, added = 0;
    json_t *item;
    bool nodes_have_weights = false;
    json_array_foreach(GLTF_GET(root, "nodes"), i, item) {
        arrput(file->node_names, swap_name_for_index(item, i));
        nodes_have_weights |= GLTF_GET(item, "weights") != NULL;
    }
    json_array_foreach(GLTF_GET(root, "materials"), i, item) {
        restate_material(file, item, i);
    }
    gltf_arrays arrays;
    gltf_arrays_open(&arrays, file, root);
    json_array_foreach(GLTF_GET(root, "meshes"), i, item) {
        restate_mesh(&arrays, item, nodes_have_weights);
    }
    json_array_foreach(GLTF_GET(root, "skins"), i, item) {
        restate_skin(&arrays, item);
    }
    gltf_arrays_close(&arrays);
    json_array_foreach(GLTF_GET(root, "nodes"), i, item) {
        added += give_own_mesh(root, item);
        if (!model_file_check_limit(file, added >> 20, MAX_MODEL_BYTES >> 20, "MiB")) {
            return false;
        }
    }
    if (json_array_size(GLTF_GET(root, "scenes")) == 0) {
        add_scene(root);
    }
    json_object_del(root, "animations");
    return !file->into->log->error;
}
