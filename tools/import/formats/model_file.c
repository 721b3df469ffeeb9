#include "import/formats/model_file.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct format_entry {
    const char *extension;
    model_format format;
    bool (*prepare)(model_file *file, bytes content);
} formats[] = {
    {".gltf", FORMAT_GLTF, prepare_gltf}, {".glb", FORMAT_GLTF, prepare_gltf},
    {".obj", FORMAT_OBJ, prepare_obj},    {".fbx", FORMAT_FBX, prepare_fbx},
    {".ply", FORMAT_PLY, prepare_ply},
};

static const struct format_entry *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool is_model_path(const char *path) {
    return format_of(path) != NULL;
}

bool model_file_open(model_file *file, importer *into, const char *path) {
    *file = (model_file){.into = into, .path = path, .note_indices = text_index_create()};
    const struct format_entry *entry = format_of(path);
    if (!entry) {
        return model_file_refuse(file, 0,
                                 "unknown kind of model; use .gltf, .glb, .obj, .fbx or .ply");
    }
    bytes content;
    if (!importer_read(into, path, MAX_MODEL_BYTES, &content)) {
        return false;
    }
    file->format = entry->format;
    bool ready = entry->prepare(file, without_byte_order_mark(content));
    free(content.data);
    return ready;
}

static void free_texts(char **texts) {
    for (ptrdiff_t i = 0; i < arrlen(texts); i++) {
        free(texts[i]);
    }
    arrfree(texts);
}

void model_file_free(model_file *file) {
    for (ptrdiff_t i = 0; i < arrlen(file->files); i++) {
        free(file->files[i].name);
        free(file->files[i].content.data);
    }
    for (ptrdiff_t i = 0; i < arrlen(file->notes); i++) {
        free(file->notes[i].name);
    }
    arrfree(file->files);
    arrfree(file->notes);
    arrfree(file->fixtures);
    shfree(file->note_indices);
    free_texts(file->libraries);
    free_texts(file->node_names);
    free(file->only_texture);
}

void model_file_serve(model_file *file, const char *name, bytes content) {
    arrput(file->files, ((served_file){format_text("%s", name), content}));
}

void model_file_add_note(model_file *file, const char *key, material_note note) {
    shput(file->note_indices, key, (int)arrlen(file->notes));
    arrput(file->notes, note);
}

bool model_file_refuse(const model_file *file, int line, const char *cause, ...) {
    va_list arguments;
    va_start(arguments, cause);
    report_at_line(file->into->log, file->path, line, cause, arguments);
    va_end(arguments);
    return false;
}

bool model_file_check_limit(const model_file *file, size_t count, size_t limit,
                            const char *things) {
    return importer_check_limit(file->into, file->path, count, limit, things);
}

void model_file_warn_of_lines(const model_file *file) {
    report_warning(file->into->log, "%s: points, lines and curves are skipped", file->path);
}

mat3s uv_transform_from_bottom(vec2s scale, vec2s offset) {
    return (mat3s){
        .raw = {{scale.x, 0, 0}, {0, scale.y, 0}, {offset.x, 1 - scale.y - offset.y, 1}}};
}

bytes bytes_copy(const void *data, size_t size) {
    return (bytes){memcpy(allocate(size + 1, 1), data, size), size};
}

bytes without_byte_order_mark(bytes text) {
    size_t skipped = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (bytes){text.data + skipped, text.size - skipped};
}
