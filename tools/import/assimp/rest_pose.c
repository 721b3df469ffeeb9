// A glTF mesh as it stands with no animation playing.
#include <stdlib.h>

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

// From the mesh as stored to its node's space. The joints alone place a skinned mesh, so the
// node's own transform is undone.
static mat4s joint_matrix(conversion *work, const struct aiBone *bone, int node) {
    int joint = shget(work->nodes_by_name, bone->mName.data);
    if (joint < 0 || glms_mat4_det(work->world_matrices[node]) == 0) {
        return glms_mat4_identity();
    }
    return glms_mat4_mul(glms_mat4_inv(work->world_matrices[node]),
                         glms_mat4_mul(work->world_matrices[joint], to_mat4(bone->mOffsetMatrix)));
}

typedef struct blend {
    vec3s position, normal;
    float weight;
} blend;

static void add_joint(blend *sum, const scene_vertex *vertex, mat4s matrix, float weight) {
    vec3s position = glms_mat4_mulv3(matrix, vertex->position, 1);
    vec3s normal = glms_mat4_mulv3(matrix, vertex->normal, 0);
    sum->position = glms_vec3_add(sum->position, glms_vec3_scale(position, weight));
    sum->normal = glms_vec3_add(sum->normal, glms_vec3_scale(normal, weight));
    sum->weight += weight;
}

static void apply_skin(conversion *work, const struct aiMesh *mesh, int node,
                       scene_vertex *vertices) {
    blend *sums = ALLOCATE(blend, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        mat4s matrix = joint_matrix(work, bone, node);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight share = bone->mWeights[j];
            if (share.mVertexId < mesh->mNumVertices && share.mWeight > 1e-6f &&
                share.mWeight < 2) {
                add_joint(&sums[share.mVertexId], &vertices[share.mVertexId], matrix,
                          share.mWeight);
            }
        }
    }
    mat4s first_joint = joint_matrix(work, mesh->mBones[0], node);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (sums[i].weight == 0) {
            add_joint(&sums[i], &vertices[i], first_joint, 1);
        }
        vertices[i].position = glms_vec3_divs(sums[i].position, sums[i].weight);
        vertices[i].normal = sums[i].normal;
    }
    free(sums);
}

void apply_rest_pose(conversion *work, const struct aiMesh *mesh, int node,
                     scene_vertex *vertices) {
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        apply_morph(mesh, mesh->mAnimMeshes[i], vertices);
    }
    if (mesh->mNumBones > 0) {
        apply_skin(work, mesh, node, vertices);
    }
}
