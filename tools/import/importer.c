#include "import/importer.h"

#include <stdio.h>
#include <stdlib.h>

#include "import/file_search.h"

text_index *text_index_create(void) {
    text_index *map = NULL;
    sh_new_strdup(map);
    shdefault(map, -1);
    return map;
}

importer importer_create(scene *world, report *log) {
    return (importer){
        .world = world,
        .log = log,
        .sources = text_index_create(),
        .textures = text_index_create(),
    };
}

void importer_free(importer *into) {
    arrfree(into->fixtures);
    shfree(into->sources);
    shfree(into->textures);
}

bool importer_read(importer *into, const char *path, size_t size_limit, bytes *out) {
    if (!file_read(path, size_limit, out, into->log)) {
        return false;
    }
    char *identity = path_identity(path);
    if (shget(into->sources, identity) < 0) {
        shput(into->sources, identity, (int)arrlen(into->world->sources));
        arrput(into->world->sources, format_text("%s", path));
    }
    free(identity);
    return true;
}

bool importer_decode_texture(importer *into, bytes encoded, const char *name, int *texture) {
    image picture;
    if (!image_decode(encoded.data, encoded.size, name, &picture, into->log)) {
        return false;
    }
    *texture = (int)arrlen(into->world->textures);
    arrput(into->world->textures, ((scene_texture){format_text("%s", name), picture}));
    into->texels += (size_t)picture.width * (size_t)picture.height;
    return importer_check_limit(into, name, into->texels, MAX_TEXELS, "pixels in all textures");
}

bool importer_read_texture(importer *into, const char *path, int *texture) {
    char *identity = path_identity(path);
    *texture = shget(into->textures, identity);
    bool read = true;
    if (*texture < 0) {
        bytes file = {0};
        read = importer_read(into, path, MAX_MODEL_BYTES, &file) &&
               importer_decode_texture(into, file, path, texture);
        shput(into->textures, identity, *texture);
        free(file.data);
    }
    free(identity);
    return read;
}

bool importer_check_limit(importer *into, const char *path, size_t count, size_t limit,
                          const char *things) {
    return count <= limit ||
           report_error(into->log, "%s: over the limit of %zu %s", path, limit, things);
}

void report_at_line(report *log, const char *path, int line, const char *cause, va_list arguments) {
    char text[BUFSIZ];
    vsnprintf(text, sizeof text, cause, arguments);
    if (line > 0) {
        report_set_error(log, "%s:%d: %s", path, line, text);
    } else {
        report_set_error(log, "%s: %s", path, text);
    }
}
