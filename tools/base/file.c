#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static bool checked_size(const char *path, size_t size_limit, size_t *size, report *log) {
    struct stat info;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0) {
        return report_error(log, "%s: %s", path, strerror(errno));
    }
    if (!S_ISREG(info.st_mode)) {
        return report_error(log, "%s: this is %s, not a file", path,
                            S_ISDIR(info.st_mode) ? "a folder" : "a device or a pipe");
    }
    *size = (size_t)info.st_size;
    if (*size == 0) {
        return report_error(log, "%s: the file is empty", path);
    }
    if (*size > size_limit) {
        return report_error(log, "%s: the file has %zu bytes, over the limit of %zu MiB", path,
                            *size, size_limit >> 20);
    }
    return true;
}

bool file_check(const char *path, size_t size_limit, report *log) {
    size_t size;
    return checked_size(path, size_limit, &size, log);
}

bool file_read(const char *path, size_t size_limit, bytes *out, report *log) {
    size_t size;
    if (!checked_size(path, size_limit, &size, log)) {
        return false;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return report_error(log, "%s: %s", path, strerror(errno));
    }
    uint8_t *data = ALLOCATE(uint8_t, size + 1);
    bool whole = fread(data, 1, size, file) == size;
    fclose(file);
    if (!whole) {
        free(data);
        return report_error(log, "%s: the file could not be read to its end", path);
    }
    *out = (bytes){data, size};
    return true;
}

static bool is_one_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *path_followed(const char *path) {
    char *place = format_text("%s", path), target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MAXSYMLINKS && (length = readlink(place, target, sizeof target - 1)) > 0;
         i++) {
        target[length] = '\0';
        char *link = place;
        place = path_beside(link, target);
        free(link);
    }
    return place;
}

bool paths_meet(const char *a, const char *b) {
    char *places[] = {path_followed(a), path_followed(b)};
    char *folders[] = {path_beside(places[0], "."), path_beside(places[1], ".")};
    bool meet = is_one_file(a, b) || (strcmp(basename(places[0]), basename(places[1])) == 0 &&
                                      is_one_file(folders[0], folders[1]));
    for (int i = 0; i < 2; i++) {
        free(places[i]);
        free(folders[i]);
    }
    return meet;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

char *path_beside(const char *file, const char *relative) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && relative[0] != '/' ? (int)(slash - file) + 1 : 0;
    return format_text("%.*s%s", folder_length, file, relative);
}
