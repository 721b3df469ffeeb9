#include "viewer/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

typedef struct watched_file {
    char *path;
    file_facts stamp;
    bool vanished; // during this burst of changes
} watched_file;

static bool is_watched(const file_watch *watch, const char *path) {
    for (ptrdiff_t i = 0; i < arrlen(watch->files); i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return true;
        }
    }
    return false;
}

void watch_add(file_watch *watch, char *const *paths, int64_t read_at) {
    for (ptrdiff_t i = 0; i < arrlen(paths); i++) {
        if (!is_watched(watch, paths[i])) {
            watched_file file = {.path = format_text("%s", paths[i]),
                                 .stamp = system_file_facts(paths[i])};
            if (file.stamp.changed_at > read_at) {
                file.stamp = (file_facts){0};
            }
            arrput(watch->files, file);
        }
    }
}

bool watch_poll(file_watch *watch, double now) {
    double settle = WATCH_SETTLE;
    for (ptrdiff_t i = 0; i < arrlen(watch->files); i++) {
        watched_file *file = &watch->files[i];
        file_facts stamp = system_file_facts(file->path);
        file->vanished = file->vanished && watch->changed;
        if (stamp.number != file->stamp.number || stamp.size != file->stamp.size ||
            stamp.changed_at != file->stamp.changed_at) {
            file->stamp = stamp;
            file->vanished = stamp.size == 0; // an emptied file is about to be written
            watch->changed = true;
            watch->changed_at = now;
        }
        settle = file->vanished ? WATCH_SETTLE_MISSING : settle;
    }
    bool settled = watch->changed && now - watch->changed_at >= settle;
    watch->changed = watch->changed && !settled;
    return settled;
}

void watch_free(file_watch *watch) {
    for (ptrdiff_t i = 0; i < arrlen(watch->files); i++) {
        free(watch->files[i].path);
    }
    arrfree(watch->files);
}
