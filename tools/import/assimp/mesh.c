// Vertices and triangles.
#include <stdlib.h>

#include "import/assimp/conversion.h"
#include "import/normals.h"
#include "scene/labels.h"

// Released with free().
static scene_vertex *read_vertices(const conversion *work, const struct aiMesh *mesh) {
    const converted_material *material = &work->materials[mesh->mMaterialIndex];
    bool is_gltf = work->file->format == FORMAT_GLTF;
    const struct aiColor4D *colors = mesh->mColors[0];
    const struct aiVector3D *uvs = mesh->mTextureCoords[material->uv_set];
    uvs = uvs ? uvs : mesh->mTextureCoords[0];

    scene_vertex *vertices = ALLOCATE(scene_vertex, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vec3s uv = uvs ? (vec3s){{uvs[i].x, 1 - uvs[i].y, 1}} : (vec3s){{0, 0, 1}};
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

// glTF ignores alpha in an opaque material, and FBX's exporters fill it with anything.
static int alpha_step(const conversion *work, const struct aiMesh *mesh,
                      const struct aiFace *face) {
    bool is_opaque = work->materials[mesh->mMaterialIndex].parsed.plain.alpha_mode == ALPHA_OPAQUE;
    model_format format = work->file->format;
    if (!mesh->mColors[0] || !(format == FORMAT_PLY || (format == FORMAT_GLTF && !is_opaque))) {
        return ALPHA_STEPS;
    }
    float sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += glm_clamp_zo(mesh->mColors[0][face->mIndices[i]].a);
    }
    return (int)lrintf(sum / 3 * ALPHA_STEPS);
}

// An array, with a part for each step of alpha that `steps` gives to one of the triangles.
static scene_part *add_parts(conversion *work, unsigned material, const scene_vertex *corners,
                             const int *steps, size_t triangles) {
    scene_part *parts = NULL;
    scene_vertex *chosen = ALLOCATE(scene_vertex, 3 * triangles);
    for (int step = ALPHA_STEPS; step >= 0; step--) {
        size_t count = 0;
        for (size_t i = 0; i < 3 * triangles; i++) {
            if (steps[i / 3] == step) {
                chosen[count++] = corners[i];
            }
        }
        if (count > 0) {
            int mesh = (int)arrlen(work->out->meshes);
            arrput(parts, ((scene_part){mesh, faded_material(work, material, step)}));
            arrput(work->out->meshes, mesh_from_corners(chosen, count));
        }
    }
    free(chosen);
    return parts;
}

static scene_part *add_triangles(conversion *work, const struct aiMesh *mesh,
                                 const scene_vertex *vertices) {
    scene_vertex *corners = ALLOCATE(scene_vertex, 3 * (size_t)mesh->mNumFaces);
    float *groups = ALLOCATE(float, mesh->mNumFaces);
    int *steps = ALLOCATE(int, mesh->mNumFaces);
    size_t count = 0;
    bool lacks_normals = false;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3) {
            continue;
        }
        groups[count / 3] = smoothing_group(work, mesh, face->mIndices[0]);
        steps[count / 3] = alpha_step(work, mesh, face);
        for (int j = 0; j < 3; j++) {
            scene_vertex corner = vertices[face->mIndices[j]];
            corner.normal = unit_or_zero(corner.normal);
            lacks_normals |= glms_vec3_eq(corner.normal, 0);
            corners[count++] = corner;
        }
    }
    if (lacks_normals) {
        fill_missing_normals(corners, groups, count / 3);
    }
    scene_part *parts = add_parts(work, mesh->mMaterialIndex, corners, steps, count / 3);
    free(steps);
    free(groups);
    free(corners);
    return parts;
}

// An array, or null after a failure.
static scene_part *parts_on_node(conversion *work, const struct aiMesh *mesh, int node) {
    scene_vertex *vertices = read_vertices(work, mesh);
    apply_rest_pose(work, mesh, node, vertices);
    const char *fault = NULL;
    for (unsigned i = 0; !fault && i < mesh->mNumVertices; i++) {
        fault = non_finite_part(&vertices[i]);
    }
    if (fault) {
        char *label = label_of("node", work->out->nodes[node].name, work->out->nodes[node].number);
        model_file_refuse(work->file, 0, "a vertex of %s has a %s that is not finite", label,
                          fault);
        free(label);
    }
    scene_part *parts = fault ? NULL : add_triangles(work, mesh, vertices);
    free(vertices);
    return parts;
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
    if (!work->parts[index] || mesh->mNumBones > 0) {
        arrfree(work->parts[index]);
        work->parts[index] = parts_on_node(work, mesh, node);
    }
    ARRAY_APPEND(work->out->nodes[node].parts, work->parts[index]);
    return work->parts[index] != NULL;
}
