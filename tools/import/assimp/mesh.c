// Vertices and triangles.
#include <stdlib.h>

#include "import/assimp/conversion.h"
#include "import/normals.h"

// Released with free().
static scene_vertex *read_vertices(const conversion *work, const struct aiMesh *mesh) {
    const converted_material *material = &work->materials[mesh->mMaterialIndex];
    bool is_gltf = work->file->format == FORMAT_GLTF;
    bool uvs_in_colors = is_gltf && mesh->mTextureCoords[0]; // see gltf_restate.c
    const struct aiColor4D *colors = mesh->mColors[uvs_in_colors];
    const struct aiVector3D *uvs = mesh->mTextureCoords[material->uv_set];
    uvs = uvs ? uvs : mesh->mTextureCoords[0];

    scene_vertex *vertices = ALLOCATE(scene_vertex, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vec3s uv = {{0, 0, 1}};
        if (uvs_in_colors && mesh->mColors[0]) {
            uv = (vec3s){{mesh->mColors[0][i].r, mesh->mColors[0][i].g, 1}};
        } else if (uvs) {
            uv = (vec3s){{uvs[i].x, 1 - uvs[i].y, 1}};
        }
        vertices[i] = (scene_vertex){
            .position = to_vec3(mesh->mVertices[i]),
            .uv = glms_vec2(glms_mat3_mulv(material->uv_transform, uv)),
            .color = colors ? display_color(colors[i], is_gltf) : glms_vec3_one(),
        };
        if (mesh->mNormals && !work->file->normals_hold_groups) {
            vertices[i].normal = to_vec3(mesh->mNormals[i]);
        }
    }
    return vertices;
}

// The name of what is not finite, or null.
static const char *non_finite_part(const scene_vertex *vertex) {
    return !glms_vec3_isvalid(vertex->position)                 ? "position"
           : !glms_vec3_isvalid(vertex->normal)                 ? "normal"
           : !glms_vec3_isvalid(vertex->color)                  ? "colour"
           : !isfinite(vertex->uv.x) || !isfinite(vertex->uv.y) ? "UV"
                                                                : NULL;
}

static float smoothing_group(const conversion *work, const struct aiMesh *mesh, unsigned vertex) {
    if (work->file->normals_hold_groups && mesh->mNormals) {
        return mesh->mNormals[vertex].x;
    }
    return work->file->format == FORMAT_GLTF ? SMOOTHING_FLAT : SMOOTHING_BY_ANGLE;
}

static bool add_triangles(conversion *work, const struct aiMesh *mesh, const scene_vertex *vertices,
                          int node) {
    scene_vertex *corners = ALLOCATE(scene_vertex, 3 * (size_t)mesh->mNumFaces);
    float *groups = ALLOCATE(float, mesh->mNumFaces);
    size_t count = 0;
    const char *fault = NULL;
    bool lacks_normals = false;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3) {
            continue;
        }
        groups[count / 3] = smoothing_group(work, mesh, face->mIndices[0]);
        for (int j = 0; j < 3; j++) {
            scene_vertex corner = vertices[face->mIndices[j]];
            fault = fault ? fault : non_finite_part(&corner);
            corner.normal = unit_or_zero(corner.normal);
            lacks_normals |= glms_vec3_eq(corner.normal, 0);
            corners[count++] = corner;
        }
    }
    if (fault) {
        model_file_refuse(work->file, 0, "a vertex of \"%s\" has a %s that is not finite",
                          work->out->nodes[node].name, fault);
    } else {
        if (lacks_normals) {
            fill_missing_normals(corners, groups, count / 3);
        }
        arrput(work->file->into->world->meshes, mesh_from_corners(corners, count));
    }
    free(groups);
    free(corners);
    return !fault;
}

static size_t count_triangles(const conversion *work, const struct aiMesh *mesh) {
    size_t count = 0;
    for (unsigned i = 0; mesh->mVertices && i < mesh->mNumFaces; i++) {
        count += mesh->mFaces[i].mNumIndices == 3;
    }
    if (count < mesh->mNumFaces) {
        model_file_warn_of_lines(work->file);
    }
    return count;
}

bool convert_mesh(conversion *work, unsigned index, int node) {
    const struct aiMesh *mesh = work->source->mMeshes[index];
    size_t triangles = count_triangles(work, mesh);
    if (triangles == 0) {
        return true;
    }
    work->triangles += triangles;
    if (!model_file_check_limit(work->file, work->triangles, MAX_TRIANGLES, "triangles") ||
        !convert_material(work, mesh->mMaterialIndex)) {
        return false;
    }
    bool is_gltf = work->file->format == FORMAT_GLTF;
    if (work->meshes[index] == SCENE_NONE || (is_gltf && mesh->mNumBones > 0)) {
        work->meshes[index] = (int)arrlen(work->file->into->world->meshes);
        scene_vertex *vertices = read_vertices(work, mesh);
        if (is_gltf) {
            apply_rest_pose(work, mesh, node, vertices);
        }
        bool added = add_triangles(work, mesh, vertices, node);
        free(vertices);
        if (!added) {
            return false;
        }
    }
    scene_part part = {work->meshes[index], work->materials[mesh->mMaterialIndex].index};
    arrput(work->out->nodes[node].parts, part);
    return true;
}
