#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

#include "import/assimp/conversion.h"

const void *find_metadata(const conversion *work, const char *key, aiMetadataType type) {
    const struct aiMetadata *metadata = work->source->mMetaData;
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0 && metadata->mValues[i].mType == type) {
            return metadata->mValues[i].mData;
        }
    }
    return NULL;
}

static int *none_yet(unsigned count) {
    int *indices = ALLOCATE(int, count);
    for (unsigned i = 0; i < count; i++) {
        indices[i] = SCENE_NONE;
    }
    return indices;
}

static bool convert_meshes(conversion *work) {
    work->world_matrices = scene_world_matrices(&(scene){.nodes = work->out->nodes});
    for (int node = 0; node < arrlen(work->origins); node++) {
        for (unsigned i = 0; i < work->origins[node]->mNumMeshes; i++) {
            if (!convert_mesh(work, work->origins[node]->mMeshes[i], node)) {
                return false;
            }
        }
    }
    return work->triangles > 0 || model_file_refuse(work->file, 0, "the model has no triangles");
}

bool convert_model(model_file *file, model *out) {
    const struct aiScene *source = read_with_assimp(file);
    if (!source) {
        return false;
    }
    conversion work = {
        .file = file,
        .source = source,
        .out = out,
        .nodes_by_name = text_index_create(),
        .mean_indices = text_index_create(),
        .materials = ALLOCATE(converted_material, source->mNumMaterials),
        .meshes = none_yet(source->mNumMeshes),
        .textures = none_yet(source->mNumTextures),
    };
    bool converted = convert_nodes(&work) && convert_meshes(&work);
    convert_fixtures(&work);
    arrfree(work.means);
    shfree(work.mean_indices);
    arrfree(work.origins);
    shfree(work.nodes_by_name);
    free(work.world_matrices);
    free(work.materials);
    free(work.meshes);
    free(work.textures);
    aiReleaseImport(source);
    return converted;
}
