// The node tree as the file has it, in metres with Y up.
#include <stdlib.h>
#include <string.h>

#include "import/assimp/conversion.h"
#include "import/file_search.h"

static int fbx_setting(const conversion *work, const char *key, int absent) {
    const int32_t *value = find_metadata(work, key, AI_INT32);
    return value ? *value : absent;
}

// An FBX file says which of its axes point right, up and to the front, and its unit in centimetres.
// assimp 5.2 only passes these on.
static mat4s fbx_to_metres_y_up(const conversion *work) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const float *centimetres = find_metadata(work, "UnitScaleFactor", AI_FLOAT);
    float metres = (centimetres ? *centimetres : 1) / 100;
    mat4s matrix = {.m33 = 1};
    unsigned axes_seen = 0;
    for (int row = 0; row < 3; row++) {
        unsigned axis = (unsigned)fbx_setting(work, keys[row][0], row) % 3;
        matrix.raw[axis][row] = fbx_setting(work, keys[row][1], 1) < 0 ? -metres : metres;
        axes_seen |= 1u << axis;
    }
    return axes_seen == 7 ? matrix : glms_scale_make(glms_vec3_fill(metres));
}

// The file's name for a node, or null for a node that assimp made up.
static char *node_name(const conversion *work, const struct aiNode *node) {
    const model_file *file = work->file;
    const char *name = node->mName.data;
    if (file->format == FORMAT_GLTF) {
        char *end;
        size_t index = strtoul(name, &end, 10);
        bool is_index = end != name && index < arrlenu(file->node_names);
        return is_index ? format_text("%s", file->node_names[index]) : NULL;
    }
    // assimp's own option to leave out FBX pivot nodes gets geometric transforms wrong.
    if (!node->mParent || strstr(name, "_$AssimpFbx$_")) {
        return node->mNumMeshes > 0 ? path_stem(file->path) : NULL;
    }
    bool is_unnamed = file->format == FORMAT_OBJ && strcmp(name, "defaultobject") == 0;
    return is_unnamed ? path_stem(file->path) : format_text("%s", name);
}

// `between` is the product of the made-up nodes between `parent` and this one.
static bool add_subtree(conversion *work, const struct aiNode *node, int parent, mat4s between,
                        size_t depth) {
    mat4s local = glms_mat4_mul(between, to_mat4(node->mTransformation));
    char *name = node_name(work, node);
    if (name) {
        arrput(work->out->nodes, ((scene_node){.name = name,
                                               .number = (int)strtol(node->mName.data, NULL, 10),
                                               .parent = parent,
                                               .local = local}));
        parent = (int)arrlen(work->origins);
        arrput(work->origins, node);
        arrput(work->namesakes, shget(work->nodes_by_name, node->mName.data));
        shput(work->nodes_by_name, node->mName.data, parent);
        local = glms_mat4_identity();
        depth++;
    }
    bool added = model_file_check_limit(work->file, depth, MAX_NESTING, "levels of nodes") &&
                 model_file_check_limit(work->file, arrlenu(work->origins), MAX_NODES, "nodes");
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        added = add_subtree(work, node->mChildren[i], parent, local, depth);
    }
    return added;
}

bool convert_nodes(conversion *work) {
    mat4s to_scene =
        work->file->format == FORMAT_FBX ? fbx_to_metres_y_up(work) : glms_mat4_identity();
    return !work->source->mRootNode ||
           add_subtree(work, work->source->mRootNode, SCENE_NONE, to_scene, 0);
}
