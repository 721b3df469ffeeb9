// A mesh as it stands with no animation playing.
#include <stdlib.h>
#include <string.h>

#include "import/assimp/conversion.h"

static vec3s add_share(vec3s sum, struct aiVector3D target, struct aiVector3D base, float weight) {
    return glms_vec3_add(sum,
                         glms_vec3_scale(glms_vec3_sub(to_vec3(target), to_vec3(base)), weight));
}

static void apply_morph(const struct aiMesh *mesh, const struct aiAnimMesh *target,
                        scene_vertex *vertices) {
    for (unsigned i = 0; target->mWeight != 0 && i < mesh->mNumVertices; i++) {
        scene_vertex *vertex = &vertices[i];
        if (target->mVertices) {
            vertex->position = add_share(vertex->position, target->mVertices[i], mesh->mVertices[i],
                                         target->mWeight);
        }
        if (target->mNormals && mesh->mNormals) {
            vertex->normal =
                add_share(vertex->normal, target->mNormals[i], mesh->mNormals[i], target->mWeight);
        }
    }
}

// An FBX node may move its mesh alone. assimp makes nodes for that, just above it.
static mat4s geometric_transform(const struct aiNode *node) {
    mat4s matrix = glms_mat4_identity();
    for (node = node->mParent; node && strstr(node->mName.data, "_$AssimpFbx$_Geometric") &&
                               !strstr(node->mName.data, "Inverse");
         node = node->mParent) {
        matrix = glms_mat4_mul(to_mat4(node->mTransformation), matrix);
    }
    return matrix;
}

static float distance_from_identity(mat4s matrix) {
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += glms_vec4_distance2(matrix.col[i], glms_mat4_identity().col[i]);
    }
    return sum;
}

// From the mesh as stored to its node's space. The joints alone place a skinned mesh, so the
// node's own transform is undone. assimp gives a joint by name, and two FBX skeletons may have the
// same names: the joint that moves the mesh least is taken.
static mat4s joint_matrix(conversion *work, const struct aiBone *bone, int node) {
    mat4s best = glms_mat4_identity();
    if (glms_mat4_det(work->world_matrices[node]) == 0) {
        return best;
    }
    mat4s to_node = glms_mat4_inv(work->world_matrices[node]);
    mat4s to_joint =
        glms_mat4_mul(to_mat4(bone->mOffsetMatrix), geometric_transform(work->origins[node]));
    int last = shget(work->nodes_by_name, bone->mName.data);
    for (int joint = last; joint >= 0; joint = work->namesakes[joint]) {
        mat4s matrix = glms_mat4_mul(to_node, glms_mat4_mul(work->world_matrices[joint], to_joint));
        if (joint == last || distance_from_identity(matrix) < distance_from_identity(best)) {
            best = matrix;
        }
    }
    return best;
}

typedef struct joint_motion {
    mat4s of_points;
    mat3s of_normals; // differs where the mesh's node is scaled unevenly
} joint_motion;

static joint_motion motion_for(mat4s matrix) {
    mat3s linear = glms_mat4_pick3(matrix);
    bool is_flat = !isnormal(glms_mat3_det(linear));
    return (joint_motion){matrix, is_flat ? linear : glms_mat3_transpose(glms_mat3_inv(linear))};
}

typedef struct blend {
    vec3s position, normal;
    float weight;
} blend;

static void add_joint(blend *sum, const scene_vertex *vertex, const joint_motion *motion,
                      float weight) {
    vec3s position = glms_mat4_mulv3(motion->of_points, vertex->position, 1);
    vec3s normal = glms_mat3_mulv(motion->of_normals, vertex->normal);
    sum->position = glms_vec3_add(sum->position, glms_vec3_scale(position, weight));
    sum->normal = glms_vec3_add(sum->normal, glms_vec3_scale(normal, weight));
    sum->weight += weight;
}

static void apply_skin(conversion *work, const struct aiMesh *mesh, int node,
                       scene_vertex *vertices) {
    blend *sums = ALLOCATE(blend, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        joint_motion motion = motion_for(joint_matrix(work, bone, node));
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight share = bone->mWeights[j];
            if (share.mVertexId < mesh->mNumVertices && share.mWeight != 0) {
                add_joint(&sums[share.mVertexId], &vertices[share.mVertexId], &motion,
                          share.mWeight);
            }
        }
    }
    // A vertex without weights follows the first joint in glTF, and its node in FBX.
    joint_motion unweighted =
        motion_for(work->file->format == FORMAT_GLTF ? joint_matrix(work, mesh->mBones[0], node)
                                                     : glms_mat4_identity());
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (sums[i].weight == 0) {
            add_joint(&sums[i], &vertices[i], &unweighted, 1);
        }
        vertices[i].position = glms_vec3_divs(sums[i].position, sums[i].weight);
        vertices[i].normal = sums[i].normal;
    }
    free(sums);
}

void apply_rest_pose(conversion *work, const struct aiMesh *mesh, int node,
                     scene_vertex *vertices) {
    // assimp gives an FBX blend shape its full weight, whatever the file says.
    for (unsigned i = 0; work->file->format == FORMAT_GLTF && i < mesh->mNumAnimMeshes; i++) {
        apply_morph(mesh, mesh->mAnimMeshes[i], vertices);
    }
    if (mesh->mNumBones > 0) {
        apply_skin(work, mesh, node, vertices);
    }
}
