#include "viewer/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

// All zero for a missing file. The status time moves even where a copy keeps the modification time.
typedef struct file_stamp {
    int64_t inode, size, status_time;
} file_stamp;

typedef struct watched_file {
    char *path;
    file_stamp stamp;
    bool vanished; // during this burst of changes
} watched_file;

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static file_stamp stamp_of(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return (file_stamp){0};
    }
    return (file_stamp){(int64_t)info.st_ino, info.st_size, nanoseconds(info.st_ctim)};
}

struct timespec watch_file_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

static bool is_watched(const file_watch *watch, const char *path) {
    for (ptrdiff_t i = 0; i < arrlen(watch->files); i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return true;
        }
    }
    return false;
}

void watch_add(file_watch *watch, char *const *paths, struct timespec read_at) {
    for (ptrdiff_t i = 0; i < arrlen(paths); i++) {
        if (!is_watched(watch, paths[i])) {
            watched_file file = {.path = format_text("%s", paths[i]), .stamp = stamp_of(paths[i])};
            if (file.stamp.status_time > nanoseconds(read_at)) {
                file.stamp = (file_stamp){0};
            }
            arrput(watch->files, file);
        }
    }
}

bool watch_poll(file_watch *watch, double now) {
    double settle = WATCH_SETTLE;
    for (ptrdiff_t i = 0; i < arrlen(watch->files); i++) {
        watched_file *file = &watch->files[i];
        file_stamp stamp = stamp_of(file->path);
        file->vanished = file->vanished && watch->changed;
        if (memcmp(&stamp, &file->stamp, sizeof stamp) != 0) {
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
