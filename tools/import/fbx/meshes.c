#include "import/fbx/parts.h"

static void read_polygons(model_file *file, const struct aiMesh *mesh, bool mirrored,
                          polygon_list *list) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        unsigned count = face->mNumIndices;
        if (count < 3) {
            model_omit(file, OMITTED_LINES, NULL);
        } else if (model_check_limit(file, count, MAX_POLYGON_CORNERS, "corners a face")) {
            arrput(list->polygons, ((polygon){(int)count, SMOOTHING_BY_ANGLE}));
            for (unsigned i = 0; i < count; i++) {
                arrput(list->corners, face->mIndices[mirrored ? (count - i) % count : i]);
            }
        }
    }
}

static void apply_shape(const struct aiMesh *mesh, const struct aiAnimMesh *shape, float weight,
                        scene_vertex *vertices) {
    for (unsigned i = 0; weight != 0 && shape->mVertices && i < arrlenu(vertices); i++) {
        vec3s move = glms_vec3_sub(to_vec3(shape->mVertices[i]), to_vec3(mesh->mVertices[i]));
        vertices[i].position = glms_vec3_muladds(move, weight, vertices[i].position);
        vertices[i].normal = glms_vec3_zero(); // a shape seldom has true ones
    }
}

// FBX's exporters fill the vertices' alpha with anything.
static void read_vertices(conversion *work, const struct aiMesh *mesh, mat4s geometric,
                          polygon_list *list) {
    const struct aiVector3D *uvs =
        mesh->mTextureCoords[work->file->materials[list->material].mapping.set];
    const struct aiColor4D *colors = mesh->mColors[0];
    uvs = uvs ? uvs : mesh->mTextureCoords[0];
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        scene_vertex vertex = {
            .position = to_vec3(mesh->mVertices[i]),
            .normal = mesh->mNormals ? to_vec3(mesh->mNormals[i]) : glms_vec3_zero(),
            .uv = uvs ? glms_vec2(to_vec3(uvs[i])) : glms_vec2_zero(),
            .color = colors ? (vec3s){{colors[i].r, colors[i].g, colors[i].b}} : glms_vec3_one(),
        };
        arrput(list->vertices, vertex);
    }
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        char *key = format_text("%s\n%s", mesh->mName.data, mesh->mAnimMeshes[i]->mName.data);
        apply_shape(mesh, mesh->mAnimMeshes[i], shget(work->factors, key), list->vertices);
    }
    mat4s for_normals = glms_mat4_transpose(glms_mat4_inv(geometric));
    FOR_EACH (at, list->vertices) {
        at->position = glms_mat4_mulv3(geometric, at->position, 1);
        at->normal = glms_mat4_mulv3(for_normals, at->normal, 0);
    }
}

static float distance_between(mat4s a, mat4s b) {
    float distance = 0;
    for (int i = 0; i < 4; i++) {
        distance += glms_vec4_distance2(a.col[i], b.col[i]);
    }
    return distance;
}

// assimp gives a joint by name, and two skeletons may have the same names: the joint that moves
// the mesh least is taken. With no such node, the mesh stays with its own.
static scene_joint joint_for(conversion *work, const struct aiBone *bone, int node) {
    scene_joint best = {node, GLMS_MAT4_IDENTITY_INIT};
    float least = INFINITY;
    for (int joint = shget(work->nodes_by_name, bone->mName.data); joint >= 0;
         joint = work->nodes[joint].namesake) {
        mat4s moved = glms_mat4_mul(work->matrices[joint], to_mat4(bone->mOffsetMatrix));
        float distance = distance_between(moved, work->matrices[node]);
        best = distance >= least ? best : (scene_joint){joint, to_mat4(bone->mOffsetMatrix)};
        least = fminf(least, distance);
    }
    return best;
}

// The first joint is the mesh's own node, which a vertex without weights follows.
static void read_skin(conversion *work, const struct aiMesh *mesh, int node, polygon_list *list) {
    scene_skin skin = {0};
    arrput(skin.joints, ((scene_joint){node, GLMS_MAT4_IDENTITY_INIT}));
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        arrput(list->bound, (bound_vertex){0});
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        arrput(skin.joints, joint_for(work, mesh->mBones[i], node));
        for (unsigned j = 0; j < mesh->mBones[i]->mNumWeights; j++) {
            struct aiVertexWeight share = mesh->mBones[i]->mWeights[j];
            if (share.mVertexId < mesh->mNumVertices) {
                add_influence(&list->bound[share.mVertexId], i + 1, share.mWeight);
            }
        }
    }
    list->skin = (int)arrlen(work->file->content.skins);
    arrput(work->file->content.skins, skin);
}

// Nodes share a mesh's parts unless it has a skin, or they move it differently.
void convert_mesh(conversion *work, unsigned index, int node) {
    const struct aiMesh *mesh = work->source->mMeshes[index];
    const mat4s *geometric = &work->nodes[node].geometric;
    part_range *last_use = &work->last_uses[index];
    if (last_use->end > 0 && !mesh->mNumBones &&
        distance_between(*geometric, work->nodes[last_use->node].geometric) == 0) {
        share_parts(work->file, *last_use, node);
        return;
    }
    polygon_list list = {.material = (int)mesh->mMaterialIndex, .node_matrices = work->matrices};
    read_polygons(work->file, mesh, glms_mat4_det(*geometric) < 0, &list);
    read_vertices(work, mesh, *geometric, &list);
    if (mesh->mNumBones > 0) {
        read_skin(work, mesh, node, &list);
    }
    const scene_node *owner = &work->file->content.nodes[node];
    ptrdiff_t first = arrlen(owner->parts);
    add_polygons(work->file, &list, node);
    *last_use = (part_range){node, first, arrlen(owner->parts)};
}
