#include <stdlib.h>
#include <string.h>

#include "import/formats/gltf_json.h"

enum { MODE_TRIANGLES = 4 }; // points and lines are below it, strips and fans above

static const char *const supported_extensions[] = {
    "KHR_lights_punctual",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_texture_transform",
};

static bool is_supported(const char *extension) {
    for (size_t i = 0; i < COUNT_OF(supported_extensions); i++) {
        if (strcmp(extension, supported_extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_extensions(model_file *file, json_t *root) {
    size_t i;
    json_t *entry;
    json_array_foreach(GLTF_GET(root, "extensionsRequired"), i, entry) {
        const char *name = json_string_value(entry);
        if (name && !is_supported(name)) {
            return model_file_refuse(
                file, 0,
                "it needs the glTF extension %s, which is not supported; export without it", name);
        }
    }
    json_array_foreach(GLTF_GET(root, "extensionsUsed"), i, entry) {
        const char *name = json_string_value(entry);
        if (name && !is_supported(name)) {
            report_warning(file->into->log, "%s: the glTF extension %s is ignored", file->path,
                           name);
        }
    }
    return true;
}

static size_t element_count(json_t *accessor) {
    return (size_t)json_integer_value(GLTF_GET(accessor, "count"));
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

static bool check_meshes(model_file *file, json_t *root) {
    size_t i, j, triangles = 0;
    json_t *accessor, *mesh, *primitive;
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
            triangles += is_strip ? corners : corners / 3;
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
    bool sound = check_extensions(file, root) && check_meshes(file, root) &&
                 model_file_check_limit(file, json_array_size(nodes), MAX_NODES, "nodes") &&
                 check_tree(file, nodes, parents);
    free(parents);
    return sound;
}
