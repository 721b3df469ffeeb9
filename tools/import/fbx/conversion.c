// The node tree in metres with Y up, and its lights and cameras.
#include <assimp/camera.h>
#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/light.h>

#include "import/fbx/parts.h"

static const void *find_metadata(const struct aiMetadata *metadata, const char *key,
                                 aiMetadataType type, const void *absent) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0 && metadata->mValues[i].mType == type) {
            return metadata->mValues[i].mData;
        }
    }
    return absent;
}

#define METADATA(holder, key, type, code, absent)                                                  \
    (*(const type *)find_metadata((holder)->mMetaData, key, code, &(type){absent}))

// An FBX file says which of its axes point right, up and to the front, and its unit in centimetres.
// assimp 5.2 only passes these on.
static mat4s to_metres_y_up(const struct aiScene *source) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float metres = METADATA(source, "UnitScaleFactor", float, AI_FLOAT, 1) / 100;
    mat4s matrix = {.m33 = 1};
    unsigned axes_seen = 0;
    for (int row = 0; row < 3; row++) {
        unsigned axis = (unsigned)METADATA(source, keys[row][0], int32_t, AI_INT32, row) % 3;
        matrix.raw[axis][row] =
            METADATA(source, keys[row][1], int32_t, AI_INT32, 1) < 0 ? -metres : metres;
        axes_seen |= 1u << axis;
    }
    return axes_seen == 7 ? matrix : glms_scale_make(glms_vec3_fill(metres));
}

// `next` has what the pivots between `parent` and this node add up to, with `local`. Blender hides
// only the node itself, and other programs its children too.
static void add_subtree(conversion *work, const struct aiNode *node, int parent, mat4s local,
                        fbx_node next, size_t depth) {
    model_file *file = work->file;
    if (!is_pivot(node, "Geometric")) {
        local = glms_mat4_mul(local, to_mat4(node->mTransformation));
    } else if (!strstr(node->mName.data, "Inverse")) {
        next.geometric = glms_mat4_mul(next.geometric, to_mat4(node->mTransformation));
    }
    if (node->mParent && !is_pivot(node, "")) {
        next.source = node;
        next.namesake = shget(work->nodes_by_name, node->mName.data);
        next.hidden |= METADATA(node, "Visibility", float, AI_FLOAT, 1) == 0 ||
                       !METADATA(node, "Show", bool, AI_BOOL, true);
        arrput(work->nodes, next);
        parent = model_add_node(file, node->mName.data, parent, local);
        shput(work->nodes_by_name, node->mName.data, parent);
        model_check_limit(file, ++depth, MAX_NESTING, "levels of nodes");
        local = next.geometric = glms_mat4_identity();
        next.hidden &= !work->from_blender;
    }
    for (unsigned i = 0; !model_failed(file) && i < node->mNumChildren; i++) {
        add_subtree(work, node->mChildren[i], parent, local, next, depth);
    }
}

static void convert_light(conversion *work, const struct aiLight *source) {
    int node = shget(work->nodes_by_name, source->mName.data);
    scene_light light = {
        .type = source->mType == aiLightSource_SPOT    ? LIGHT_SPOT
                : source->mType == aiLightSource_POINT ? LIGHT_POINT
                                                       : LIGHT_DIRECTIONAL,
        .color = {{source->mColorDiffuse.r, source->mColorDiffuse.g, source->mColorDiffuse.b}},
        .angle = glm_deg(source->mAngleOuterCone) / 2,
        .inner_angle = glm_deg(source->mAngleInnerCone) / 2,
    };
    if (light.type != LIGHT_DIRECTIONAL) { // Blender writes the power in all directions
        light.color = glms_vec3_divs(light.color, 4 * GLM_PIf);
    }
    if (node < 0 || work->nodes[node].hidden) {
        return;
    }
    if (light.type != LIGHT_DIRECTIONAL || source->mType == aiLightSource_DIRECTIONAL) {
        model_attach(work->file, (attachment){node, {{0, -1, 0}}, .light = light});
    } else {
        model_omit_on_node(work->file, OMITTED_LIGHT, node);
    }
}

// From FBX, assimp 5.2 gives the whole angle, though its header says half.
static void convert_camera(conversion *work, const struct aiCamera *camera) {
    int node = shget(work->nodes_by_name, camera->mName.data);
    float fov = glm_deg(2 * atanf(tanf(camera->mHorizontalFOV / 2) / camera->mAspect));
    if (node >= 0 && (fov > 0 || isnan(fov))) { // the latter to be refused
        model_attach(work->file, (attachment){node, {{1, 0, 0}}, .fov = fov});
    }
}

void convert_fbx(model_file *file, bytes content, fbx_factor *factors) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *source = aiImportFileFromMemoryWithProperties(
        (const char *)content.data, (unsigned)content.size, 0, "fbx", settings);
    if (!source) {
        model_refuse(file, 0, "the model is damaged or of a rare kind (%s)", aiGetErrorString());
        return;
    }
    const struct aiString *maker =
        find_metadata(source->mMetaData, AI_METADATA_SOURCE_GENERATOR, AI_AISTRING, NULL);
    conversion work = {
        .file = file,
        .factors = factors,
        .source = source,
        .from_blender = maker && strstr(maker->data, "Blender"),
        .to_scene = to_metres_y_up(source),
        .nodes_by_name = text_index_create(),
        .last_uses = ALLOCATE(part_range, source->mNumMeshes),
    };
    add_subtree(&work, source->mRootNode, SCENE_NONE, work.to_scene,
                (fbx_node){.geometric = GLMS_MAT4_IDENTITY_INIT}, 0);
    work.matrices = scene_world_matrices(&file->content);
    convert_materials(&work);
    for (int node = 0; node < arrlen(work.nodes); node++) {
        const fbx_node *owner = &work.nodes[node];
        for (unsigned i = 0; !owner->hidden && !model_failed(file) && i < owner->source->mNumMeshes;
             i++) {
            convert_mesh(&work, owner->source->mMeshes[i], node);
        }
    }
    for (unsigned i = 0; i < source->mNumLights; i++) {
        convert_light(&work, source->mLights[i]);
    }
    for (unsigned i = 0; i < source->mNumCameras; i++) {
        convert_camera(&work, source->mCameras[i]);
    }
    convert_clips(&work);
}
