// Runs assimp over a model's prepared bytes.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#include "import/assimp/conversion.h"

typedef struct open_file {
    struct aiFile calls; // first, so that a pointer to it is a pointer to the whole
    bytes content;
    size_t position;
} open_file;

static size_t read_file(struct aiFile *calls, char *out, size_t size, size_t count) {
    open_file *file = (open_file *)calls;
    size_t available = size ? (file->content.size - file->position) / size : 0;
    count = count < available ? count : available;
    memcpy(out, file->content.data + file->position, size * count);
    file->position += size * count;
    return count;
}

static size_t tell_position(struct aiFile *calls) {
    return ((open_file *)calls)->position;
}

static size_t tell_size(struct aiFile *calls) {
    return ((open_file *)calls)->content.size;
}

static enum aiReturn seek_file(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)calls;
    offset += origin == aiOrigin_CUR ? file->position : 0;
    offset += origin == aiOrigin_END ? file->content.size : 0;
    if (offset > file->content.size) {
        return aiReturn_FAILURE;
    }
    file->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_served(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    const model_file *served = (const model_file *)system->UserData;
    for (ptrdiff_t i = 0; i < arrlen(served->files); i++) {
        if (strcmp(served->files[i].name, basename(name)) == 0) {
            open_file *file = ALLOCATE(open_file, 1);
            file->calls = (struct aiFile){.ReadProc = read_file,
                                          .TellProc = tell_position,
                                          .FileSizeProc = tell_size,
                                          .SeekProc = seek_file};
            file->content = served->files[i].content;
            return &file->calls;
        }
    }
    return NULL;
}

static void close_served(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

// assimp tells of faces that it drops only in its log.
static void watch_log(const char *message, char *user) {
    const model_file *file = (const model_file *)user;
    if (strstr(message, "out-of-range indices")) {
        model_file_refuse(file, 0, "a face uses a vertex that does not exist");
    } else if (strstr(message, "Failed to triangulate")) {
        report_warning(file->into->log, "%s: a polygon that crosses itself is skipped in part",
                       file->path);
    }
}

static bool check_faces(const model_file *file, const struct aiScene *source) {
    size_t triangles = 0;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = source->mMeshes[i];
        for (unsigned j = 0; j < mesh->mNumFaces; j++) {
            const struct aiFace *face = &mesh->mFaces[j];
            triangles += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
            if (!model_file_check_limit(file, face->mNumIndices, MAX_POLYGON_CORNERS,
                                        "corners a face")) {
                return false;
            }
            for (unsigned k = 0; k < face->mNumIndices; k++) {
                if (face->mIndices[k] >= mesh->mNumVertices) {
                    return model_file_refuse(file, 0, "a face uses a vertex that does not exist");
                }
            }
        }
    }
    return model_file_check_limit(file, triangles, MAX_TRIANGLES, "triangles");
}

const struct aiScene *read_with_assimp(model_file *file) {
    struct aiFileIO system = {open_served, close_served, (char *)file};
    struct aiLogStream watcher = {watch_log, (char *)file};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiAttachLogStream(&watcher);
    const struct aiScene *source =
        aiImportFileExWithProperties(arrlast(file->files).name, 0, &system, settings);
    if (source && check_faces(file, source)) {
        source = aiApplyPostProcessing(source, aiProcess_Triangulate);
    }
    aiDetachLogStream(&watcher);
    aiReleasePropertyStore(settings);
    if (!source) {
        model_file_refuse(file, 0, "the model is damaged or of a rare kind (%s)",
                          aiGetErrorString());
    }
    return file->into->log->error ? NULL : source;
}
