#include <stdlib.h>

#include "import/formats/gltf_json.h"

enum { COMPONENT_FLOAT = 5126 };

float gltf_number(const json_t *number, float absent) {
    return json_is_number(number) ? (float)json_number_value(number) : absent;
}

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

// assimp garbles 8- and 16-bit weights. With none, the whole mesh follows the skin's first joint.
static void keep_skin_weights(model_file *file, json_t *root, json_t *given, json_t *kept) {
    json_t *weights = gltf_element(root, "accessors", GLTF_GET(given, "WEIGHTS_0"));
    if (json_integer_value(GLTF_GET(weights, "componentType")) == COMPONENT_FLOAT) {
        json_object_set(kept, "JOINTS_0", GLTF_GET(given, "JOINTS_0"));
        json_object_set(kept, "WEIGHTS_0", GLTF_GET(given, "WEIGHTS_0"));
    } else if (weights) {
        report_warning(file->into->log,
                       "%s: a skin with 8- or 16-bit weights is shown in its bind pose",
                       file->path);
    }
}

// assimp expects a morph target to have only what its mesh has.
static void trim_morph_targets(json_t *primitive) {
    size_t i;
    json_t *target;
    json_array_foreach(GLTF_GET(primitive, "targets"), i, target) {
        json_object_del(target, "TANGENT");
        if (!GLTF_GET(primitive, "attributes", "NORMAL")) {
            json_object_del(target, "NORMAL");
        }
    }
}

// assimp garbles 8- and 16-bit UVs but converts colours of every type, so the base texture's UV
// set is also given as the first set of colours. The true colours follow it.
static void restate_primitive(model_file *file, json_t *root, json_t *primitive) {
    json_t *material = gltf_element(root, "materials", GLTF_GET(primitive, "material"));
    json_t *set = GLTF_GET(texture_transform(material), "texCoord");
    set = set ? set : GLTF_GET(base_texture(material), "texCoord");
    char *uv_name = format_text("TEXCOORD_%" JSON_INTEGER_FORMAT, json_integer_value(set));
    json_t *given = GLTF_GET(primitive, "attributes");
    json_t *uvs = GLTF_GET(given, uv_name);
    json_t *kept = json_object();
    json_object_set(kept, "POSITION", GLTF_GET(given, "POSITION"));
    json_object_set(kept, "NORMAL", GLTF_GET(given, "NORMAL"));
    keep_skin_weights(file, root, given, kept);
    json_object_set(kept, "TEXCOORD_0", uvs);
    json_object_set(kept, "COLOR_0", uvs);
    json_object_set(kept, uvs ? "COLOR_1" : "COLOR_0", GLTF_GET(given, "COLOR_0"));
    json_object_set_new(primitive, "attributes", kept);
    json_object_del(primitive, "extensions");
    trim_morph_targets(primitive);
    free(uv_name);
}

static void restate_node(model_file *file, json_t *root, json_t *node, size_t index) {
    arrput(file->node_names, swap_name_for_index(node, index));
    json_t *skin = gltf_element(root, "skins", GLTF_GET(node, "skin"));
    if (skin && !GLTF_GET(skin, "inverseBindMatrices")) { // assimp would crash
        json_object_del(node, "skin");
        report_warning(file->into->log, "%s: a skin without bind matrices is ignored", file->path);
    }
}

void gltf_restate(model_file *file, json_t *root) {
    size_t i, j;
    json_t *item, *primitive;
    json_array_foreach(GLTF_GET(root, "nodes"), i, item) {
        restate_node(file, root, item, i);
    }
    json_array_foreach(GLTF_GET(root, "materials"), i, item) {
        material_note note = {
            .name = swap_name_for_index(item, i),
            .named_in = file->path,
            .uv_transform = uv_transform(texture_transform(item)),
            .linear_color = true,
        };
        char *key = format_text("%zu", i);
        model_file_add_note(file, key, note);
        free(key);
    }
    json_array_foreach(GLTF_GET(root, "meshes"), i, item) {
        json_array_foreach(GLTF_GET(item, "primitives"), j, primitive) {
            restate_primitive(file, root, primitive);
        }
    }
    json_object_del(root, "animations");
}
