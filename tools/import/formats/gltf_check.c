#include <stdlib.h>
#include <string.h>

#include "import/formats/gltf_json.h"

enum { MODE_TRIANGLES = 4 }; // points and lines are below it, strips and fans above

static const char *const supported_extensions[] = {
    "KHR_lights_punctual",   "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",   "KHR_mesh_quantization",
    "KHR_texture_transform", NULL,
};

// Unless it requires one of these, a file also holds the same still picture without it.
static const char *const harmless_extensions[] = {
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_materials_variants",
    "KHR_texture_basisu",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
    "MSFT_texture_dds",
    NULL,
};

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool check_extensions(model_file *file, json_t *root) {
    size_t i;
    json_t *entry;
    json_array_foreach(GLTF_GET(root, "extensionsRequired"), i, entry) {
        const char *name = json_string_value(entry);
        if (name && !is_among(name, supported_extensions)) {
            return model_file_refuse(
                file, 0,
                "it needs the glTF extension %s, which is not supported; export without it", name);
        }
    }
    json_array_foreach(GLTF_GET(root, "extensionsUsed"), i, entry) {
        const char *name = json_string_value(entry);
        if (name && !is_among(name, supported_extensions) && !is_among(name, harmless_extensions)) {
            report_warning(file->into->log, "%s: the glTF extension %s is ignored", file->path,
                           name);
        }
    }
    return true;
}

// JSON has no infinity, but it has numbers that become one as a float. Extras are never read.
static bool is_finite(json_t *value) {
    size_t i;
    const char *key;
    json_t *inner;
    json_array_foreach(value, i, inner) {
        if (!is_finite(inner)) {
            return false;
        }
    }
    json_object_foreach(value, key, inner) {
        if (strcmp(key, "extras") != 0 && !is_finite(inner)) {
            return false;
        }
    }
    return isfinite(gltf_number(value, 0));
}

static bool check_numbers(model_file *file, json_t *root) {
    static const char *const parts[] = {"cameras", "extensions", "materials", "meshes", "nodes"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!is_finite(GLTF_GET(root, parts[i]))) {
            return model_file_refuse(file, 0, "a number in its %s is not finite", parts[i]);
        }
    }
    return true;
}

static size_t element_count(json_t *accessor) {
    return gltf_size(accessor, "count");
}

// assimp drops an attribute that is too short, or reads past its end.
static bool check_attributes(model_file *file, json_t *root, json_t *attributes, size_t vertices) {
    const char *name;
    json_t *index;
    json_object_foreach(attributes, name, index) {
        if (element_count(gltf_element(root, "accessors", index)) != vertices) {
            return model_file_refuse(file, 0, "a mesh's %s and POSITION differ in length", name);
        }
    }
    return true;
}

static bool check_primitive(model_file *file, json_t *root, json_t *primitive, size_t vertices) {
    json_t *targets = GLTF_GET(primitive, "targets");
    bool sound = check_attributes(file, root, GLTF_GET(primitive, "attributes"), vertices);
    for (size_t i = 0; sound && i < json_array_size(targets); i++) {
        sound = check_attributes(file, root, json_array_get(targets, i), vertices);
    }
    return sound;
}

// `uses` is zeroed, and has room for each mesh.
static bool check_meshes(model_file *file, json_t *root, size_t *uses) {
    size_t i, j, triangles = 0;
    json_t *accessor, *node, *mesh, *primitive;
    json_array_foreach(GLTF_GET(root, "nodes"), i, node) {
        if (gltf_element(root, "meshes", GLTF_GET(node, "mesh"))) {
            uses[gltf_size(node, "mesh")]++;
        }
    }
    json_array_foreach(GLTF_GET(root, "accessors"), i, accessor) {
        if (element_count(accessor) > MAX_VERTICES) {
            return model_file_check_limit(file, SIZE_MAX, MAX_TRIANGLES, "triangles");
        }
    }
    json_array_foreach(GLTF_GET(root, "meshes"), i, mesh) {
        json_array_foreach(GLTF_GET(mesh, "primitives"), j, primitive) {
            json_t *attributes = GLTF_GET(primitive, "attributes");
            json_t *positions = gltf_element(root, "accessors", GLTF_GET(attributes, "POSITION"));
            json_t *indices = gltf_element(root, "accessors", GLTF_GET(primitive, "indices"));
            size_t corners = element_count(indices ? indices : positions);
            bool is_strip = json_integer_value(GLTF_GET(primitive, "mode")) > MODE_TRIANGLES;
            triangles += uses[i] * (is_strip && corners > 2 ? corners - 2 : corners / 3);
            if (!check_primitive(file, root, primitive, element_count(positions))) {
                return false;
            }
        }
    }
    return model_file_check_limit(file, triangles, MAX_TRIANGLES, "triangles");
}

// `parents` holds each node's parent plus one.
static bool check_tree(model_file *file, json_t *nodes, size_t *parents) {
    size_t i, j;
    json_t *node, *entry;
    json_array_foreach(nodes, i, node) {
        json_array_foreach(GLTF_GET(node, "children"), j, entry) {
            size_t child = (size_t)json_integer_value(entry);
            if (child >= json_array_size(nodes) || parents[child]) {
                return model_file_refuse(file, 0, "node %zu is missing or has two parents", child);
            }
            parents[child] = i + 1;
        }
    }
    for (i = 0; i < json_array_size(nodes); i++) {
        size_t depth = 1;
        for (size_t above = parents[i]; above; above = parents[above - 1]) {
            if (above == i + 1) {
                return model_file_refuse(file, 0, "node %zu is its own ancestor", i);
            }
            if (!model_file_check_limit(file, ++depth, MAX_NESTING, "levels of nodes")) {
                return false;
            }
        }
    }
    return true;
}

bool gltf_check(model_file *file, json_t *root) {
    const char *version = json_string_value(GLTF_GET(root, "asset", "version"));
    if (!version || strncmp(version, "2.", 2) != 0) {
        return model_file_refuse(file, 0, "only version 2 of glTF can be read");
    }
    if (json_array_size(GLTF_GET(root, "meshes")) == 0) {
        return model_file_refuse(file, 0, "the model has no triangles");
    }
    json_t *nodes = GLTF_GET(root, "nodes");
    size_t *parents = ALLOCATE(size_t, json_array_size(nodes));
    size_t *uses = ALLOCATE(size_t, json_array_size(GLTF_GET(root, "meshes")));
    bool sound = check_extensions(file, root) && check_numbers(file, root) &&
                 model_file_check_limit(file, json_array_size(nodes), MAX_NODES, "nodes") &&
                 check_meshes(file, root, uses) && check_tree(file, nodes, parents);
    free(uses);
    free(parents);
    return sound;
}
