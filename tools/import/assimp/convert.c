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

void convert_model(model_file *file, parsed_model *out) {
    const struct aiScene *source = read_with_assimp(file);
    if (!source) {
        return;
    }
    conversion work = {
        .file = file,
        .source = source,
        .out = out,
        .nodes_by_name = text_index_create(),
        .images = text_index_create(),
        .materials = ALLOCATE(converted_material, source->mNumMaterials),
        .parts = ALLOCATE(scene_part *, source->mNumMeshes),
    };
    if (convert_nodes(&work) && convert_meshes(&work)) {
        convert_fixtures(&work);
    }
    // The process ends next, and releasing what a damaged file left behind could only crash it.
}
